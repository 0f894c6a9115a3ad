import { expect, test } from "vitest";
import { EXCEPT, WITHIN } from "../../assembly/escape/lattice.ts";
import { STRIDE } from "../../assembly/escape/query.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { awkward, loadProbe, upTo } from "./harness.ts";

const { agreed } = await loadProbe("escape");
const [BANDS, HEIGHT, LAST_ROW, LEFT, RIGHT] = [3, 28, 16, 2, 90];
const SIZE = BANDS * HEIGHT;
/** The cells of a plane that lie on the lattice. */
const CELLS = upTo(32 * BANDS).flatMap((x) => upTo(LAST_ROW + 1 - STRIDE).map((row) => ({ x, y: STRIDE + row })));

const wordOf = ({ x, y }) => (x >> 5) * HEIGHT + y;

/** The cells that `draw` leaves in plane 0, given the cells of planes 1 and 2; and what it returns. */
function drawn(draw, ...planes) {
  return agreed(({ kernels, i32 }) => {
    const bits = i32(3 * SIZE).fill(0);
    for (const [k, cells] of planes.entries()) {
      for (const cell of cells) bits[(k + 1) * SIZE + wordOf(cell)] |= 1 << (cell.x & 31);
    }
    kernels.usePlanes(bits, BANDS, HEIGHT, LAST_ROW, LEFT, RIGHT);
    const result = draw(kernels);
    return { result, cells: CELLS.filter((cell) => (bits[wordOf(cell)] >> (cell.x & 31)) & 1) };
  });
}

test.each([WITHIN, EXCEPT])("sifting with a flip of %d keeps one side of the mask, and counts words", (flip) => {
  const random = seededRandom(1);
  const [cells, mask] = [0.05, 0.5].map((share) => CELLS.filter(() => random() < share));
  const kept = cells.filter((cell) => mask.includes(cell) === (flip === WITHIN));
  const result = new Set(kept.map(wordOf)).size;
  expect(drawn((kernels) => kernels.sift(0, 1, 2, flip), cells, mask)).toEqual({ cells: kept, result });
});

test("widening adds a disc round each cell, across words too", () => {
  const random = seededRandom(2);
  for (let x = 0; x < 32 * BANDS; x++) {
    const seeds = [{ x, y: STRIDE + (x % (LAST_ROW + 1 - STRIDE)) }, ...CELLS.filter(() => random() < 0.001)];
    const near = CELLS.filter((cell) => seeds.some((seed) => Math.hypot(cell.x - seed.x, cell.y - seed.y) <= STRIDE));
    expect(drawn((kernels) => kernels.widen(0, 1), seeds).cells).toEqual(near);
  }
});

test("an outline is filled with the cells of its capsule", () => {
  const random = seededRandom(3);
  let filled = 0;
  for (let round = 0; round < 120; round++) {
    const [x, y, dx, dy] = [
      48 + awkward(random, 55),
      8 + awkward(random, 6),
      awkward(random, 30),
      Math.abs(awkward(random, 6)),
    ];
    const radius = 0.5 + Math.abs(awkward(random, 6));
    const [first, last] = [Math.max(STRIDE, Math.ceil(y - radius)), Math.min(LAST_ROW, Math.floor(y + dy + radius))];
    const { cells } = drawn((kernels) => {
      kernels.traceOutline(x, y, x + dx, y + dy, radius);
      kernels.fillOutline(0, first, last);
    });
    const roomOf = (cell) => {
      const along = Math.min(1, Math.max(0, ((cell.x - x) * dx + (cell.y - y) * dy) / (dx * dx + dy * dy) || 0));
      return Math.hypot(cell.x - x - along * dx, cell.y - y - along * dy) - radius;
    };
    const offTheRim = (cell) => Math.abs(roomOf(cell)) > 1e-9;
    const inside = CELLS.filter((cell) => roomOf(cell) < 0 && cell.x >= LEFT && cell.x <= RIGHT);
    expect(cells.filter(offTheRim)).toEqual(inside.filter(offTheRim));
    filled += cells.length;
  }
  expect(filled).toBeGreaterThan(5000);
});

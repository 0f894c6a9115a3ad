import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { awkward, loadProbe, upTo } from "./harness.ts";

const { onEach } = await loadProbe("boxes");

/** How many boxes meet a line's, and how many either build lists at most. Each must list all that meet, in order, but one that is spared. */
function tally(offset, reach) {
  const random = seededRandom(1);
  const place = () => offset + awkward(random, 12);
  const counts = { meeting: 0, listed: 0 };
  for (const count of [0, 1, 3, 15, 16, 17, 63, 64, 65, 128]) {
    const shapes = upTo(count).map((k) => [place(), place(), k % 2 ? Math.abs(awkward(random, 3)) : place(), place()]);
    const sides = (k, axis) =>
      k % 2 ? [-1, 1].map((sign) => shapes[k][axis] + sign * shapes[k][2]) : [shapes[k][axis], shapes[k][axis + 2]];
    for (let round = 0; round < 20; round++) {
      const [start, pad] = [[place(), place()], Math.abs(awkward(random, 1))];
      const end = start.map((value) => value + awkward(random, 2));
      const meets = (k) =>
        k !== round &&
        [0, 1].every(
          (axis) =>
            Math.min(...sides(k, axis)) <= Math.max(start[axis], end[axis]) + pad &&
            Math.max(...sides(k, axis)) >= Math.min(start[axis], end[axis]) - pad,
        );
      const lists = onEach(({ kernels, f64Of, i32 }) => {
        const [line, found] = [f64Of([...start, ...end, pad]), i32(count + 1)];
        kernels.extendRound(offset + 0.1, offset - 0.3, 0, 0);
        return found.subarray(0, kernels.meeting(f64Of(shapes.flat()), count, reach, round, line, found));
      });
      for (const list of lists) expect(list.filter(meets)).toEqual(upTo(count).filter(meets));
      for (const list of lists) expect(list).not.toContain(round);
      counts.meeting += lists[0].filter(meets).length;
      counts.listed += Math.max(...lists.map(({ length }) => length));
    }
  }
  return counts;
}

test.each([0, 1e9])("every box that meets a line's is listed, and few others, at %d", (offset) => {
  const { meeting, listed } = tally(offset, 15);
  expect(meeting).toBeGreaterThan(500);
  expect(listed).toBeLessThan(1.2 * meeting);
});

test.each([0, 1e-60, 2, 1e60])("none is lost where the reach, %d, is far from the boxes' scale", (reach) => {
  expect(tally(0, reach).meeting).toBeGreaterThan(500);
});

import { expect, test } from "vitest";
import { BLOCK_SIZE, sphereAt } from "../../assembly/space/state.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { awkward, loadProbe, pick, upTo } from "./harness.ts";
import { leastRoom, moversOf, recordsOf } from "./movers.ts";

const { agreed } = await loadProbe("motion");

/** The plane is turned into that of the axes `first` and `first + 1`. */
const lifted = (x, y, first) => [0, 1, 2].map((axis) => [x, y, 0][(axis + 3 - first) % 3]);

test.each(["suspectsOf", "sift"])("%s keeps just the threats that touch a leg", (filter) => {
  const random = seededRandom(1);
  const inSpace = filter === "sift";
  let kept = 0;
  for (let round = 0; round < 600; round++) {
    const movers = moversOf(random, round % 8);
    const [x, y, vx, vy] = upTo(4).map(() => awkward(random, 2));
    const [from, to, speed, first] = [
      pick(random, [0, 0.5]),
      pick(random, [0.5, 2]),
      +inSpace * (round % 3),
      +inSpace * ((round % 5) % 3),
    ];
    const found = agreed(({ kernels, f64, f64Of, i32 }) => {
      const spheres = f64(sphereAt(movers.length) + BLOCK_SIZE).fill(0);
      for (const [k, one] of movers.entries()) {
        const fields = [...lifted(one.x, one.y, first), ...lifted(one.vx, one.vy, first), one.from, one.to, one.radius];
        for (const [field, value] of fields.entries()) spheres[sphereAt(k) + 2 * field] = value;
      }
      const leg = f64Of([...lifted(x, y, first), ...lifted(vx, vy, first), 1.5, speed, from, to]);
      const into = i32(movers.length + 1);
      return into.subarray(0, kernels[filter](inSpace ? spheres : f64Of(recordsOf(movers)), movers.length, leg, into));
    });
    for (const [k, mover] of movers.entries()) {
      const during = { ...mover, from: Math.max(from, mover.from), to: Math.min(to, mover.to) };
      const room = during.from > during.to ? 1 : leastRoom(during, { x, y, vx, vy, radius: 1.5, speed });
      if (room <= 0 || room > 1e-6) expect(found.includes(k)).toBe(room <= 0);
    }
    kept += found.length;
  }
  expect(kept).toBeGreaterThan(100);
});

import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { bindWorld } from "../../src/world/walls/bind.ts";
import { WallStore } from "../../src/world/walls/store.ts";
import { awkward, loadProbe } from "./harness.ts";

const { onEach } = await loadProbe("wall-boxes");

test.each([0, 1e9])("every wall whose box meets a box is listed, and few others, at %d", (offset) => {
  const random = seededRandom(1);
  const tally = { meeting: 0, listed: 0 };
  for (const count of [1, 3, 4, 63, 64, 65, 128]) {
    const ends = Float64Array.from({ length: 4 * count }, () => offset + awkward(random, 12));
    const store = new WallStore(ends, new Uint8Array(count).fill(7), [-Infinity, -Infinity, Infinity, Infinity]);
    const walls = Array.from({ length: count }, (_, k) => count - 1 - k);
    for (let round = 0; round < 20; round++) {
      const least = [0, 1].map(() => offset + awkward(random, 12));
      const greatest = least.map((value) => value + Math.abs(awkward(random, 2)));
      const meets = (wall) =>
        [0, 1].every((axis) => {
          const [a, b] = [ends[4 * wall + axis], ends[4 * wall + axis + 2]];
          return Math.min(a, b) <= greatest[axis] && Math.max(a, b) >= least[axis];
        });
      const lists = onEach((workspace) => {
        const { kernels, i32, i32Of } = workspace;
        const [given, found] = [i32Of(walls), i32(count + 1)];
        bindWorld(workspace, store.arrays);
        kernels.extendRound(offset + 0.1, offset - 0.3, 0, 0);
        kernels.reserveBoxes(count);
        kernels.boxWalls(given, count);
        return [...found.subarray(0, kernels.listMeeting(given, count, ...least, ...greatest, found))];
      });
      for (const list of lists) {
        expect(list.filter(meets)).toEqual(walls.filter(meets));
        tally.meeting += list.filter(meets).length;
        tally.listed += list.length;
      }
    }
  }
  expect(tally.meeting).toBeGreaterThan(1000);
  expect(tally.listed).toBeLessThan(1.3 * tally.meeting);
});

import { expect, test } from "vitest";
import { WALK } from "../../assembly/flow/beacons.ts";
import { AXIS_X, PIECE_COUNT, PIECE_SIZE, PIECES, X } from "../../assembly/flow/chart/view.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { awkward, loadProbe, pick } from "./harness.ts";

const { agreed } = await loadProbe("flow");
const BEACON_SIZE = PIECES + 3 * PIECE_SIZE + 1;

/** One with three pieces. */
function beaconOf(random) {
  const beacon = new Array(BEACON_SIZE).fill(0);
  const angle = pick(random, [0, random(0, 7)]);
  beacon[PIECE_COUNT] = 3;
  beacon[WALK] = pick(random, [0, 1, random(0, 2)]);
  beacon.splice(X, 2, awkward(random, 2), awkward(random, 2));
  beacon.splice(AXIS_X, 2, Math.cos(angle), Math.sin(angle));
  const pieces = [-1, 0, 0.5].flatMap((slope) => [slope, Math.abs(awkward(random, 1)), awkward(random, 1)]);
  return [...beacon.slice(0, PIECES), ...pieces, 1];
}

test("walls and beacons against a cluster", () => {
  const random = seededRandom(1);
  const found = { cramped: 0, served: 0, unserved: 0 };
  for (let round = 0; round < 400; round++) {
    const count = 1 + (round % 9);
    const points = Array.from({ length: 2 * count + 2 }, () => awkward(random, 4));
    const walls = Array.from({ length: 8 }, () => awkward(random, 4));
    const beacons = [0, 0, ...beaconOf(random), ...beaconOf(random), ...beaconOf(random)];
    const results = agreed(({ kernels, f64, f64Of, i32Of }) => {
      const [list, into] = [f64Of(beacons), f64(3 * count)];
      kernels.loadPoints(f64Of(points), count);
      for (const at of [0, 4]) kernels.nearWall(f64Of(walls), at, count);
      for (let beacon = 2; beacon < beacons.length; beacon += BEACON_SIZE) {
        const hiders = i32Of([2, 0, 1].map((piece) => beacon + PIECES + PIECE_SIZE * piece));
        kernels.offer(list, beacon, hiders, round % 4, 0.5, count);
      }
      kernels.storePoints(into, count);
      return Array.from(into);
    });
    for (let k = 0; k < count; k++) {
      if (results[3 * k] < 4) found.cramped++;
      found[results[3 * k + 2] > 0 ? "served" : "unserved"]++;
    }
  }
  for (const hits of Object.values(found)) expect(hits).toBeGreaterThan(300);
});

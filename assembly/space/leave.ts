// The way out of threats that no plan avoids: those that touch the agent already, or that will appear all round it.
import { sphereSlack, squareOf } from "../geometry/sphere.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { BestFlight, replayFlight, searchFlights } from "./search.ts";
import { BEGINS, BLOCK_SIZE, Flyer, HIGH, LOW, PLACE, sphereAt, TOUCH, VELOCITY, WISH } from "./state.ts";
import { ALL_WAYS, bestWay, Ways } from "./ways.ts";

/** A way out that the bounds cut short counts as this many times as long. */
const BLOCKED: f64 = 1e6;

/** Whether the near threat at `at` appears at `since` round the place where the agent is now. */
function holds(at: i32, since: f64): bool {
  const near = Flyer.near;
  const x = near[at + PLACE] + near[at + VELOCITY] * since;
  const y = near[at + PLACE + 2] + near[at + VELOCITY + 2] * since;
  const z = near[at + PLACE + 4] + near[at + VELOCITY + 4] * since;
  return near[at + BEGINS] === since && squareOf(x, y, z) <= near[at + TOUCH] * near[at + TOUCH];
}

/** When a run at top speed along a way leaves the near threat at `at`, or passes nearest it. */
function timeToLeave(at: i32, way: i32): f64 {
  const near = Flyer.near;
  const x = near[at + PLACE];
  const y = near[at + PLACE + 2];
  const z = near[at + PLACE + 4];
  const vx = near[at + VELOCITY] - Flyer.maxSpeed * Ways.units[3 * way];
  const vy = near[at + VELOCITY + 2] - Flyer.maxSpeed * Ways.units[3 * way + 1];
  const vz = near[at + VELOCITY + 4] - Flyer.maxSpeed * Ways.units[3 * way + 2];
  const chord = Math.sqrt(maxOf(0, sphereSlack(x, y, z, vx, vy, vz, near[at + TOUCH])));
  const speed2 = squareOf(vx, vy, vz);
  return speed2 > 0 ? (chord - (x * vx + y * vy + z * vz)) / speed2 : Infinity;
}

function staysInBounds(way: i32, time: f64): bool {
  for (let axis = 0; axis < 3; axis++) {
    const run = Flyer.maxSpeed * Ways.units[3 * way + axis] * time;
    if (run < minOf(0, Flyer.vectors[LOW + axis]) || run > maxOf(0, Flyer.vectors[HIGH + axis])) return false;
  }
  return true;
}

/** Where the best plan is touched by holders, wishes for the quickest way out of them and searches again among the rest. */
export function leaveHolders(): void {
  const near = Flyer.near;
  const count = Flyer.nearCount;
  const since = BestFlight.survival;
  Ways.leads.fill(0, 0, ALL_WAYS);
  for (let k = count - 1; k >= 0; k--) {
    const at = sphereAt(k);
    if (!holds(at, since)) continue;
    for (let way = 0; way < ALL_WAYS; way++) {
      const time = timeToLeave(at, way);
      Ways.leads[way] = minOf(Ways.leads[way], -time * (staysInBounds(way, time) ? 1 : BLOCKED));
    }
    // It goes to the back, out of the count.
    const back = sphereAt(--Flyer.nearCount);
    for (let field = 0; field < BLOCK_SIZE; field += 2) {
      const value = near[at + field];
      near[at + field] = near[back + field];
      near[back + field] = value;
    }
  }
  if (Flyer.nearCount === count) return;
  const way = bestWay(0, ALL_WAYS);
  for (let axis = 0; axis < 3; axis++) Flyer.vectors[WISH + axis] = Flyer.maxSpeed * Ways.units[3 * way + axis];
  searchFlights();
  Flyer.nearCount = count;
  replayFlight();
}

// Where the search starts. A runner that lies across a wall or the bounds, or in a solid, first heads for a footing.

import { leanOf, lengthOf } from "../geometry/segment.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { append as appendPair, endOf, FIRST, newList } from "../primitives/list.ts";
import { maxOf } from "../primitives/math.ts";
import { allocI32, type F64 } from "../primitives/memory.ts";
import { hasRoom, listFootings } from "../world/walls/footing.ts";
import { wallCount } from "../world/walls/query.ts";
import { append, restingContact } from "./route.ts";
import { Runner, setOut, TimedLeg } from "./runner.ts";
import { measureRoom, Spot } from "./spot.ts";

/** Lists the runner's footings, and last its own place, since the way to each of them may lead into a threat. */
export function listStarts(): F64 {
  const starts = newList(FIRST + 2);
  // A point on a wall has to take a side before it can move.
  const radius = maxOf(Runner.radius, restingContact() < Infinity ? 1000 * Runner.leeway : 0);
  const lean = leanOf(Runner.x, Runner.y, Runner.radius);
  const free = hasRoom(Runner.x, Runner.y, radius, lean);
  return appendPair(free ? starts : listFootings(starts, Runner.x, Runner.y, radius, lean), Runner.x, Runner.y);
}

// @inline
export function countOf(starts: F64): i32 {
  return (endOf(starts) - FIRST) >> 1;
}

/** Takes the runner straight to where the search starts. Where it is not wholly clear there, it is to go no deeper. */
export function goTo(x: f64, y: f64, time: f64): void {
  Spot.walls = allocI32(wallCount());
  TimedLeg.toX = Spot.x = x;
  TimedLeg.toY = Spot.y = y;
  TimedLeg.toTime = time;
  setOut(maxOf(measureRoom(Runner.radius) - 2 * Runner.leeway, 0));
  if (Runner.time > 0) append();
}

export function goToStart(starts: F64, start: i32): void {
  const x = starts[FIRST + 2 * start];
  const y = starts[FIRST + 2 * start + 1];
  goTo(x, y, (lengthOf(x - Runner.x, y - Runner.y) * (1 + SLACK)) / Runner.speed);
}

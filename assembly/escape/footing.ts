// A runner that starts across a wall or the bounds first heads straight back. The search starts where that leg ends.

import { maxOf } from "../primitives/math.ts";
import { allocI32 } from "../primitives/memory.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { timeToWall, wallCount } from "../world/walls/query.ts";
import { append, restingContact } from "./route.ts";
import { Runner, setOut, TimedLeg } from "./runner.ts";
import { measureRoom, Spot, shove } from "./spot.ts";

/** Pushes out of one wall after another converge slowly in a sharp corner, and never in too narrow a gap. */
const MOST_PUSHES: i32 = 64;

/** Looks back from `Spot`, and not quite all the way, as the centre may start on a wall. */
function spotInSight(): bool {
  const dx = TimedLeg.x - Spot.x;
  const dy = TimedLeg.y - Spot.y;
  const share = maxOf(1 - Runner.leeway / Math.sqrt(dx * dx + dy * dy), 0);
  return timeToWall(Spot.x, Spot.y, dx, dy, share, 0, STOPS_AGENTS) > 1;
}

/** Ends `TimedLeg` at the roomiest place in bounds that pushing finds and that its centre can get to. */
function pushClear(wanted: f64): void {
  let best: f64 = -1;
  Spot.x = TimedLeg.x;
  Spot.y = TimedLeg.y;
  shove(0);
  for (let push = 0; push < MOST_PUSHES && best < wanted - Runner.leeway; push++) {
    const room = measureRoom(wanted);
    if (room > best && spotInSight()) {
      best = room;
      TimedLeg.toX = Spot.x;
      TimedLeg.toY = Spot.y;
    }
    // From on a wall, each side in turn: one may be out of bounds.
    shove(room === 0 && (push & 1) === 1 ? -wanted : wanted - room);
  }
}

/** Moves the runner to its footing. Where it cannot get wholly clear, it is to go no deeper. */
export function findFooting(): void {
  Spot.walls = allocI32(wallCount());
  Spot.awayX = 0;
  Spot.awayY = 0;
  // A point on a wall has to take a side before it can move.
  const wanted = maxOf(Runner.radius, restingContact() < Infinity ? 1000 * Runner.leeway : 0);
  pushClear(wanted);
  const dx = TimedLeg.toX - TimedLeg.x;
  const dy = TimedLeg.toY - TimedLeg.y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  if (distance > Runner.leeway) {
    TimedLeg.toTime = (distance * (1 + 1e-9)) / Runner.speed;
    append();
  } else {
    TimedLeg.toX = TimedLeg.x;
    TimedLeg.toY = TimedLeg.y;
    TimedLeg.toTime = 0;
  }
  Spot.x = TimedLeg.toX;
  Spot.y = TimedLeg.toY;
  setOut(maxOf(measureRoom(Runner.radius) - 2 * Runner.leeway, 0));
}

import { maxInt, toFloat } from "../primitives/math.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { gatherWallsAlong, timeToWall, wallCount } from "../world/walls/query.ts";
import { Capsule, drawCapsule } from "./capsule.ts";
import { Cursor, nextCell, walk } from "./cursor.ts";
import { EXCEPT, HEMMED, Lattice, OPEN, PINCHED, put, TIGHT, WORK } from "./lattice.ts";
import { centreInGap } from "./places.ts";
import { sift, widen } from "./planes.ts";
import { STRIDE } from "./query.ts";
import { Runner, TimedLeg } from "./runner.ts";
import { Spot, takeWall } from "./spot.ts";

/** Whether `TimedLeg` clears the walls, and is within top speed, as one to or from a pinched cell may not be. */
export function legIsPassable(): bool {
  if (wallCount() === 0) return true;
  const dx = TimedLeg.toX - TimedLeg.x;
  const dy = TimedLeg.toY - TimedLeg.y;
  if (Math.sqrt(dx * dx + dy * dy) > Runner.speed * (TimedLeg.toTime - TimedLeg.time)) return false;
  return timeToWall(TimedLeg.x, TimedLeg.y, dx, dy, 1, Runner.clearance, STOPS_AGENTS) > 1;
}

/**
 * Draws on `WORK` the cells that overlap a wall, and on `HEMMED` those that do by more than the spacing. `TIGHT` gets
 * those from which a step to an open cell might overlap it: by jumping the wall, or by clipping one of its ends.
 */
function drawWall(wall: i32): void {
  const stride = toFloat(STRIDE) * Lattice.cell + Runner.leeway;
  const radius = Runner.clearance + Runner.leeway;
  takeWall(wall);
  Capsule.radius = radius;
  drawCapsule(WORK);
  Capsule.radius = radius - Lattice.cell;
  drawCapsule(HEMMED);
  Capsule.radius = stride - Runner.clearance;
  drawCapsule(TIGHT);
  Capsule.radius = Math.sqrt(radius * radius + stride * stride);
  Capsule.toX = Capsule.x;
  Capsule.toY = Capsule.y;
  drawCapsule(TIGHT);
  takeWall(wall);
  Capsule.x = Capsule.toX;
  Capsule.y = Capsule.toY;
  drawCapsule(TIGHT);
}

/** Takes the walls out of `OPEN`, and fills `TIGHT` and `PINCHED`. All other planes start empty. */
export function drawWalls(): void {
  const span = toFloat(maxInt(Lattice.lastColumn, Lattice.lastRow)) * Lattice.cell;
  const count = gatherWallsAlong(
    Runner.x,
    Runner.y,
    Runner.x,
    Runner.y,
    1.5 * span + Runner.radius,
    STOPS_AGENTS,
    Spot.walls,
  );
  for (let k = 0; k < count; k++) drawWall(Spot.walls[k]);
  sift(HEMMED, WORK, HEMMED, EXCEPT);
  for (walk(HEMMED); nextCell(); ) {
    const home = Cursor.column === Lattice.homeColumn && Cursor.row === Lattice.homeRow;
    if (!home && centreInGap(Cursor.column, Cursor.row)) put(PINCHED, Cursor.column, Cursor.row);
  }
  widen(TIGHT, PINCHED);
  sift(WORK, WORK, PINCHED, EXCEPT);
  sift(OPEN, OPEN, WORK, EXCEPT);
}

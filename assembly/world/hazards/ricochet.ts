// A shot's way through the walls, as stretches from one bounce to the next.

import { lengthOf } from "../../geometry/segment.ts";
import { timeToClose } from "../../geometry/shapes.ts";
import { GRID_ROUNDING, SLACK } from "../../geometry/tolerances.ts";
import { minOf } from "../../primitives/math.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_END, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { LEAVING, STOPS_SHOTS } from "../walls/kinds.ts";
import { timeToWall, wallCount, wallX1, wallX2, wallY1, wallY2 } from "../walls/query.ts";
import { Hit } from "../walls/state.ts";
import { fall, Ricochet } from "./fall.ts";
import { HAZARD_THROUGH_WALLS, PROJECTILE_AX, PROJECTILE_AY, PROJECTILE_BOUNCES } from "./fields.ts";
import { settled } from "./vanishing.ts";

// @inline
export function isCurved(shots: Table, row: i32): bool {
  return settled(shots.at(PROJECTILE_AX, row)) !== 0 || settled(shots.at(PROJECTILE_AY, row)) !== 0;
}

function fly(leaving: bool): void {
  const limit = Ricochet.last - Ricochet.start;
  if (Ricochet.ax !== 0 || Ricochet.ay !== 0) {
    fall(limit, leaving);
  } else {
    const kinds = leaving ? STOPS_SHOTS | LEAVING : STOPS_SHOTS;
    Ricochet.flight = timeToWall(Ricochet.x, Ricochet.y, Ricochet.vx, Ricochet.vy, limit, 0, kinds);
    Ricochet.wall = Hit.wall;
  }
  Ricochet.end = minOf(Ricochet.last, Ricochet.start + Ricochet.flight);
}

/** Takes a row in hand, as its first stretch. Unless it is `shaped`, the table has only the fields of a threat. */
export function launch(shots: Table, row: i32, shaped: bool, horizon: f64): void {
  Ricochet.x = shots.at(THREAT_X, row);
  Ricochet.y = shots.at(THREAT_Y, row);
  Ricochet.vx = settled(shots.at(THREAT_VX, row));
  Ricochet.vy = settled(shots.at(THREAT_VY, row));
  Ricochet.ax = shaped ? settled(shots.at(PROJECTILE_AX, row)) : 0;
  Ricochet.ay = shaped ? settled(shots.at(PROJECTILE_AY, row)) : 0;
  Ricochet.bounces = shaped ? shots.at(PROJECTILE_BOUNCES, row) : 0;
  Ricochet.start = shots.at(THREAT_START, row);
  Ricochet.end = Ricochet.last = minOf(horizon, shots.at(THREAT_END, row));
  Ricochet.wall = -1;
  const passes = wallCount() === 0 || (shaped && shots.at(HAZARD_THROUGH_WALLS, row) > 0);
  if (!passes && Ricochet.start <= Ricochet.last) fly(true);
}

/**
 * How far short of the wall the shot turns round: just enough to be surely on its own side. No wall need then be passed
 * over, so none lets it out at a corner.
 */
function clearanceOf(wall: i32): f64 {
  const ends = lengthOf(wallX1(wall), wallY1(wall)) + lengthOf(wallX2(wall), wallY2(wall));
  const size = ends + lengthOf(Ricochet.x, Ricochet.y) + lengthOf(Ricochet.vx, Ricochet.vy) * Ricochet.flight;
  return GRID_ROUNDING * size;
}

/** Goes on to the next stretch. False if there is none. */
export function bounce(): bool {
  const wall = Ricochet.wall;
  if (wall < 0 || Ricochet.bounces === 0) return false;
  const ax = Ricochet.ax;
  const ay = Ricochet.ay;
  const hitVx = Ricochet.vx + ax * Ricochet.flight;
  const hitVy = Ricochet.vy + ay * Ricochet.flight;
  let normalX = wallY1(wall) - wallY2(wall);
  let normalY = wallX2(wall) - wallX1(wall);
  // A wall that is met end on sends it straight back.
  if (Math.abs(normalX * hitVx + normalY * hitVy) <= SLACK * lengthOf(normalX, normalY) * lengthOf(hitVx, hitVy)) {
    normalX = hitVx;
    normalY = hitVy;
  }
  const normal2 = normalX * normalX + normalY * normalY;
  if (normal2 === 0) return false;
  const closing = Math.abs(normalX * hitVx + normalY * hitVy) / Math.sqrt(normal2);
  const flight = Ricochet.flight - minOf(Ricochet.flight, timeToClose(clearanceOf(wall), closing, lengthOf(ax, ay)));
  const vx = Ricochet.vx + ax * flight;
  const vy = Ricochet.vy + ay * flight;
  const into = (2 * (normalX * vx + normalY * vy)) / normal2;
  Ricochet.x += 0.5 * (Ricochet.vx + vx) * flight;
  Ricochet.y += 0.5 * (Ricochet.vy + vy) * flight;
  Ricochet.vx = vx - into * normalX;
  Ricochet.vy = vy - into * normalY;
  Ricochet.start = minOf(Ricochet.start + flight, Ricochet.last);
  Ricochet.bounces--;
  fly(false);
  return true;
}

// Views hold only where the gauge has room. A small agent beside a wall, or one that a door has shut on, is served
// from the nearest such place.
import { Away, lengthOf } from "../geometry/segment.ts";
import { minOf } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { Bounds } from "../world/bounds.ts";
import { Footing, findFooting } from "../world/walls/footing.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { distanceFromWall, gatherWallsInBox, wallCount } from "../world/walls/query.ts";
import { insideSolid } from "../world/walls/solids.ts";
import { Gauge } from "./chart/gauge.ts";

/** In radii, how far round a point walls are looked for: a step of one, and the disc. */
export const SURROUNDINGS: f64 = 2;

export class Stand {
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** From the point itself to the nearest wall, up to the surroundings. */
  static room: f64 = NaN;
}

class Surroundings {
  static walls: I32 = NO_I32;
  static count: i32 = 0;
  /** The wall that `roomAt` found nearest, or -1. */
  static nearest: i32 = 0;
}

export function reserveSurroundings(): void {
  Surroundings.walls = allocI32(wallCount());
}

/** Prepares for the points in a box. */
export function gatherSurroundings(minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  const reach = SURROUNDINGS * Gauge.radius;
  Surroundings.count = gatherWallsInBox(
    minX - reach,
    minY - reach,
    maxX + reach,
    maxY + reach,
    STOPS_AGENTS,
    Surroundings.walls,
  );
}

// @inline
function roomAt(x: f64, y: f64): f64 {
  let room = SURROUNDINGS * Gauge.radius;
  Surroundings.nearest = -1;
  for (let k = 0; k < Surroundings.count; k++) {
    const distance = distanceFromWall(Surroundings.walls[k], x, y);
    if (distance >= room) continue;
    room = distance;
    Surroundings.nearest = Surroundings.walls[k];
  }
  return room;
}

// @inline
function isFree(x: f64, y: f64, room: f64): bool {
  const inBounds = minOf(minOf(x - Bounds.minX, Bounds.maxX - x), minOf(y - Bounds.minY, Bounds.maxY - y));
  return minOf(room, inBounds) >= Gauge.radius - Gauge.grace && !insideSolid(x, y);
}

function stepClear(x: f64, y: f64): f64 {
  // Nearly always it is enough to step straight back from one wall.
  if (Stand.room > 0 && Stand.room < Gauge.radius - Gauge.grace) {
    const shift = Gauge.radius - distanceFromWall(Surroundings.nearest, x, y);
    Stand.x = x + shift * Away.x;
    Stand.y = y + shift * Away.y;
    if (isFree(Stand.x, Stand.y, roomAt(Stand.x, Stand.y))) return shift;
  }
  if (!findFooting(x, y, Gauge.radius, Gauge.grace)) return Infinity;
  Stand.x = Footing.x;
  Stand.y = Footing.y;
  return lengthOf(Stand.x - x, Stand.y - y);
}

/** How far a point in the box is from its stand, which is in `Stand` unless that is 0, or Infinity for none. */
// @inline
export function findStand(x: f64, y: f64, shifts: bool): f64 {
  Stand.room = roomAt(x, y);
  return isFree(x, y, Stand.room) ? 0 : shifts ? stepClear(x, y) : Infinity;
}

// Views hold only where the gauge has room. A small agent beside a wall, or one that a door has shut on, is served
// from the nearest such place, which is its stand.
import { Away, lengthOf } from "../../geometry/segment.ts";
import { minOf } from "../../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../../primitives/memory.ts";
import { Bounds } from "../../world/bounds.ts";
import { Footing, findFooting } from "../../world/walls/footing.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { distanceFromWall, gatherWallsInBox } from "../../world/walls/query.ts";
import { insideSolid } from "../../world/walls/solids.ts";
import { Walls } from "../../world/walls/state.ts";
import { Gauge } from "../chart/gauge.ts";
import { NOOK, STAND_OFF } from "../chart/stations.ts";
import { Cluster } from "./cluster.ts";
import { nearWall } from "./loops.ts";

/** In radii, how far round a point walls are looked for: a step of one, and the disc. */
const SURROUNDINGS: f64 = 2;

export class Stand {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** The walls round the cluster. */
class Surroundings {
  static walls: I32 = NO_I32;
  static count: i32 = 0;
}

export function reserveSurroundings(): void {
  Surroundings.walls = allocI32(Walls.count);
}

/** Fills in the room of the cluster's points, which lie in a box. */
export function measureRoom(count: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  const reach = SURROUNDINGS * Gauge.radius;
  const walls = Surroundings.walls;
  Surroundings.count = gatherWallsInBox(minX - reach, minY - reach, maxX + reach, maxY + reach, STOPS_AGENTS, walls);
  Cluster.room2.fill(reach * reach, 0, count + 1);
  for (let k = 0; k < Surroundings.count; k++) nearWall(Walls.segments, 4 * walls[k], count);
}

/** The wall that the gauge overlaps most at a place near the cluster, or -1. */
function deepestWall(x: f64, y: f64): i32 {
  let deepest = -1;
  let least = Gauge.radius - Gauge.grace;
  for (let k = 0; k < Surroundings.count; k++) {
    const distance = distanceFromWall(Surroundings.walls[k], x, y);
    if (distance < least) deepest = Surroundings.walls[k];
    least = minOf(least, distance);
  }
  return deepest;
}

/** Whether the gauge has room at a place that is `room` from the nearest wall. */
// @inline
export function isFree(x: f64, y: f64, room: f64): bool {
  const inBounds = minOf(minOf(x - Bounds.minX, Bounds.maxX - x), minOf(y - Bounds.minY, Bounds.maxY - y));
  return minOf(room, inBounds) >= Gauge.radius - Gauge.grace && !insideSolid(x, y);
}

function walkToFooting(x: f64, y: f64, radius: f64): f64 {
  if (!findFooting(x, y, radius, Gauge.grace)) return Infinity;
  Stand.x = Footing.x;
  Stand.y = Footing.y;
  return lengthOf(Stand.x - x, Stand.y - y);
}

/** Finds the `Stand` of a point of the cluster, and returns how far that is; Infinity if it has none. */
export function findStand(x: f64, y: f64): f64 {
  // Nearly always it is enough to step straight back from one wall.
  const wall = deepestWall(x, y);
  if (wall >= 0) {
    const shift = Gauge.radius - distanceFromWall(wall, x, y);
    Stand.x = x + shift * Away.x;
    Stand.y = y + shift * Away.y;
    if (shift < Gauge.radius && deepestWall(Stand.x, Stand.y) < 0 && isFree(Stand.x, Stand.y, Infinity)) return shift;
  }
  return walkToFooting(x, y, Gauge.radius);
}

/** As `findStand`, for a point with room that no view reaches: it may lie in a crevice between two corners' polygons. */
export function leaveCrevice(x: f64, y: f64): f64 {
  const shift = walkToFooting(x, y, STAND_OFF * Gauge.radius);
  return shift <= NOOK * Gauge.radius ? shift : Infinity;
}

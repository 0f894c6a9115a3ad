import { minOf } from "../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { prefetchRecords } from "../primitives/prefetch.ts";
import { depthInBounds } from "../world/bounds.ts";
import { blurOfPlaces, Extent } from "../world/pairs/extent.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { gatherWallsAlong, gatherWallsRoughly, wallCount } from "../world/walls/query.ts";
import { Walls } from "../world/walls/state.ts";
import { allocBoxes, boxSegment, listMeeting } from "./boxes.ts";
import { Rules } from "./rules.ts";

/** A longer list is slower to go through than the grid is to search. */
const MOST_WALLS: i32 = 128;

export class NearbyWalls {
  /** What the last `listWallsAlong` found. */
  static found: I32 = NO_I32;
  /** The group's walls, in any order; -1 of them where it has no list. */
  static walls: I32 = NO_I32;
  static boxes: F64 = NO_F64;
  static count: i32 = 0;
  static blur: f64 = NaN;
  /** After a group whose list was too long, so many are not tried. */
  static toSkip: i32 = 0;
  /** No member is nearer to the bounds than this. */
  static depth: f64 = NaN;
}

export function reserveNearbyWalls(): void {
  NearbyWalls.found = allocI32(wallCount() + 1);
  NearbyWalls.walls = allocI32(wallCount() + 1);
  NearbyWalls.count = -1;
  NearbyWalls.toSkip = 0;
}

/** Lists the walls for the group, of so many `members`, whose `Extent` is set. */
export function loadNearbyWalls(members: i32): void {
  NearbyWalls.depth = minOf(depthInBounds(Extent.minX, Extent.minY), depthInBounds(Extent.maxX, Extent.maxY));
  NearbyWalls.count = -1;
  if (wallCount() === 0 || members < 2 || NearbyWalls.toSkip-- > 0) return;
  const walls = NearbyWalls.walls;
  // A step more covers the girth that points are given.
  const reach = 1.01 * Extent.radius + Extent.speed * (Rules.longest + Rules.step);
  NearbyWalls.blur = blurOfPlaces(reach);
  const pad = reach + NearbyWalls.blur;
  const count = gatherWallsRoughly(
    Extent.minX - pad,
    Extent.minY - pad,
    Extent.maxX + pad,
    Extent.maxY + pad,
    STOPS_AGENTS,
    walls,
  );
  if (count > MOST_WALLS) {
    NearbyWalls.toSkip = count >> 5;
    return;
  }
  prefetchRecords(Walls.segments, 4, walls, 0, count);
  const boxes = allocBoxes(count, reach);
  for (let k = 0; k < count; k++) boxSegment(boxes, k, Walls.segments, 4 * walls[k]);
  NearbyWalls.boxes = boxes;
  NearbyWalls.count = count;
}

/** Lists in `found` the walls that may lie within `radius` of a line that the group can reach, in any order. Returns how many. */
export function listWallsAlong(x: f64, y: f64, toX: f64, toY: f64, radius: f64): i32 {
  const found = NearbyWalls.found;
  if (NearbyWalls.count < 0) return gatherWallsAlong(x, y, toX, toY, radius, STOPS_AGENTS, found);
  const pad = radius + NearbyWalls.blur;
  return listMeeting(NearbyWalls.boxes, NearbyWalls.walls, NearbyWalls.count, -1, x, y, toX, toY, pad, found);
}

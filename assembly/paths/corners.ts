// A path bends only on the circle of its radius about a wall end. The sectors of an end are the arcs of that circle
// that the walls nearby leave open; a station names a place in one of them.

import { angleOf, FULL_TURN } from "../geometry/angles.ts";
import { closeArc, openGaps } from "../geometry/gaps.ts";
import { Away, lengthOf } from "../geometry/segment.ts";
import { FIRST, newList, setEnd } from "../primitives/list.ts";
import { minOf, toFloat } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { distanceFromWall } from "../world/walls/query.ts";
import { Walls } from "../world/walls/state.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { Cache, recall, remember, SECTORS, SLOTS_PER_END } from "./cache.ts";
import { awayX, awayY, distanceFrom } from "./clearance.ts";
import { firstWallNear } from "./leg.ts";
import { Terrain } from "./terrain.ts";

/** More than the error of `angleOf`. */
export const ANGLE_SLACK: f64 = 1e-9;
/** Stations are angles plus this much for each sector, so two of them differ by under half of it only within one. */
export const SECTOR_SPACING: f64 = 32;

export class Corner {
  static sectors: F64 = NO_F64;
}

export function reserveCorners(): void {
  Corner.sectors = newList(64);
}

/** Closes the directions that are nearer to the unit vector (x, y) than the angle with this cosine. */
function closeCone(x: f64, y: f64, cosine: f64): void {
  const c = cosine + ANGLE_SLACK;
  if (c >= 1) return;
  const s = Math.sqrt(1 - c * c);
  Corner.sectors = closeArc(
    Corner.sectors,
    angleOf(x * c + y * s, y * c - x * s),
    angleOf(x * c - y * s, y * c + x * s),
  );
}

/** Works out the sectors of an end. False where no path bends there, or an end of lower number stands for it. */
function findSectors(end: i32): bool {
  const walls = Walls.segments;
  const x = walls[2 * end];
  const y = walls[2 * end + 1];
  const ownX = walls[2 * (end ^ 1)] - x;
  const ownY = walls[2 * (end ^ 1) + 1] - y;
  const radius = Terrain.radius;
  const slack = Terrain.slack;
  for (let bound = -4; bound < 0; bound++) {
    const depth = distanceFrom(bound, x, y);
    if (depth <= 0) return false;
    closeCone(-awayX(bound), -awayY(bound), depth / radius - 1 - ANGLE_SLACK);
  }
  for (let wall = firstWallNear(x, y, 2 * radius); wall >= 0; wall = nextWall()) {
    const distance = distanceFromWall(wall, x, y);
    if (distance > 0.5 * slack) {
      // Only what the wall's nearest point rules out. The rest adjoins that, so no arc between two clear legs holds it.
      if (distance < 2 * (radius - slack)) closeCone(-Away.x, -Away.y, distance / (2 * radius) - ANGLE_SLACK / 2);
      continue;
    }
    for (let other = 2 * wall; other < 2 * wall + 2; other++) {
      const dx = walls[2 * other] - x;
      const dy = walls[2 * other + 1] - y;
      const length = lengthOf(dx, dy);
      if (length === 0 && other < end) return false;
      if (dx * ownY === dy * ownX && dx * ownX + dy * ownY < 0) return false;
      if (length > slack) closeCone(dx / length, dy / length, minOf((4 * slack) / length, 0.5));
    }
  }
  return true;
}

/** Makes the end's sectors the cache's list in hand, and says whether it has any. */
export function isCorner(end: i32): bool {
  const slot = SLOTS_PER_END * end + SECTORS;
  if (!recall(slot)) {
    openGaps(Corner.sectors, 0, FULL_TURN);
    if (!findSectors(end)) setEnd(Corner.sectors, FIRST);
    remember(slot, Corner.sectors);
  }
  return Cache.end > Cache.at + FIRST;
}

/** The station of the place in the unit direction (x, y) from a corner, or NaN. They are negative round a lone post. */
export function stationAt(end: i32, x: f64, y: f64): f64 {
  isCorner(end);
  const sectors = Cache.store;
  const first = Cache.at + FIRST;
  const last = Cache.end - 2;
  const angle = angleOf(x, y);
  for (let k = first; k <= last; k += 2) {
    if (angle < sectors[k] || angle > sectors[k + 1]) continue;
    const runsThroughZero = k === first && sectors[k] === 0 && sectors[last + 1] === FULL_TURN;
    if (!runsThroughZero) return angle + (SECTOR_SPACING / 2) * toFloat(k - first);
    return k === last ? angle - SECTOR_SPACING : angle + FULL_TURN + (SECTOR_SPACING / 2) * toFloat(last - first);
  }
  return NaN;
}

/**
 * The angle from one station to another in the sense of `side`, 1 being anticlockwise. It is negative for the other way
 * round, and at least half the spacing in size between sectors.
 */
// @inline
export function turnBetween(from: f64, to: f64, side: f64): f64 {
  const turn = side * (to - from);
  return from < 0 && turn < -ANGLE_SLACK ? turn + FULL_TURN : turn;
}

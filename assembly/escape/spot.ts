import { Away } from "../geometry/segment.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { type I32, NO_I32 } from "../primitives/memory.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { distanceFromWall, gatherWallsAlong, wallX1, wallX2, wallY1, wallY2 } from "../world/walls/query.ts";
import { Capsule } from "./capsule.ts";
import { Runner } from "./runner.ts";

/** Register: a place that is being fitted among the walls, and the unit vector from its nearest wall to it. */
export class Spot {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static awayX: f64 = NaN;
  static awayY: f64 = NaN;
  /** Room to gather walls in. */
  static walls: I32 = NO_I32;
}

/** Sets the axis of `Capsule` to a wall. */
export function takeWall(wall: i32): void {
  Capsule.x = wallX1(wall);
  Capsule.y = wallY1(wall);
  Capsule.toX = wallX2(wall);
  Capsule.toY = wallY2(wall);
}

/** The distance from `Spot` to the nearest wall, up to `most`. From on a wall, the way out is to its left. */
export function measureRoom(most: f64): f64 {
  const walls = Spot.walls;
  let room = most;
  for (let k = gatherWallsAlong(Spot.x, Spot.y, Spot.x, Spot.y, most, STOPS_AGENTS, walls) - 1; k >= 0; k--) {
    const distance = distanceFromWall(walls[k], Spot.x, Spot.y);
    if (distance >= room) continue;
    room = distance;
    Spot.awayX = Away.x;
    Spot.awayY = Away.y;
  }
  return room;
}

/** Moves `Spot` away from its nearest wall, as far as the bounds allow. */
export function shove(distance: f64): void {
  Spot.x = minOf(maxOf(Spot.x + distance * Spot.awayX, Runner.minX), Runner.maxX);
  Spot.y = minOf(maxOf(Spot.y + distance * Spot.awayY, Runner.minY), Runner.maxY);
}

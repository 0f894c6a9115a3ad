// Whether a shot gets there.
import { Away, leanOf, lengthOf } from "../geometry/segment.ts";
import { maxOf } from "../primitives/math.ts";
import { LEAVING, STOPS_SHOTS } from "../world/walls/kinds.ts";
import { inSight, timeToWall, wallCount } from "../world/walls/query.ts";
import { Hit } from "../world/walls/state.ts";
import { distanceFromWall } from "../world/walls/touch.ts";
import { isBlocked } from "./allies.ts";
import { Muzzle } from "./muzzle.ts";
import { placePatch } from "./patch.ts";
import { FLIGHT, isShaded, Shade, SIGHT, shadeDisc, shadeWall } from "./shade.ts";
import { Bullet } from "./shot.ts";
import { TARGET_RADIUS, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";

/** Whether the shooter sees a target. */
function isSeen(at: i32): bool {
  const x = Targets.records[at + TARGET_X];
  const y = Targets.records[at + TARGET_Y];
  const radius = Targets.records[at + TARGET_RADIUS];
  const toRim = lengthOf(x - Muzzle.x, y - Muzzle.y) - radius;
  if (Shade.sightCount > 0) {
    placePatch(x - Muzzle.x, y - Muzzle.y, radius);
    if (isShaded(SIGHT, toRim)) return false;
  }
  if (inSight(Muzzle.x, Muzzle.y, x, y, radius)) return true;
  shadeWall(SIGHT, Hit.wall, toRim);
  return false;
}

/** Whether the `Bullet`'s whole disc clears the walls, and goes on to where a target that leans on one really is. */
function clearsWalls(at: i32): bool {
  const targets = Targets.records;
  const lean = leanOf(targets[at + TARGET_X], targets[at + TARGET_Y], targets[at + TARGET_RADIUS]);
  const closing = lengthOf(Bullet.vx - targets[at + TARGET_VX], Bullet.vy - targets[at + TARGET_VY]);
  // A target that is touched at launch may be leaving as fast as the shot.
  const limit = Bullet.time + lean / maxOf(closing, 0.125 * Muzzle.speed);
  const time = timeToWall(Muzzle.x, Muzzle.y, Bullet.vx, Bullet.vy, limit, Muzzle.radius, STOPS_SHOTS | LEAVING);
  if (time === Infinity) return true;
  shadeWall(FLIGHT, Hit.wall, Bullet.time * Muzzle.speed);
  if (Muzzle.radius > 0 && time > 0) {
    // The place of the touch stops wide shots that pass beside the wall, too.
    const gap = distanceFromWall(Hit.wall, Muzzle.x + Bullet.vx * time, Muzzle.y + Bullet.vy * time);
    const x = Bullet.vx * time - Away.x * gap;
    const y = Bullet.vy * time - Away.y * gap;
    shadeDisc(x, y, Muzzle.radius, lengthOf(x, y));
  }
  return false;
}

/** Whether a target is in sight, and the `Bullet` reaches it past walls and allies. */
// @inline
export function isClear(at: i32): bool {
  if (Shade.flightCount > 0) {
    placePatch(Bullet.vx * Bullet.time, Bullet.vy * Bullet.time, 0);
    if (isShaded(FLIGHT, Bullet.time * Muzzle.speed)) return false;
  }
  return (wallCount() === 0 || (isSeen(at) && clearsWalls(at))) && !isBlocked(at);
}

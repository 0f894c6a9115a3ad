// The search among a shooter's neighbours, which in a melee is all that it needs.

import { maxOf, minOf } from "../primitives/math.ts";
import { consider } from "./consider.ts";
import { nearestBy } from "./launch.ts";
import { Muzzle } from "./muzzle.ts";
import { appraiseBeyond, couldWin, Prospect } from "./prospect.ts";
import { lookRound, Shade } from "./shade.ts";
import { BestShot } from "./shot.ts";
import { TARGET_PRIORITY, TARGET_RADIUS, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { greatest, Tree } from "./tree.ts";
import { Turret } from "./turret.ts";
import { listNeighbours, takeNearestEnemy, Vicinity } from "./vicinity.ts";

/** A gun that has no shot at this many of its nearest enemies may well be shut in. */
const SUSPICIOUS: i32 = 3;

/** Whether a shot can meet a slower target within `time`. */
// @inline
function isMetBy(at: i32, time: f64): bool {
  const x = Targets.records[at + TARGET_X] - Muzzle.x + Targets.records[at + TARGET_VX] * time;
  const y = Targets.records[at + TARGET_Y] - Muzzle.y + Targets.records[at + TARGET_VY] * time;
  return x * x + y * y <= 1.0001 * (Muzzle.speed * time) * (Muzzle.speed * time);
}

/** If no target that takes `time` to meet can win, considers the neighbours that take less, and returns true. */
// @inline
function settleByTime(time: f64): bool {
  const closing = Muzzle.speed + Tree.topSpeed;
  const outruns = Muzzle.speed > Tree.topSpeed;
  const distance = (outruns ? Muzzle.speed - Tree.topSpeed : closing) * time;
  if (!(time > BestShot.time && BestShot.score >= greatest(0, TARGET_PRIORITY))) {
    if (Turret.slew > 0) return false;
    appraiseBeyond(0, Tree.topSpeed, distance, time, time);
    if (couldWin(Prospect.score, time)) return false;
  }
  const count = listNeighbours(closing * time, 0, Vicinity.enemies);
  for (let k = 0; k < count; k++) {
    const at = Vicinity.records[Vicinity.enemies[k]];
    if (!outruns || isMetBy(at, time)) consider(at);
  }
  return true;
}

/** The same for targets that keep `distance` away for as long as the barrel may turn. */
function settleByDistance(distance: f64): bool {
  const flight = distance / (Muzzle.speed + Tree.topSpeed);
  appraiseBeyond(0, Tree.topSpeed, distance, flight, flight);
  if (couldWin(Prospect.score, flight)) return false;
  const count = listNeighbours(distance + Tree.topSpeed * Turret.slew, 0, Vicinity.enemies);
  for (let k = 0; k < count; k++) {
    const at = Vicinity.records[Vicinity.enemies[k]];
    if (nearestBy(at, Turret.slew) <= distance) consider(at);
  }
  return true;
}

/** If walls shut the gun in with some of its neighbours, considers those, and returns true. */
// @inline
function settleBySight(): bool {
  const distance = Shade.horizon + greatest(0, TARGET_RADIUS);
  if (!(distance < Vicinity.radius)) return false;
  const count = listNeighbours(distance, 0, Vicinity.enemies);
  for (let k = 0; k < count; k++) consider(Vicinity.records[Vicinity.enemies[k]]);
  return true;
}

/** Considers neighbours from the nearest outwards. True if it becomes certain that no other target can do better. */
// @inline
export function searchNeighbours(): bool {
  const closing = Muzzle.speed + Tree.topSpeed;
  const latest = Vicinity.radius / closing;
  const farthest = maxOf(0, Vicinity.radius - Tree.topSpeed * Turret.slew);
  // Guesses how much longer a better shot could fly, until the bound bears the guess out.
  for (let at = 0, tries = 1, grace: f64 = 1.05; at >= 0; tries++) {
    at = takeNearestEnemy();
    if (at >= 0) consider(at);
    if (tries === SUSPICIOUS && BestShot.target < 0) lookRound(Vicinity.radius);
    if (settleBySight()) return true;
    if (at >= 0 && BestShot.target < 0) continue;
    if (at < 0) grace = Infinity;
    // A delay makes a shot later, but no less sure.
    const settled =
      Turret.slew > 0 && BestShot.score < greatest(0, TARGET_PRIORITY)
        ? settleByDistance(minOf(farthest, grace * closing * (BestShot.time - BestShot.delay)))
        : settleByTime(minOf(latest, grace * BestShot.time));
    if (settled) return true;
    grace *= 1.2;
  }
  return false;
}

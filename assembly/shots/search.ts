// Branch and bound over a tree of targets.

import { SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { hitChance, isOutdone, missVariance } from "./chance.ts";
import { consider } from "./consider.ts";
import { countNode, rootToSearch } from "./effort.ts";
import { Muzzle } from "./muzzle.ts";
import { farthestInPatch, Patch, spanPatch, sweepPatch } from "./patch.ts";
import { Rules } from "./rules.ts";
import { BLOCK, isArcScreened, isEnemyScreened, projectEnemies, Screen } from "./screen.ts";
import { isShaded, Shade, shadeWall } from "./shade.ts";
import { BestShot } from "./shot.ts";
import {
  TARGET_MAX_SPEED,
  TARGET_PRIORITY,
  TARGET_RADIUS,
  TARGET_TEAM,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./slots.ts";
import { Targets } from "./targets.ts";
import { axisOf, firstOf, greatest, highChild, lastOf, least, NODE_SIZE, Tree, topSpeed } from "./tree.ts";
import { listNeighbours, takeNearestEnemy, Vicinity } from "./vicinity.ts";

/** What the node that was last appraised can offer at best. */
class Prospect {
  /** -Infinity if it has no shot at all. */
  static score: f64 = NaN;
  static time: f64 = NaN;
  static distance: f64 = NaN;
}

/** Appraises those of a node's targets that are at least `distance` away and take at least `time` to meet. */
// @inline
function appraiseBeyond(node: i32, distance: f64, time: f64, speed: f64): void {
  Prospect.score = -Infinity;
  Prospect.time = time;
  Prospect.distance = distance * (1 - SLACK);
  if (!(time >= 0 && time < Infinity) || time * Muzzle.speed > Muzzle.range) return;
  const reach = (greatest(node, TARGET_RADIUS) + Muzzle.radius) * (1 + SLACK);
  const variance = missVariance(distance, reach, time, minOf(speed, Muzzle.speed), least(node, TARGET_MAX_SPEED));
  if (isOutdone(greatest(node, TARGET_PRIORITY), variance, time)) return;
  const chance = hitChance(variance);
  if (chance >= Rules.minHitChance) Prospect.score = greatest(node, TARGET_PRIORITY) * chance;
}

function appraise(node: i32): void {
  if (least(node, TARGET_TEAM) === Muzzle.team && greatest(node, TARGET_TEAM) === Muzzle.team) {
    Prospect.score = -Infinity;
    return;
  }
  // The nearest point of its box, and the least speed at which its targets draw away in that direction.
  const x = minOf(maxOf(0, least(node, TARGET_X) - Muzzle.x), greatest(node, TARGET_X) - Muzzle.x);
  const y = minOf(maxOf(0, least(node, TARGET_Y) - Muzzle.y), greatest(node, TARGET_Y) - Muzzle.y);
  const distance = Math.sqrt(x * x + y * y);
  const awayX = minOf(x * least(node, TARGET_VX), x * greatest(node, TARGET_VX));
  const awayY = minOf(y * least(node, TARGET_VY), y * greatest(node, TARGET_VY));
  const receding = distance > 0 ? (awayX + awayY) / distance : 0;
  const speed = topSpeed(node);
  appraiseBeyond(node, distance, (distance * (1 - SLACK)) / (Muzzle.speed + SLACK * speed - receding), speed);
}

// @inline
function couldWin(score: f64, time: f64): bool {
  return score > BestShot.score || (score === BestShot.score && time <= BestShot.time);
}

/** Whether walls hide all of a node's targets, or allies stand in the way of all the places where shots would meet them. */
function isScreened(node: i32, distance: f64, time: f64): bool {
  sweepPatch(node, 0, 0);
  if (Shade.count > 0 && isShaded(distance - Patch.radius)) return true;
  const closing = Muzzle.speed - topSpeed(node);
  if (Screen.time === 0 || closing < 0.05 * Muzzle.speed) return false;
  // The farthest meeting place bounds the flight more tightly than the speeds do.
  sweepPatch(node, time, farthestInPatch() / closing);
  sweepPatch(node, time, farthestInPatch() / Muzzle.speed);
  return spanPatch() && isArcScreened(Patch.from, Patch.to, time * (1 - (Patch.radius + Muzzle.radius) / distance));
}

function descend(node: i32, score: f64, time: f64, distance: f64): void {
  if (!couldWin(score, time) || ((Shade.count > 0 || Screen.time > 0) && isScreened(node, distance, time))) return;
  countNode();
  if (Screen.time > 0 && lastOf(node) - firstOf(node) <= BLOCK) {
    const count = projectEnemies(node);
    for (let k = 0; k < count; k++) if (!isEnemyScreened(k)) consider(Screen.enemies[k]);
    return;
  }
  if (axisOf(node) < 0) {
    for (let k = firstOf(node); k < lastOf(node); k++) consider(Tree.order[k]);
    return;
  }
  const low = node + NODE_SIZE;
  const high = highChild(node);
  appraise(low);
  const lowScore = Prospect.score;
  const lowTime = Prospect.time;
  const lowDistance = Prospect.distance;
  appraise(high);
  const highScore = Prospect.score;
  const highTime = Prospect.time;
  const highDistance = Prospect.distance;
  const lowFirst = lowScore > highScore || (lowScore === highScore && lowTime < highTime);
  if (lowFirst) descend(low, lowScore, lowTime, lowDistance);
  descend(high, highScore, highTime, highDistance);
  if (!lowFirst) descend(low, lowScore, lowTime, lowDistance);
}

/** Whether a shot can meet a slower target within `time`. */
// @inline
function isMetBy(at: i32, time: f64): bool {
  const x = Targets.records[at + TARGET_X] - Muzzle.x + Targets.records[at + TARGET_VX] * time;
  const y = Targets.records[at + TARGET_Y] - Muzzle.y + Targets.records[at + TARGET_VY] * time;
  return x * x + y * y <= 1.0001 * (Muzzle.speed * time) * (Muzzle.speed * time);
}

/** Considers every neighbour that is left and might be met within `time`. */
function considerNeighbours(time: f64): void {
  const count = listNeighbours((Muzzle.speed + Tree.topSpeed) * time, 0, Vicinity.enemies);
  for (let k = 0; k < count; k++) {
    const at = Vicinity.records[Vicinity.enemies[k]];
    if (Muzzle.speed <= Tree.topSpeed || isMetBy(at, time)) consider(at);
  }
}

/** Considers neighbours from the nearest outwards. True if it becomes certain that no other target can do better. */
function searchNeighbours(): bool {
  const closing = Muzzle.speed + Tree.topSpeed;
  const latest = Vicinity.radius / closing;
  // Those that `considerNeighbours` leaves out are further off than this many times its `time`.
  const clearance = Muzzle.speed > Tree.topSpeed ? Muzzle.speed - Tree.topSpeed : closing;
  // Guesses how much longer a better shot could fly, until the bound bears the guess out.
  for (let at = 0, grace: f64 = 1.05; at >= 0; ) {
    at = takeNearestEnemy();
    if (at >= 0) consider(at);
    if (at >= 0 && BestShot.target < 0) continue;
    const time = at < 0 ? latest : minOf(grace * BestShot.time, latest);
    appraiseBeyond(0, clearance * time, time, Tree.topSpeed);
    if (!couldWin(Prospect.score, Prospect.time)) {
      considerNeighbours(time);
      return true;
    }
    grace *= 1.2;
  }
  return false;
}

/** Improves `BestShot` until no target does better. */
// @inline
export function search(): void {
  if (Vicinity.radius >= 0 && searchNeighbours()) return;
  // Shooters come in order of place, so one wall often hides the enemy from many in a row.
  if (Shade.lastWall >= 0) shadeWall(Shade.lastWall, Infinity);
  const root = rootToSearch();
  appraise(root);
  descend(root, Prospect.score, Prospect.time, Prospect.distance);
}

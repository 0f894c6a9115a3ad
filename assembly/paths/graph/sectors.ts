// The sectors of a circle are the arcs of it that things nearby leave open, and a station names a place in one of them.
// Only a part of what each thing rules out is closed. The rest adjoins that, so no arc between two clear legs holds it.

import { angleOf, FULL_TURN } from "../../geometry/angles.ts";
import { close, closeArc, openGaps } from "../../geometry/gaps.ts";
import { Away, lengthOf } from "../../geometry/segment.ts";
import { ROUNDING, SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { Walls } from "../../world/walls/state.ts";
import { distanceFromWall } from "../../world/walls/touch.ts";
import { nextWall } from "../../world/walls/tree/walk.ts";
import { centreX, centreY, coreOf, discOfCircle, fullRadiusOf, radiusOf, sideOf, slackOfCircle } from "../circles.ts";
import { depthFrom, depthInBounds, inwardX, inwardY } from "../confines.ts";
import { firstDiscNear, nextDisc } from "../disc-tree.ts";
import { firstWallNear, Leg } from "../leg.ts";
import { clearanceOf, slackBeside, slackOfEnd, Traveller } from "../traveller.ts";
import { Cache, firstUncheckedEdit, markChecked, recall, remember, SECTORS } from "./cache.ts";
import { Edits, nextEditNear } from "./edits.ts";

/** Stations are angles plus this much for each sector, so two of them differ by under half of it only within one. */
export const SECTOR_SPACING: f64 = 32;

/** The circle in hand. */
class Ring {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
  static sectors: F64 = NO_F64;
}

export function reserveSectors(): void {
  Ring.sectors = newList(64);
}

/** Closes the directions that are nearer to the unit vector (x, y) than the angle with this cosine. */
function closeCone(x: f64, y: f64, cosine: f64): void {
  // `angleOf` errs by less than the slack.
  const c = cosine + SLACK;
  if (c <= SLACK - 1) setEnd(Ring.sectors, FIRST);
  if (!(c < 1 && c > SLACK - 1)) return;
  const s = Math.sqrt(1 - c * c);
  Ring.sectors = closeArc(Ring.sectors, angleOf(x * c + y * s, y * c - x * s), angleOf(x * c - y * s, y * c + x * s));
}

/** Closes what lies within `reach` of a point. */
function closeNear(x: f64, y: f64, reach: f64): void {
  const radius = Ring.radius;
  const distance = lengthOf(x - Ring.x, y - Ring.y);
  if (distance + radius < reach) setEnd(Ring.sectors, FIRST);
  if (distance >= radius + reach || distance + reach <= radius || distance === 0) return;
  const cosine = ((radius - reach) * (radius + reach) + distance * distance) / (2 * radius * distance);
  closeCone((x - Ring.x) / distance, (y - Ring.y) / distance, cosine);
}

/** Closes what walls rule out of an end's circle. False where no path bends there, or another end stands for it. */
function closeRoundEnd(end: i32): bool {
  const walls = Walls.segments;
  const x = Ring.x;
  const y = Ring.y;
  const ownX = walls[2 * (end ^ 1)] - x;
  const ownY = walls[2 * (end ^ 1) + 1] - y;
  const radius = Ring.radius;
  const slack = slackOfEnd(end);
  if (depthInBounds(x, y) <= 0) return false;
  for (let wall = firstWallNear(x, y, 2 * radius); wall >= 0; wall = nextWall()) {
    const distance = distanceFromWall(wall, x, y);
    if (distance > 0.5 * maxOf(slack, Away.end < 0 ? slackBeside(wall, x, y) : 0.0)) {
      if (distance < 2 * (radius - slack)) closeCone(-Away.x, -Away.y, distance / (2 * radius) - SLACK / 2);
      continue;
    }
    for (let other = 2 * wall; other < 2 * wall + 2; other++) {
      const dx = walls[2 * other] - x;
      const dy = walls[2 * other + 1] - y;
      const length = lengthOf(dx, dy);
      if (length === 0 && (radiusOf(other) > radius || (radiusOf(other) === radius && other < end))) return false;
      if (dx * ownY === dy * ownX && dx * ownX + dy * ownY < 0) return false;
      if (length > slack) closeCone(dx / length, dy / length, minOf((4 * slack) / length + 64 * ROUNDING, 0.5));
    }
  }
  return true;
}

/** Closes what lies near a wall's face, where the circle crosses it or comes nearest. */
function closeByFace(wall: i32, reach: f64): void {
  const walls = Walls.segments;
  const ax = walls[4 * wall] - Ring.x;
  const ay = walls[4 * wall + 1] - Ring.y;
  const bx = walls[4 * wall + 2] - Ring.x;
  const by = walls[4 * wall + 3] - Ring.y;
  const length = lengthOf(bx - ax, by - ay);
  const ux = (bx - ax) / length;
  const uy = (by - ay) / length;
  const left = ay * ux - ax * uy;
  const half = Math.sqrt(maxOf((Ring.radius - left) * (Ring.radius + left), 0));
  for (let side = -1; side < 2; side += 2) {
    const along = toFloat(side) * half;
    if (!(along > ax * ux + ay * uy && along < bx * ux + by * uy)) continue;
    const x = along * ux - left * uy;
    const y = along * uy + left * ux;
    closeNear(Ring.x + x, Ring.y + y, reach);
    // What a point may not touch is too narrow for a cone, so the circle is cut as well.
    const angle = angleOf(x / Ring.radius, y / Ring.radius);
    if (half > 0) Ring.sectors = close(Ring.sectors, angle, angle);
  }
}

/** Closes what walls rule out of a disc's circle, which may be wide enough to hold them. */
function closeRoundDisc(): void {
  for (let wall = firstWallNear(Ring.x, Ring.y, Ring.radius + Traveller.radius); wall >= 0; wall = nextWall()) {
    const reach = clearanceOf(Traveller.squeezed, slackBeside(wall, Ring.x, Ring.y));
    closeByFace(wall, reach);
    for (let end = 2 * wall; end < 2 * wall + 2; end++) closeNear(centreX(end), centreY(end), reach);
  }
}

function findSectors(circle: i32): void {
  Ring.x = centreX(circle);
  Ring.y = centreY(circle);
  Ring.radius = radiusOf(circle);
  openGaps(Ring.sectors, 0, FULL_TURN);
  if (discOfCircle(circle) >= 0) closeRoundDisc();
  else if (!closeRoundEnd(circle)) setEnd(Ring.sectors, FIRST);
  if (endOf(Ring.sectors) === FIRST) return;
  const berth = Ring.radius - coreOf(circle);
  for (let side = 0; side < 4; side++) {
    closeCone(-inwardX(side), -inwardY(side), (depthFrom(side, Ring.x, Ring.y) - berth) / Ring.radius - SLACK);
  }
  for (let other = firstDiscNear(Ring.x, Ring.y, Ring.radius); other >= 0; other = nextDisc()) {
    if (other !== circle) closeNear(centreX(other), centreY(other), radiusOf(other) - slackOfCircle(other));
  }
}

/** Whether the recalled sectors of a circle have outlasted the edits. */
function holdsStill(circle: i32): bool {
  const x = centreX(circle);
  const y = centreY(circle);
  if (nextEditNear(firstUncheckedEdit(), x, y, x, y, 2 * fullRadiusOf(circle)) < Edits.count) return false;
  markChecked();
  return true;
}

/** Makes the circle's sectors the cache's list in hand, and says whether it has any. */
export function isCorner(circle: i32): bool {
  if (!(recall(circle, SECTORS) && (firstUncheckedEdit() === Edits.count || holdsStill(circle)))) {
    findSectors(circle);
    remember(circle, SECTORS, Ring.sectors);
  }
  return Cache.end > Cache.at + FIRST;
}

/** The station where the leg touches a node's circle, or NaN. They are negative round a circle that is all open. */
export function stationOfLeg(node: i32): f64 {
  if (!isCorner(node >> 1)) return NaN;
  const sectors = Cache.store;
  const first = Cache.at + FIRST;
  const last = Cache.end - 2;
  const angle = angleOf(sideOf(node) * Leg.uy, -sideOf(node) * Leg.ux);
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
export function turnOfStations(from: f64, to: f64, side: f64): f64 {
  const turn = side * (to - from);
  return from < 0 && turn < -SLACK ? turn + FULL_TURN : turn;
}

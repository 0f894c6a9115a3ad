// Whether a path can still be walked. Its points are x, y pairs, from start to goal.

import { Away, lengthOf } from "../geometry/segment.ts";
import { SLACK, SQUEEZE } from "../geometry/tolerances.ts";
import { endOf, FIRST } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { hasRoom } from "../world/walls/footing.ts";
import { insideSolid } from "../world/walls/solids.ts";
import { distanceFromWall, leavesWall, liesOnWall } from "../world/walls/touch.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { centreX, centreY } from "./circles.ts";
import { blocksLeg } from "./clearance.ts";
import { depthInBounds } from "./confines.ts";
import { findFootings, fits, slackNear } from "./footings.ts";
import { alongLeg, firstWall, Leg, setLeg } from "./leg.ts";
import { isClearForPoint } from "./threading.ts";
import { restingOverlap, Traveller } from "./traveller.ts";

function setLegOf(points: F64, at: i32): void {
  setLeg(points[at], points[at + 1], points[at + 2], points[at + 3]);
}

/** Whether the first leg is one that steps clear: it goes no further than a new path's would. */
function stepsClear(points: F64): bool {
  if (fits(points[0], points[1], 0)) return false;
  const places = findFootings(points[0], points[1], 0);
  for (let at = FIRST; at < endOf(places); at += 2) {
    const apart = lengthOf(places[at] - points[2], places[at + 1] - points[3]);
    if (apart <= Traveller.radius / 64 + 4096 * slackNear(points[2], points[3])) return true;
  }
  return false;
}

/** Whether the agent would have no room if it moved away from a wall that it overlaps at a place. */
function isPinchedAt(wall: i32, x: f64, y: f64): bool {
  const overlap = Traveller.radius - distanceFromWall(wall, x, y);
  return (
    overlap > 0 && !hasRoom(x + overlap * Away.x, y + overlap * Away.y, Traveller.radius, SLACK * Traveller.radius)
  );
}

/** The same, wherever the leg comes nearest the wall. */
function isPinchedBy(wall: i32): bool {
  for (let end = 2 * wall; end < 2 * wall + 2; end++) {
    const along = minOf(maxOf(alongLeg(centreX(end), centreY(end)), 0), Leg.length);
    if (isPinchedAt(wall, Leg.x + along * Leg.ux, Leg.y + along * Leg.uy)) return true;
  }
  return isPinchedAt(wall, Leg.x, Leg.y) || isPinchedAt(wall, Leg.toX, Leg.toY);
}

/** A disc may overlap by the rounding of f32. Only a path that has to squeeze through somewhere may by a little more. */
function isClearForDisc(points: F64, first: i32, size: i32): bool {
  const radius = Traveller.radius;
  let grazes = false;
  let isPinched = false;
  for (let at = first; at < size - 2; at += 2) {
    setLegOf(points, at);
    const keep = radius - maxOf(restingOverlap(Leg.x, Leg.y), restingOverlap(Leg.toX, Leg.toY));
    const squeezed = keep - 4 * SQUEEZE * radius;
    if (depthInBounds(Leg.toX, Leg.toY) < squeezed) return false;
    for (let wall = firstWall(keep); wall >= 0; wall = nextWall()) {
      if (!blocksLeg(wall, keep)) continue;
      if (at === 0 && leavesWall(wall, Leg.x, Leg.y, Leg.ux, Leg.uy, radius) && !liesOnWall(wall, Leg.x, Leg.y))
        continue;
      if (blocksLeg(wall, squeezed)) return false;
      grazes = true;
      isPinched = isPinched || isPinchedBy(wall);
    }
  }
  return isPinched || !grazes;
}

export function isWalkable(points: F64, size: i32): bool {
  const first = stepsClear(points) ? 2 : 0;
  if (insideSolid(points[first], points[first + 1]) || insideSolid(points[size - 2], points[size - 1])) return false;
  return Traveller.radius > 0 ? isClearForDisc(points, first, size) : isClearForPoint(points, first, size);
}

// Where a search may begin or end, given a place that touches or overlaps walls, bounds or discs.

import { lengthOf } from "../geometry/segment.ts";
import { BLUR, SQUEEZE } from "../geometry/tolerances.ts";
import { append, endOf, FIRST, newList, setEnd } from "../primitives/list.ts";
import { maxOf } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { FURTHEST_SQUEEZE, findFooting, hasRoom, listFootings } from "../world/walls/footing.ts";
import { Footing } from "../world/walls/free-places.ts";
import { insideSolid } from "../world/walls/solids.ts";
import { distanceFromWall } from "../world/walls/touch.ts";
import { nextWall } from "../world/walls/tree/walk.ts";
import { Avoided, centreX, centreY, circleOfDisc, fullRadiusOf, slackOfCircle } from "./circles.ts";
import { depthInBounds } from "./confines.ts";
import { firstWallNear } from "./leg.ts";
import { addStart, clearStarts, PathSearch } from "./search/labels.ts";
import { berthOf, restingOverlap, slackAt, slackBeside, slackOfEnd, Traveller } from "./traveller.ts";

class Footings {
  /** x, y pairs. */
  static places: F64 = NO_F64;
}

export function reserveFootings(): void {
  Footings.places = newList(64);
}

/** The most slack of anything that the agent may touch at a place. */
export function slackNear(x: f64, y: f64): f64 {
  let most = slackAt(x, y);
  for (let wall = firstWallNear(x, y, Traveller.radius); wall >= 0; wall = nextWall()) {
    const distance = distanceFromWall(wall, x, y) - Traveller.radius;
    if (distance < 64 * slackBeside(wall, x, y)) most = maxOf(most, slackBeside(wall, x, y));
    for (let end = 2 * wall; end < 2 * wall + 2; end++) {
      const gap = lengthOf(centreX(end) - x, centreY(end) - y) - Traveller.radius;
      if (gap < 64 * slackOfEnd(end)) most = maxOf(most, slackOfEnd(end));
    }
  }
  for (let circle = circleOfDisc(0); circle < circleOfDisc(Avoided.count); circle++) {
    const gap = lengthOf(centreX(circle) - x, centreY(circle) - y) - fullRadiusOf(circle);
    if (gap < 64 * slackOfCircle(circle)) most = maxOf(most, slackOfCircle(circle));
  }
  return most;
}

/** A quick test that most places pass: nothing is even near. */
function isInTheClear(x: f64, y: f64, discCount: i32): bool {
  if (discCount > 0) return false;
  const reach = Traveller.radius + BLUR * (Math.abs(x) + Math.abs(y) + Traveller.radius);
  for (let wall = firstWallNear(x, y, reach); wall >= 0; wall = nextWall()) {
    if (
      distanceFromWall(wall, x, y) <=
      reach + (Traveller.isStout ? 0.0 : 64 * maxOf(slackOfEnd(2 * wall), slackOfEnd(2 * wall + 1)))
    )
      return false;
  }
  return depthInBounds(x, y) > reach && !insideSolid(x, y);
}

function listWithSlack(x: f64, y: f64, slack: f64, discCount: i32): void {
  const radius = berthOf(Traveller.squeezed, slack) + 32 * slack;
  // A point's tiny disc may have to go a long way, for its size, to find room in a sharp joint.
  const furthest = radius > 2 * Traveller.radius ? 1 / SQUEEZE : FURTHEST_SQUEEZE;
  Footings.places = listFootings(Footings.places, x, y, radius, 0, Avoided.discs, discCount, furthest);
}

/** Gives a place that has been squeezed in its full radius, unless it is in a pinch. */
function easeOff(places: F64, at: i32, discCount: i32): void {
  if (!findFooting(places[at], places[at + 1], Traveller.radius, 0, Avoided.discs, discCount)) return;
  if (lengthOf(Footing.x - places[at], Footing.y - places[at + 1]) > Traveller.radius / 64) return;
  places[at] = Footing.x;
  places[at + 1] = Footing.y;
}

/** Lists the free places that stand for a point, as x, y pairs: itself, or the nearest on each side of what it is on. */
export function findFootings(x: f64, y: f64, discCount: i32): F64 {
  setEnd(Footings.places, FIRST);
  if (isInTheClear(x, y, discCount)) return append(Footings.places, x, y);
  const slack = slackNear(x, y);
  listWithSlack(x, y, slack, discCount);
  if (endOf(Footings.places) === FIRST || (Footings.places[FIRST] === x && Footings.places[FIRST + 1] === y)) {
    return Footings.places;
  }
  // They may lie where rounding is coarser.
  const slackThere = slackNear(Footings.places[FIRST], Footings.places[FIRST + 1]);
  if (slackThere > 1.5 * slack) listWithSlack(x, y, slackThere, discCount);
  const isWide = Traveller.radius * SQUEEZE > 64 * maxOf(slack, slackThere);
  for (let at = FIRST; at < endOf(Footings.places) && isWide; at += 2) easeOff(Footings.places, at, discCount);
  return Footings.places;
}

/** Makes a point's footings the starts of the search, and says whether it has any. */
export function startFrom(x: f64, y: f64, discCount: i32): bool {
  const places = findFootings(x, y, discCount);
  clearStarts();
  for (let at = FIRST; at < endOf(places); at += 2) addStart(places[at], places[at + 1]);
  return endOf(places) > FIRST;
}

/** The agent can stand at a point, but for rounding. */
export function fits(x: f64, y: f64, discCount: i32): bool {
  return (
    isInTheClear(x, y, discCount) || hasRoom(x, y, Traveller.radius, restingOverlap(x, y), Avoided.discs, discCount)
  );
}

/** Moves the starts off any discs that they only rest against. False if one is deeper in a disc than that. */
export function startsOutsideDiscs(): bool {
  const x = PathSearch.starts[FIRST];
  const y = PathSearch.starts[FIRST + 1];
  const radius = Traveller.squeezed + 32 * slackNear(x, y);
  if (hasRoom(x, y, radius, 0, Avoided.discs, Avoided.count)) return true;
  return fits(x, y, Avoided.count) && startFrom(x, y, Avoided.count);
}

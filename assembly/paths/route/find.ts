// A search and its route, round the discs that are avoided. Most are nowhere near the way, so a disc is heeded only
// once a route has run into it. A route that runs into none is the best among all of them.

import { lengthOf } from "../../geometry/segment.ts";
import { BLUR, SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST } from "../../primitives/list.ts";
import { allocF64, type F64, mark, release } from "../../primitives/memory.ts";
import { Avoided, centreX, centreY, circleOfDisc, fullRadiusOf, heedDisc } from "../circles.ts";
import { roomBesideDisc } from "../clearance.ts";
import { renewDetours } from "../graph/detours.ts";
import { setLeg } from "../leg.ts";
import { searchForPoints } from "../search/search.ts";
import { Traveller } from "../traveller.ts";
import { drawRoute } from "./draw.ts";
import { easeRoute } from "./flank.ts";
import { Polyline } from "./polyline.ts";

/** Whether a disc leaves less than `room` beside any leg from the point at `first` to that at `last`. */
function isNearStretch(disc: i32, room: f64, walked: F64, first: i32, last: i32): bool {
  const points = Polyline.points;
  if (last - first === 2) {
    setLeg(points[first], points[first + 1], points[last], points[last + 1]);
    return roomBesideDisc(disc, Traveller.radius * (1 - 4 * BLUR)) < room;
  }
  // All of the stretch lies in the ellipse about its ends that is as long as itself.
  const circle = circleOfDisc(disc);
  const toFirst = lengthOf(points[first] - centreX(circle), points[first + 1] - centreY(circle));
  const toLast = lengthOf(points[last] - centreX(circle), points[last + 1] - centreY(circle));
  const longest = walked[last] * (1 + SLACK) - walked[first] + 2 * (fullRadiusOf(circle) + room);
  if (toFirst + toLast > longest * (1 + SLACK)) return false;
  const middle = ((first + last) >> 2) << 1;
  return isNearStretch(disc, room, walked, first, middle) || isNearStretch(disc, room, walked, middle, last);
}

/** Heeds the discs that the route comes within `spread` times their own reach of. */
function heedDiscsNearRoute(spread: f64): void {
  const points = Polyline.points;
  const last = endOf(points) - 2;
  const top = mark();
  const walked = allocF64(last + 1);
  walked[FIRST] = 0;
  for (let k = FIRST; k < last; k += 2)
    walked[k + 2] = walked[k] + lengthOf(points[k + 2] - points[k], points[k + 3] - points[k + 1]);
  for (let disc = Avoided.heeded; disc < Avoided.count; disc++) {
    const reach = Avoided.discs[3 * disc + 2] + Traveller.radius;
    if (isNearStretch(disc, spread * reach, walked, FIRST, last)) heedDisc(disc);
  }
  release(top);
}

/** Draws the cheapest route from a start to a target, all of which are points, if one costs less than `limit`. */
export function findRoute(limit: f64, toll: f64): bool {
  // Each round takes in a wider band, so that a wall of discs is not discovered one by one.
  for (let spread: f64 = 0; searchForPoints(limit, toll); spread = 2 * spread + 1) {
    drawRoute();
    if (toll > 0) easeRoute();
    const before = Avoided.heeded;
    if (before < Avoided.count) heedDiscsNearRoute(0);
    if (Avoided.heeded === before) return true;
    if (spread > 0) heedDiscsNearRoute(spread);
    renewDetours(before);
  }
  return false;
}

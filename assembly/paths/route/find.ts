// A search and its route, round the discs that are avoided. Most are nowhere near the way, so a disc is heeded only
// once a route has run into it. A route that runs into none is the best among all of them.

import { BLUR } from "../../geometry/tolerances.ts";
import { endOf, FIRST } from "../../primitives/list.ts";
import { Avoided, heedDisc } from "../circles.ts";
import { roomBesideDisc } from "../clearance.ts";
import { renewDetours } from "../graph/detours.ts";
import { setLeg } from "../leg.ts";
import { searchForPoints } from "../search/search.ts";
import { Traveller } from "../traveller.ts";
import { drawRoute } from "./draw.ts";
import { easeRoute } from "./flank.ts";
import { Polyline } from "./polyline.ts";

/** Heeds the discs that the route comes within `spread` times their own reach of. */
function heedDiscsNearRoute(spread: f64): void {
  const points = Polyline.points;
  for (let k = FIRST; k < endOf(points) - 2; k += 2) {
    setLeg(points[k], points[k + 1], points[k + 2], points[k + 3]);
    for (let disc = Avoided.heeded; disc < Avoided.count; disc++) {
      const reach = Avoided.discs[3 * disc + 2] + Traveller.radius;
      if (roomBesideDisc(disc, Traveller.radius * (1 - 4 * BLUR)) < spread * reach) heedDisc(disc);
    }
  }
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

// A path that pays for being seen may bend where there is no corner: at a shadow's edge, or round an enemy's range.
// The search has chosen which way to pass each wall; this moves the route's points for as long as that pays.

import { lengthOf } from "../../geometry/segment.ts";
import { append, endOf, FIRST, setEnd } from "../../primitives/list.ts";
import { maxOf } from "../../primitives/math.ts";
import { mayJoin } from "../clearance.ts";
import { PathSearch } from "../search/labels.ts";
import { exposureOf } from "../sight/exposure.ts";
import { addPoint, Polyline, routeLength } from "./polyline.ts";

/** The step starts at half the route's length, and is halved this many times. */
const ROUNDS: i32 = 8;
/** A change must save this share of the cost, or rounding alone would add bends. */
const WORTHWHILE: f64 = 1e-6;

/** The points on either side of the bend in hand. */
class Flank {
  static fromX: f64 = NaN;
  static fromY: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
}

/** The cost of going by way of a point, or Infinity if that is over `limit`. */
function costVia(x: f64, y: f64, limit: f64): f64 {
  const length = lengthOf(x - Flank.fromX, y - Flank.fromY) + lengthOf(x - Flank.toX, y - Flank.toY);
  if (length > limit) return Infinity;
  const enough = (limit - length) / PathSearch.toll;
  const first = exposureOf(Flank.fromX, Flank.fromY, x, y, enough);
  return first > enough
    ? Infinity
    : length + PathSearch.toll * (first + exposureOf(x, y, Flank.toX, Flank.toY, enough - first));
}

function isOpenVia(x: f64, y: f64): bool {
  return mayJoin(Flank.fromX, Flank.fromY, x, y) && mayJoin(Flank.toX, Flank.toY, x, y);
}

/** Adds the best bend between the last point and (toX, toY): none, (x, y), or one a step from there. */
function addBend(x: f64, y: f64, toX: f64, toY: f64, step: f64, isNew: bool): void {
  const end = endOf(Polyline.points);
  Flank.fromX = Polyline.points[end - 2];
  Flank.fromY = Polyline.points[end - 1];
  Flank.toX = toX;
  Flank.toY = toY;
  let bestX = x;
  let bestY = y;
  const scale = step / maxOf(lengthOf(toX - Flank.fromX, toY - Flank.fromY), step * WORTHWHILE);
  let dx = scale * (toX - Flank.fromX);
  let dy = scale * (toY - Flank.fromY);
  let least = costVia(x, y, Infinity);
  for (let k = 0; k < 4; k++) {
    const cost = costVia(x + dx, y + dy, least);
    if (cost < least * (1 - WORTHWHILE) && isOpenVia(x + dx, y + dy)) {
      least = cost;
      bestX = x + dx;
      bestY = y + dy;
    }
    const turned = -dy;
    dy = dx;
    dx = turned;
  }
  if (isNew && bestX === x && bestY === y) return;
  const allowed = least * (1 + WORTHWHILE / 2);
  if (costVia(toX, toY, allowed) > allowed || !isOpenVia(toX, toY)) addPoint(bestX, bestY);
}

/** One pass along the route, which tries a new bend in each leg of at least a step, and moves or drops each old one. */
function ease(step: f64): void {
  const old = Polyline.points;
  const last = endOf(old) - 2;
  setEnd(Polyline.spare, FIRST);
  Polyline.points = append(Polyline.spare, old[FIRST], old[FIRST + 1]);
  Polyline.spare = old;
  for (let k = FIRST + 2; k <= last; k += 2) {
    const x = Polyline.points[endOf(Polyline.points) - 2];
    const y = Polyline.points[endOf(Polyline.points) - 1];
    if (lengthOf(old[k] - x, old[k + 1] - y) >= step)
      addBend((x + old[k]) / 2, (y + old[k + 1]) / 2, old[k], old[k + 1], step, true);
    if (k < last) addBend(old[k], old[k + 1], old[k + 2], old[k + 3], step, false);
  }
  addPoint(old[last], old[last + 1]);
}

export function easeRoute(): void {
  let step = routeLength();
  for (let round = 0; round < ROUNDS && step > 0; round++) {
    step /= 2;
    ease(step);
  }
}

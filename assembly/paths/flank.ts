// A path that pays for being seen may bend where there is no corner: at a shadow's edge, or round an enemy's range.
// The search has chosen which way to pass each wall; this moves the route's points for as long as that pays.

import { lengthOf } from "../geometry/segment.ts";
import { append, endOf, FIRST, newList, setEnd } from "../primitives/list.ts";
import { maxOf } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { mayJoin, Polyline, routeLength } from "./route.ts";
import { PathSearch } from "./search.ts";
import { exposureOf } from "./sight.ts";

/** The step starts at half the route's length, and is halved this many times. */
const ROUNDS: i32 = 8;
/** A change must save this share of the cost, or rounding alone would add bends. */
const WORTHWHILE: f64 = 1e-6;

export class Flank {
  static spare: F64 = NO_F64;
  /** The bend in hand, and the points on either side of it. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static fromX: f64 = NaN;
  static fromY: f64 = NaN;
  static toX: f64 = NaN;
  static toY: f64 = NaN;
}

export function reserveFlank(): void {
  Flank.spare = newList(64);
}

/** The cost of going by way of a point, or Infinity if that is blocked or plainly over `limit`. */
function costVia(x: f64, y: f64, limit: f64): f64 {
  const length = lengthOf(x - Flank.fromX, y - Flank.fromY) + lengthOf(x - Flank.toX, y - Flank.toY);
  if (length > limit || !mayJoin(Flank.fromX, Flank.fromY, x, y) || !mayJoin(Flank.toX, Flank.toY, x, y))
    return Infinity;
  return (
    length + PathSearch.toll * (exposureOf(Flank.fromX, Flank.fromY, x, y) + exposureOf(x, y, Flank.toX, Flank.toY))
  );
}

/** Adds the best bend between the last point and (toX, toY): none, (x, y), or one a step from there. */
function addBend(x: f64, y: f64, toX: f64, toY: f64, step: f64): void {
  const end = endOf(Polyline.points);
  Flank.fromX = Polyline.points[end - 2];
  Flank.fromY = Polyline.points[end - 1];
  Flank.toX = toX;
  Flank.toY = toY;
  Flank.x = x;
  Flank.y = y;
  const scale = step / maxOf(lengthOf(toX - Flank.fromX, toY - Flank.fromY), step * WORTHWHILE);
  let dx = scale * (toX - Flank.fromX);
  let dy = scale * (toY - Flank.fromY);
  let least = costVia(x, y, Infinity);
  for (let k = 0; k < 4; k++) {
    const cost = costVia(x + dx, y + dy, least);
    if (cost < least * (1 - WORTHWHILE)) {
      least = cost;
      Flank.x = x + dx;
      Flank.y = y + dy;
    }
    const turned = -dy;
    dy = dx;
    dx = turned;
  }
  const allowed = least * (1 + WORTHWHILE / 2);
  const straight = costVia(toX, toY, allowed);
  if (straight > allowed || straight === Infinity) Polyline.points = append(Polyline.points, Flank.x, Flank.y);
}

/** One pass along the route, which tries a new bend in each leg of at least a step, and moves or drops each old one. */
function ease(step: f64): void {
  const old = Polyline.points;
  const last = endOf(old) - 2;
  setEnd(Flank.spare, FIRST);
  Polyline.points = append(Flank.spare, old[FIRST], old[FIRST + 1]);
  Flank.spare = old;
  for (let k = FIRST + 2; k <= last; k += 2) {
    const x = Polyline.points[endOf(Polyline.points) - 2];
    const y = Polyline.points[endOf(Polyline.points) - 1];
    if (lengthOf(old[k] - x, old[k + 1] - y) >= step)
      addBend((x + old[k]) / 2, (y + old[k + 1]) / 2, old[k], old[k + 1], step);
    if (k < last) addBend(old[k], old[k + 1], old[k + 2], old[k + 3], step);
  }
  Polyline.points = append(Polyline.points, old[last], old[last + 1]);
}

export function easeRoute(): void {
  let step = routeLength();
  for (let round = 0; round < ROUNDS && step > 0; round++) {
    step /= 2;
    ease(step);
  }
}

// One step along a path: as long a one as the walls allow.
import { leanOf, lengthOf } from "../../assembly/geometry/segment.ts";
import { LEAVING, STOPS_AGENTS } from "../../assembly/world/walls/kinds.ts";
import { timeToWall } from "../../assembly/world/walls/query.ts";
import type { Point } from "../runtime/types.ts";
import { distanceTo, turnsBack } from "./follow-course.ts";

const HALVINGS = 4;

export interface Walker extends Point {
  /** A point has a little too, so that it keeps off the ends of walls. */
  readonly radius: number;
  /** How far it may go in this step. */
  readonly stride: number;
}

/** Whether the walker can move by `move`. The world is bound. */
export function canMove({ x, y, radius }: Walker, move: Point): boolean {
  return timeToWall(x, y, move.x, move.y, 1, radius - leanOf(x, y, radius), STOPS_AGENTS | LEAVING) === Infinity;
}

/** The move to a place, or if that is too far, as much of it as a stride. With `whole`, a stride that may overshoot. */
function towards(walker: Walker, x: number, y: number, whole: boolean): Point {
  const distance = lengthOf(x - walker.x, y - walker.y);
  const share = distance > walker.stride || (whole && distance > 0) ? walker.stride / distance : 1;
  return { x: share * (x - walker.x), y: share * (y - walker.y) };
}

/** Between a whole stride that is clear and a move that is not, about the last whole stride that is. */
function tightest(walker: Walker, clear: Point, blocked: Point): Point {
  for (let round = 0; round < HALVINGS; round++) {
    const middle = towards(walker, walker.x + clear.x + blocked.x, walker.y + clear.y + blocked.y, true);
    if (canMove(walker, middle)) clear = middle;
    else blocked = middle;
  }
  return clear;
}

/** Back onto a leg, half a stride further along it than the walker is. */
function rejoin(walker: Walker, points: Float64Array, leg: number): Point {
  const backX = points[leg - 2] - points[leg];
  const backY = points[leg - 1] - points[leg + 1];
  const length = lengthOf(backX, backY);
  const abreast = ((walker.x - points[leg]) * backX + (walker.y - points[leg + 1]) * backY) / length;
  const share = Math.min(Math.max((abreast - walker.stride / 2) / length || 0, 0), 1);
  return towards(walker, points[leg] + share * backX, points[leg + 1] + share * backY, false);
}

/** The place that is `length` on from the walker by way of the points from `leg`, or a sooner end or turn back. */
function placeAhead(
  { x, y }: Walker,
  points: Float64Array,
  leg: number,
  length: number,
): Point & { leg: number; stops: boolean } {
  let ahead = distanceTo(points, leg, x, y);
  for (; leg < points.length - 2 && ahead < length && !turnsBack(points, leg); leg += 2) {
    length -= ahead;
    x = points[leg];
    y = points[leg + 1];
    ahead = distanceTo(points, leg + 2, x, y);
  }
  const share = ahead > length ? length / ahead : 1;
  return { x: x + share * (points[leg] - x), y: y + share * (points[leg + 1] - y), leg, stops: share === 1 };
}

/** The move for this step, of a walker that is on or beside a leg. */
export function strideAlong(walker: Walker, points: Float64Array, leg: number): Point {
  const ahead = placeAhead(walker, points, leg, walker.stride);
  const straight = towards(walker, ahead.x, ahead.y, !ahead.stops);
  if (canMove(walker, straight)) return straight;
  const onto = towards(walker, ahead.x, ahead.y, false);
  if (canMove(walker, onto)) return onto;

  // That would cut a corner. It heads for the furthest point that it can, and runs on past it where that gains ground.
  const later = placeAhead(walker, points, leg, 3 * walker.stride);
  const leftAfter = (move: Point): number => lengthOf(later.x - walker.x - move.x, later.y - walker.y - move.y);
  for (let corner = ahead.stops ? ahead.leg : ahead.leg - 2; corner >= leg; corner -= 2) {
    if (distanceTo(points, corner, walker.x, walker.y) <= leanOf(walker.x, walker.y, walker.radius)) break;
    const short = towards(walker, points[corner], points[corner + 1], false);
    const whole = towards(walker, points[corner], points[corner + 1], true);
    const long = canMove(walker, whole) ? tightest(walker, whole, straight) : short;
    if (leftAfter(long) < leftAfter(short)) return long;
    if (canMove(walker, short)) return short;
  }
  const back = rejoin(walker, points, leg);
  const whole = towards(walker, walker.x + back.x, walker.y + back.y, true);
  return !ahead.stops && canMove(walker, whole) ? tightest(walker, whole, straight) : back;
}

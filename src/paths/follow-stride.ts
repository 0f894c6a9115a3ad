// One step along a path: as long a one as the walls allow.
import { leanOf, lengthOf } from "../../assembly/geometry/segment.ts";
import { LEAVING, STOPS_AGENTS } from "../../assembly/world/walls/kinds.ts";
import { timeToWall } from "../../assembly/world/walls/query.ts";
import type { Point } from "../runtime/types.ts";
import { distanceTo, turnsBack } from "./follow-course.ts";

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

/** Back onto a leg, half a stride further along it than the walker is. */
function rejoin(walker: Walker, points: Float64Array, leg: number): Point {
  const backX = points[leg - 2] - points[leg];
  const backY = points[leg - 1] - points[leg + 1];
  const length = lengthOf(backX, backY);
  const abreast = ((walker.x - points[leg]) * backX + (walker.y - points[leg + 1]) * backY) / length;
  const share = Math.min(Math.max((abreast - walker.stride / 2) / length || 0, 0), 1);
  return towards(walker, points[leg] + share * backX, points[leg + 1] + share * backY, false);
}

/** The move for this step, of a walker that is on or beside a leg. */
export function strideAlong(walker: Walker, points: Float64Array, leg: number): Point {
  const last = points.length - 2;
  let { x, y, stride: left } = walker;
  let at = leg;
  let ahead = distanceTo(points, at, x, y);
  for (; at < last && ahead < left && !turnsBack(points, at); at += 2) {
    left -= ahead;
    x = points[at];
    y = points[at + 1];
    ahead = distanceTo(points, at + 2, x, y);
  }
  const share = ahead > left ? left / ahead : 1;
  const straight = towards(walker, x + share * (points[at] - x), y + share * (points[at + 1] - y), share < 1);
  if (canMove(walker, straight)) return straight;

  // That would cut a corner. It heads for the furthest point that it can, and runs on past it where that gains ground.
  for (let corner = share < 1 ? at - 2 : at; corner >= leg; corner -= 2) {
    if (distanceTo(points, corner, walker.x, walker.y) <= leanOf(walker.x, walker.y, walker.radius)) break;
    const whole = towards(walker, points[corner], points[corner + 1], true);
    const beyond = distanceTo(points, at, walker.x + whole.x, walker.y + whole.y);
    if (beyond < distanceTo(points, at, points[corner], points[corner + 1]) && canMove(walker, whole)) return whole;
    const short = towards(walker, points[corner], points[corner + 1], false);
    if (canMove(walker, short)) return short;
  }
  return rejoin(walker, points, leg);
}

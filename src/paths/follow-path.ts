import { lengthOf } from "../../assembly/geometry/segment.ts";
import { BLUR } from "../../assembly/geometry/tolerances.ts";
import { STOPS_AGENTS } from "../../assembly/world/walls/kinds.ts";
import { castDisc } from "../../assembly/world/walls/query.ts";
import { readRow } from "../runtime/input/table.ts";
import { checkNumber, checkOptions, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import { bindWorld, DIRECT } from "../world/walls/bind.ts";
import type { World } from "../world/world.ts";
import { findPath } from "./find-path.ts";
import {
  distanceTo,
  legSince,
  lengthFrom,
  nearestLeg,
  offsetFrom,
  turnsBack,
  withoutRepeats,
} from "./follow-course.ts";
import { canMove, strideAlong, type Walker } from "./follow-stride.ts";
import { checkPoints, WALKER } from "./input.ts";
import type { FollowOptions, Path, Steering } from "./types.ts";

/** A way back to the path that is longer than this many times the straight line is not worth taking. */
const LONGEST_WAY_BACK = 2;
/** How wide of a wall's end a point steers, as a share of one step's run. */
const BERTH = 1 / 64;
/** It slows in proportion to what is left, from this many seconds away, down to a share of top speed that gets it there. */
const EASING = 0.1;
const SLOWEST = 1 / 32;
/** A paused game gets the steering that it would go on with. */
const PAUSED_STEP = 1 / 60;

/** Whether a point can get from (x, y) to the point at `at`, or to within `short` of it. */
function isOpen(points: Float64Array, at: number, x: number, y: number, short: number): boolean {
  const range = distanceTo(points, at, x, y) - short;
  return range <= 0 || castDisc(x, y, points[at] - x, points[at + 1] - y, range, 0, STOPS_AGENTS) === Infinity;
}

/**
 * A point's path bends exactly on the ends of walls, where `dodge` would stop it and rounding would pick its side. This
 * moves each bend off by `berth`: outwards, or inwards where a path that keeps out of sight has its wall on the outside.
 */
function withBerth(points: Float64Array, berth: number): Float64Array {
  if (berth === 0) return points;
  const wide = points.slice();
  // From the goal back: both sides of a wall lead to its far end, but only one to the bend that has been moved off that.
  for (let at = points.length - 4; at > 0; at -= 2) {
    const [x, y] = [points[at], points[at + 1]];
    const [before, after] = [distanceTo(points, at - 2, x, y), distanceTo(points, at + 2, x, y)];
    const outX = (x - points[at - 2]) / before + (x - points[at + 2]) / after;
    const outY = (y - points[at - 1]) / before + (y - points[at + 3]) / after;
    const scale = berth / lengthOf(outX, outY);
    if (!(scale < Infinity)) continue;
    const isFree = (side: number): boolean =>
      [at, at - 2, at + 2].every((to) => isOpen(wide, to, x + side * outX, y + side * outY, berth / 16));
    const side = isFree(scale) || !isFree(-scale) ? scale : -scale;
    if (isOpen(points, at, x + side * outX, y + side * outY, berth / 16))
      wide.set([x + side * outX, y + side * outY], at);
  }
  return wide;
}

/**
 * The velocity that takes an agent along a path at top speed, in whole steps round its corners, and eases it to a stop
 * at the end; ready for `dodge`. It keeps no state: call it each frame from wherever the agent now is. An agent that
 * has been pushed off the path is led back round any walls in the way, or straight on to the goal where the way back
 * is long, at the cost of a search or two. Where a door may have shut across the path, ask {@link pathIsClear}.
 */
export function followPath(
  arena: World,
  agent: Point & { maxSpeed: number; radius?: number | undefined },
  path: Path,
  options?: FollowOptions,
): Steering {
  const state = stateOf(arena);
  const [x, y, radius, maxSpeed] = readRow("agent", WALKER, agent);
  const given = checkOptions("options", options, ["step", "remaining"]);
  const step = checkNumber("options.step", given.step, NOT_NEGATIVE, state.step) || PAUSED_STEP;
  const before = checkNumber("options.remaining", given.remaining, NOT_NEGATIVE_OR_INFINITE, Infinity);
  const checked = withoutRepeats(checkPoints(path));

  const stride = maxSpeed * step;
  const berth = radius < BERTH * stride ? BERTH * stride : 0;
  const walker: Walker = { x, y, radius: radius || berth / 4, stride };
  bindWorld(DIRECT, state.walls.arrays);
  let points = withBerth(checked, berth);
  let leg = before < Infinity ? legSince(points, before, x, y) : nearestLeg(points, x, y);
  let beyond = 0;

  // The path keeps a radius from every wall, so none can come between it and an agent nearer than that.
  if (offsetFrom(points, leg, x, y) > radius && !canMove(walker, { x: points[leg] - x, y: points[leg + 1] - y })) {
    const wayTo = (at: number): Path | null => findPath(arena, { x, y, radius }, { x: points[at], y: points[at + 1] });
    let way = wayTo(leg);
    if (way && way.length <= LONGEST_WAY_BACK * distanceTo(points, leg, x, y)) beyond = lengthFrom(points, leg);
    else way = wayTo(points.length - 2);
    if (!way) return { preferredVx: 0, preferredVy: 0, remaining: Infinity };
    bindWorld(DIRECT, state.walls.arrays);
    points = withBerth(way.points, berth);
    leg = 2;
  }

  // A stride ends on a turn back, and a body that is jostled or slow to stop only comes near it.
  const rounding = BLUR * (Math.abs(x) + Math.abs(y) + stride);
  const near = Math.min(stride, radius + berth) / 2 + rounding;
  while (leg < points.length - 2 && distanceTo(points, leg, x, y) <= (turnsBack(points, leg) ? near : rounding))
    leg += 2;
  const remaining = distanceTo(points, leg, x, y) + lengthFrom(points, leg) + beyond;
  const speed = Math.min(maxSpeed, Math.max(remaining / EASING, SLOWEST * maxSpeed));
  const move = strideAlong({ ...walker, stride: speed * step }, points, leg);
  return { preferredVx: move.x / step, preferredVy: move.y / step, remaining };
}

import { inSight } from "../../assembly/world/walls/query.ts";
import { readRow } from "../runtime/input/table.ts";
import {
  checkArrayLike,
  checkNumber,
  checkObject,
  checkOptions,
  FINITE,
  inRange,
  POSITIVE,
  refusal,
} from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { stateOf, type WorldState } from "../world/state.ts";
import { bindWorld, DIRECT } from "../world/walls/bind.ts";
import type { World } from "../world/world.ts";
import { findPath } from "./find-path.ts";
import { WALKER } from "./input.ts";
import type { FollowOptions, Path, Steering } from "./types.ts";

/** A way back to the path that is longer than this many times the straight line is not worth taking. */
const LONGEST_WAY_BACK = 2;
/** How wide of a wall's end a point steers, as a share of one step's run. */
const BERTH = 1 / 256;

function checkPoints(path: Path): Float64Array {
  checkObject("path", path);
  const { points } = path;
  checkArrayLike("path.points", points);
  if (points.length < 4 || points.length % 2 !== 0) {
    throw new RangeError(`path.points must be two or more x, y pairs, not ${points.length} numbers`);
  }
  for (let k = 0; k < points.length; k++) {
    if (!inRange(points[k], FINITE)) throw refusal(`path.points[${k}]`, points[k], FINITE);
  }
  return points;
}

function distanceTo(points: Float64Array, at: number, x: number, y: number): number {
  return Math.sqrt((points[at] - x) * (points[at] - x) + (points[at + 1] - y) * (points[at + 1] - y));
}

/** Squared distance from the leg that ends at `at`. */
function offsetFrom(points: Float64Array, at: number, x: number, y: number): number {
  const legX = points[at - 2] - points[at];
  const legY = points[at - 1] - points[at + 1];
  const dx = x - points[at];
  const dy = y - points[at + 1];
  const back = Math.min(Math.max((dx * legX + dy * legY) / (legX * legX + legY * legY) || 0, 0), 1);
  return (dx - back * legX) * (dx - back * legX) + (dy - back * legY) * (dy - back * legY);
}

/** Where the nearest leg ends. Past a corner its two legs are equally near, but for rounding, and the later one wins. */
function nearestLeg(points: Float64Array, x: number, y: number): number {
  let nearest = 2;
  let least = Infinity;
  for (let at = 2; at < points.length; at += 2) {
    const offset = offsetFrom(points, at, x, y);
    if (offset > least * (1 + 1e-6)) continue;
    nearest = at;
    least = offset;
  }
  return nearest;
}

function lengthFrom(points: Float64Array, at: number): number {
  let length = 0;
  for (let k = at + 2; k < points.length; k += 2) length += distanceTo(points, k, points[k - 2], points[k - 1]);
  return length;
}

/** The first point from `at` on that is further than `near`, else the last. */
function nextCorner(points: Float64Array, at: number, x: number, y: number, near: number): number {
  while (at < points.length - 2 && distanceTo(points, at, x, y) <= near) at += 2;
  return at;
}

/**
 * A point's path bends exactly on the ends of walls, where `dodge` would stop it and rounding would pick its side. This
 * moves each bend outwards by `berth`, unless another wall is in the way.
 */
function withBerth({ walls }: WorldState, points: Float64Array, berth: number): Float64Array {
  if (berth === 0) return points;
  const wide = Float64Array.from(points);
  bindWorld(DIRECT, walls.arrays);
  for (let at = 2; at < points.length - 2; at += 2) {
    const [x, y] = [points[at], points[at + 1]];
    const [before, after] = [distanceTo(points, at - 2, x, y), distanceTo(points, at + 2, x, y)];
    const outX = (x - points[at - 2]) / before + (x - points[at + 2]) / after;
    const outY = (y - points[at - 1]) / before + (y - points[at + 3]) / after;
    const scale = berth / Math.sqrt(outX * outX + outY * outY);
    if (!(scale < Infinity)) continue;
    const bend = { x: x + scale * outX, y: y + scale * outY };
    if (inSight(bend.x, bend.y, x, y, berth / 16)) wide.set([bend.x, bend.y], at);
  }
  return wide;
}

/**
 * The velocity that takes an agent along a path at top speed and stops it at the end, ready for `dodge`. It keeps no
 * state: call it each frame from wherever the agent now is. An agent that has been pushed off the path is led back
 * round any walls in the way, or straight on to the goal where the way back is long; each call made more than its
 * radius off the path costs a search or two. It does not notice a door that shuts across the path: find a new path then.
 */
export function followPath(
  arena: World,
  agent: Point & { maxSpeed: number; radius?: number | undefined },
  path: Path,
  options?: FollowOptions,
): Steering {
  const state = stateOf(arena);
  const [x, y, radius, maxSpeed] = readRow("agent", WALKER, agent);
  const step = checkNumber("options.step", checkOptions("options", options, ["step"]).step, POSITIVE, 1 / 60);
  const berth = radius > 0 ? 0 : BERTH * maxSpeed * step;
  // Corners this near count as passed, so that an arc's many points do not slow the agent; nor does rounding stop it.
  const near = Math.min(maxSpeed * step, (radius + berth) / 2) + 1e-12 * (Math.abs(x) + Math.abs(y) + maxSpeed * step);
  let points = withBerth(state, checkPoints(path), berth);
  const leg = nearestLeg(points, x, y);
  let at = nextCorner(points, leg, x, y, near);
  let beyond = 0;
  // The path keeps a radius from every wall, so none can come between it and an agent nearer than that.
  if (offsetFrom(points, leg, x, y) > radius * radius) {
    const wayTo = (k: number): Path | null => findPath(arena, { x, y, radius }, { x: points[k], y: points[k + 1] });
    let way = wayTo(at);
    if (way && way.length <= LONGEST_WAY_BACK * distanceTo(points, at, x, y)) beyond = lengthFrom(points, at);
    else way = wayTo(points.length - 2);
    if (!way) return { preferredVx: 0, preferredVy: 0, remaining: Infinity };
    points = withBerth(state, way.points, berth);
    at = nextCorner(points, 2, x, y, near);
  }
  const distance = distanceTo(points, at, x, y);
  const rate = distance > 0 ? Math.min(maxSpeed / distance, 1 / step) : 0;
  const remaining = distance + lengthFrom(points, at) + beyond;
  return { preferredVx: rate * (points[at] - x), preferredVy: rate * (points[at + 1] - y), remaining };
}

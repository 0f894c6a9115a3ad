// The probe against one wall. These tests alone decide an answer; the index only spares them work.
import { rayToSegment } from "../../geometry/segment.ts";
import { ROUNDING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { LEAVING, LISTED } from "./kinds.ts";
import { Hit, Probe, Walls } from "./state.ts";
import { leavesWall } from "./touch.ts";

function isLeft(wall: i32): bool {
  return leavesWall(wall, Probe.x, Probe.y, Probe.dx, Probe.dy, Probe.radius);
}

// @inline
export function offer(wall: i32, time: f64): void {
  if (!(time >= 0)) return;
  if (time > Probe.limit) return;
  if (time === Probe.limit) {
    if (Hit.wall >= 0 && Hit.wall < wall) return;
  }
  if ((Walls.stops[wall] & Probe.kinds) === 0) return;
  if ((Probe.kinds & LEAVING) !== 0 && isLeft(wall)) return;
  Probe.limit = time;
  Hit.wall = wall;
}

export function meetRay(wall: i32): void {
  offer(wall, rayToSegment(Walls.segments, 4 * wall, Probe.x, Probe.y, Probe.dx, Probe.dy));
}

// @inline
function apart(a: f64, b: f64, step: f64, half: f64): bool {
  return minOf(a, b) > maxOf(0, step) + half || maxOf(a, b) < minOf(0, step) - half;
}

/** Whether the probe's track, or a wall's own line, parts the wall from the swept box. Their boxes are known to meet. */
function passesBy(wall: i32): bool {
  const segments = Walls.segments;
  const dx = Probe.dx;
  const dy = Probe.dy;
  const ax = segments[4 * wall] - Probe.x;
  const ay = segments[4 * wall + 1] - Probe.y;
  const ex = segments[4 * wall + 2] - segments[4 * wall];
  const ey = segments[4 * wall + 3] - segments[4 * wall + 1];
  const halfX = Probe.halfWidth + ROUNDING * (Math.abs(ax) + Math.abs(ex));
  const halfY = Probe.halfHeight + ROUNDING * (Math.abs(ay) + Math.abs(ey));
  const closing = dx * ey - dy * ex;
  const side = dx * ay - dy * ax;
  const offset = ax * ey - ay * ex;
  return (
    apart(side, side + closing, 0, halfX * Math.abs(dy) + halfY * Math.abs(dx)) ||
    apart(offset, offset, closing, halfX * Math.abs(ey) + halfY * Math.abs(ex))
  );
}

/** Lists a wall that the probe's box touches as it sweeps. It is marked meanwhile, so that it is listed once. */
// @inline
export function collect(wall: i32): void {
  const stops = Walls.stops[wall];
  if ((stops & Probe.kinds) === 0 || stops >= LISTED) return;
  const segments = Walls.segments;
  if (apart(segments[4 * wall] - Probe.x, segments[4 * wall + 2] - Probe.x, Probe.dx, Probe.halfWidth)) return;
  if (apart(segments[4 * wall + 1] - Probe.y, segments[4 * wall + 3] - Probe.y, Probe.dy, Probe.halfHeight)) return;
  if (passesBy(wall)) return;
  Walls.stops[wall] = stops | LISTED;
  Probe.found[Probe.foundCount++] = wall;
}

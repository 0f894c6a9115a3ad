// The probe against one wall. These tests alone decide an answer; the index only spares them work.
import { firstContact } from "../../geometry/contact.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { Hit, Probe, Walls } from "./state.ts";

/** Below this slope between ray and wall, their crossing is ill-conditioned. */
export const GRAZING: f64 = 0.015625;
/** Above all kinds. */
export const LISTED: i32 = 128;

// @inline
function offer(wall: i32, time: f64): void {
  if (!(time >= 0)) return;
  if (time > Probe.limit) return;
  if (time === Probe.limit) {
    if (Hit.wall >= 0 && Hit.wall < wall) return;
  }
  if ((Walls.stops[wall] & Probe.kinds) === 0) return;
  Probe.limit = time;
  Hit.wall = wall;
}

/**
 * A ray crosses a wall unless both ends lie on one side of it. An end's side comes out the same for every wall that
 * shares that end, so no ray can pass between them.
 */
export function meetRay(wall: i32): void {
  const segments = Walls.segments;
  const dx = Probe.dx;
  const dy = Probe.dy;
  const ax = segments[4 * wall] - Probe.x;
  const ay = segments[4 * wall + 1] - Probe.y;
  const bx = segments[4 * wall + 2] - Probe.x;
  const by = segments[4 * wall + 3] - Probe.y;
  const sideA = dx * ay - dy * ax;
  const sideB = dx * by - dy * bx;
  const straddle = sideA * sideB;
  if (straddle > 0) return;
  const ex = segments[4 * wall + 2] - segments[4 * wall];
  const ey = segments[4 * wall + 3] - segments[4 * wall + 1];
  const closing = dx * ey - dy * ex;
  let time = (ax * ey - ay * ex) / closing;
  if (straddle === 0 || Math.abs(closing) <= GRAZING * Math.abs(dx * ex + dy * ey)) {
    // The product may have underflowed.
    if (minOf(sideA, sideB) > 0 || maxOf(sideA, sideB) < 0) return;
    const timeA = (ax * dx + ay * dy) / (dx * dx + dy * dy);
    const timeB = (bx * dx + by * dy) / (dx * dx + dy * dy);
    // End on, the ray meets the wall's first point ahead.
    if (sideA === sideB || closing === 0) time = 0;
    else if (sideA === 0 || sideB === 0) time = sideA === 0 ? timeA : timeB;
    time = minOf(maxOf(time, minOf(timeA, timeB)), maxOf(timeA, timeB));
  }
  // Adding 0 turns -0 into 0.
  offer(wall, time + 0);
}

/** A disc meets a wall at an end or on its face. */
export function meetDisc(wall: i32): void {
  // One too small to tell from rounding must still not pass through.
  meetRay(wall);
  const radius = Probe.radius;
  if (radius === 0) return;
  const segments = Walls.segments;
  const dx = Probe.dx;
  const dy = Probe.dy;
  let time: f64 = Infinity;
  for (let end = 4 * wall; end < 4 * wall + 4; end += 2) {
    time = minOf(time, firstContact(Probe.x - segments[end], Probe.y - segments[end + 1], dx, dy, radius, 0, time));
  }
  const x = Probe.x - segments[4 * wall];
  const y = Probe.y - segments[4 * wall + 1];
  const ex = segments[4 * wall + 2] - segments[4 * wall];
  const ey = segments[4 * wall + 3] - segments[4 * wall + 1];
  const lengthSquared = ex * ex + ey * ey;
  const offset = x * ey - y * ex;
  const gap = Math.abs(offset) - radius * Math.sqrt(lengthSquared);
  const closing = offset < 0 ? dx * ey - dy * ex : dy * ex - dx * ey;
  if (gap <= 0 || closing > 0) {
    const onFace = gap <= 0 ? 0 : gap / closing;
    const along = (x + dx * onFace) * ex + (y + dy * onFace) * ey;
    if (along > 0 && along < lengthSquared) time = minOf(time, onFace);
  }
  if (time < Infinity) offer(wall, time);
}

// @inline
function apart(a: f64, b: f64, step: f64, half: f64): bool {
  return minOf(a, b) > maxOf(0, step) + half || maxOf(a, b) < minOf(0, step) - half;
}

/** Lists a wall whose box meets the probe's. It is marked meanwhile, so that it is listed once. */
// @inline
export function collect(wall: i32): void {
  const stops = Walls.stops[wall];
  if ((stops & Probe.kinds) === 0 || stops >= LISTED) return;
  const segments = Walls.segments;
  if (apart(segments[4 * wall] - Probe.x, segments[4 * wall + 2] - Probe.x, Probe.dx, Probe.halfWidth)) return;
  if (apart(segments[4 * wall + 1] - Probe.y, segments[4 * wall + 3] - Probe.y, Probe.dy, Probe.halfHeight)) return;
  Walls.stops[wall] = stops | LISTED;
  Probe.found[Probe.foundCount++] = wall;
}

// Four threats at a time, in f32, for the largest and fastest agent of the group. Lengths are measured from the
// group's corner in units of its size, and times in horizons. Each test is worded so that a NaN keeps the threat.

import { add, clamp, cross, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import { highs, lows } from "../primitives/f64x2.simd.ts";
import { allocF32, type F32, type F64, type I32, NO_F32, NO_I32 } from "../primitives/memory.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Extent } from "../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, VX, X } from "../world/records.ts";
import { Rules } from "./rules.ts";
import { Self } from "./state.ts";

export const GROUP_SIZE: i32 = 10;

const TOLERANCE: f32 = 4e-6;

// A block holds four threats, a vector for each field.
const XS: i32 = 0;
const YS: i32 = 4;
const VXS: i32 = 8;
const VYS: i32 = 12;
const FROMS: i32 = 16;
const TOS: i32 = 20;
const TOUCHES: i32 = 24;
/** Covers the rounding of a product of two of the fields. */
const SLACKS: i32 = 28;
/** The touching distance times itself, the threat's speed and the group's top speed, each plus the slack. */
const ALLOWED: i32 = 32;
const WIDTHS: i32 = 36;
const GIVES: i32 = 40;
const BLOCK_SIZE: i32 = 44;

// What `listKept` lists.
const REACHABLE: i32 = 0;
const IN_WAY_OF_WISH: i32 = 1;
const IN_WAY_OF_DASH: i32 = 2;

class Suspects {
  static blocks: F32 = NO_F32;
  static count: i32 = 0;
  /** Their movers are `list[from..)`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
  static perLength: f64 = NaN;
  static perSpeed: f64 = NaN;
}

/** A pair of fields of two movers, less `origin`: the first field of both, then the second of both. */
// @inline
function narrow(movers: F64, a: i32, b: i32, field: i32, origin: v128): v128 {
  const first = movers.vector(a, field);
  const second = movers.vector(b, field);
  return v128.shuffle<f32>(
    f32x4.demote_f64x2_zero(field === X ? f64x2.sub(first, origin) : first),
    f32x4.demote_f64x2_zero(field === X ? f64x2.sub(second, origin) : second),
    0,
    4,
    1,
    5,
  );
}

/** A scale that f32 cannot hold well turns every number into NaN, so that nothing is filtered out. */
// @inline
function scaleBy(factor: f64): v128 {
  return splat(factor > 1e-25 && factor < 1e25 ? f32(factor) : NaN);
}

export function loadGroup(list: I32, from: i32, to: i32): void {
  const blocks = allocF32(BLOCK_SIZE * ((to - from + 3) >> 2));
  const movers = Movers.records;
  const size = Extent.maxX - Extent.minX + (Extent.maxY - Extent.minY) + Extent.radius + Extent.speed * Rules.horizon;
  Suspects.blocks = blocks;
  Suspects.count = to - from;
  Suspects.list = list;
  Suspects.from = from;
  Suspects.perLength = 1 / size;
  Suspects.perSpeed = Rules.horizon / size;
  if (from === to) return;
  const perLength = scaleBy(Suspects.perLength);
  const perSpeed = scaleBy(Suspects.perSpeed);
  const perTime = scaleBy(1 / Rules.horizon);
  const radius = splat(f32(Extent.radius * Suspects.perLength));
  const topSpeed = speeds(Extent.speed);
  const corner = f64x2(Extent.minX, Extent.minY);
  let k = from;
  let at = 0;
  do {
    const a = MOVER_SIZE * list[k];
    const b = MOVER_SIZE * list[min(k + 1, to - 1)];
    const c = MOVER_SIZE * list[min(k + 2, to - 1)];
    const d = MOVER_SIZE * list[min(k + 3, to - 1)];
    const places = narrow(movers, a, b, X, corner);
    const morePlaces = narrow(movers, c, d, X, corner);
    const x = mul(lows(places, morePlaces), perLength);
    const y = mul(highs(places, morePlaces), perLength);
    const velocities = narrow(movers, a, b, VX, corner);
    const moreVelocities = narrow(movers, c, d, VX, corner);
    const vx = mul(lows(velocities, moreVelocities), perSpeed);
    const vy = mul(highs(velocities, moreVelocities), perSpeed);
    const radii = lows(narrow(movers, a, b, RADIUS, corner), narrow(movers, c, d, RADIUS, corner));
    const touch = add(mul(radii, perLength), radius);
    const lives = narrow(movers, a, b, FROM, corner);
    const moreLives = narrow(movers, c, d, FROM, corner);
    const speed = f32x4.sqrt(dot(vx, vy, vx, vy));
    const scale = add(add(add(f32x4.abs(x), f32x4.abs(y)), add(touch, splat(1))), speed);
    const slack = mul(splat(TOLERANCE), mul(scale, scale));
    blocks.putVector(at, x, XS);
    blocks.putVector(at, y, YS);
    blocks.putVector(at, vx, VXS);
    blocks.putVector(at, vy, VYS);
    blocks.putVector(at, mul(lows(lives, moreLives), perTime), FROMS);
    blocks.putVector(at, mul(highs(lives, moreLives), perTime), TOS);
    blocks.putVector(at, touch, TOUCHES);
    blocks.putVector(at, slack, SLACKS);
    blocks.putVector(at, add(mul(touch, touch), slack), ALLOWED);
    blocks.putVector(at, add(mul(touch, speed), slack), WIDTHS);
    blocks.putVector(at, add(mul(touch, topSpeed), slack), GIVES);
    k += 4;
    at += BLOCK_SIZE;
  } while (k < to);
}

// @inline
function lengths(length: f64): v128 {
  return splat(f32(length * Suspects.perLength));
}

// @inline
function speeds(speed: f64): v128 {
  return splat(f32(speed * Suspects.perSpeed));
}

// Each of these gives a mask of the threats at `at` that are surely so. They lie (x, y) from the agent.

/** Clear of a run that is held for the whole horizon. */
// @inline
function missRun(blocks: F32, at: i32, x: v128, y: v128, runX: v128, runY: v128): v128 {
  const vx = sub(runX, blocks.vector(at, VXS));
  const vy = sub(runY, blocks.vector(at, VYS));
  const time = clamp(div(dot(x, y, vx, vy), dot(vx, vy, vx, vy)), blocks.vector(at, FROMS), blocks.vector(at, TOS));
  const nearX = sub(x, mul(vx, time));
  const nearY = sub(y, mul(vy, time));
  return f32x4.gt(dot(nearX, nearY, nearX, nearY), blocks.vector(at, ALLOWED));
}

/** Clear of a run, wherever it stops. `listInWayOfWish` in the twin explains it. */
// @inline
function missStops(blocks: F32, at: i32, x: v128, y: v128, runX: v128, runY: v128): v128 {
  const vx = blocks.vector(at, VXS);
  const vy = blocks.vector(at, VYS);
  const sweep = cross(vx, vy, runX, runY);
  const sign = v128.and(sweep, splat(-0.0));
  const crossing = v128.xor(cross(runX, runY, x, y), sign);
  const arrival = v128.xor(cross(vx, vy, x, y), sign);
  const width = blocks.vector(at, WIDTHS);
  const give = blocks.vector(at, GIVES);
  const behind = f32x4.lt(add(arrival, width), splat(0));
  const spent = f32x4.gt(sub(crossing, give), mul(v128.xor(sweep, sign), blocks.vector(at, TOS)));
  const gone = f32x4.gt(sub(arrival, width), add(crossing, give));
  return v128.or(behind, v128.or(spent, gone));
}

/** Out of the reach of an agent of this top speed. */
// @inline
function missReach(blocks: F32, at: i32, x: v128, y: v128, speed: v128): v128 {
  const vx = blocks.vector(at, VXS);
  const vy = blocks.vector(at, VYS);
  const touch = blocks.vector(at, TOUCHES);
  const end = blocks.vector(at, TOS);
  const gain = sub(mul(speed, speed), dot(vx, vy, vx, vy));
  // One that is slower than the agent is most within reach at its end.
  const earliest = f32x4.pmax(blocks.vector(at, FROMS), v128.and(end, f32x4.ge(gain, splat(0))));
  const time = clamp(div(sub(dot(x, y, vx, vy), mul(touch, speed)), gain), earliest, end);
  const nearX = add(x, mul(vx, time));
  const nearY = add(y, mul(vy, time));
  const reach = add(touch, mul(speed, time));
  return f32x4.gt(dot(nearX, nearY, nearX, nearY), add(mul(reach, reach), blocks.vector(at, SLACKS)));
}

export function surelyClear(): bool {
  const blocks = Suspects.blocks;
  const end = BLOCK_SIZE * ((Suspects.count + 3) >> 2);
  if (end === 0) return true;
  const selfX = lengths(Self.x - Extent.minX);
  const selfY = lengths(Self.y - Extent.minY);
  const wishX = speeds(Self.wishX);
  const wishY = speeds(Self.wishY);
  let at = 0;
  do {
    const x = sub(blocks.vector(at, XS), selfX);
    const y = sub(blocks.vector(at, YS), selfY);
    if (i32x4.bitmask(missRun(blocks, at, x, y, wishX, wishY)) !== 15) return false;
    at += BLOCK_SIZE;
  } while (at < end);
  return true;
}

/** A bit for each of `length` threats from `first` on, set if `listKept` may drop it. */
// @inline
function markHarmless(first: i32, length: i32, kept: i32): u64 {
  const blocks = Suspects.blocks;
  const selfX = lengths(Self.x - Extent.minX);
  const selfY = lengths(Self.y - Extent.minY);
  const wishX = speeds(Self.wishX);
  const wishY = speeds(Self.wishY);
  const runX = kept === IN_WAY_OF_DASH ? speeds(Self.vx) : wishX;
  const runY = kept === IN_WAY_OF_DASH ? speeds(Self.vy) : wishY;
  const speed = speeds(Self.speed);
  const begin = BLOCK_SIZE * (first >> 2);
  let at = BLOCK_SIZE * ((first + length + 3) >> 2);
  let marks: u64 = 0;
  do {
    at -= BLOCK_SIZE;
    const x = sub(blocks.vector(at, XS), selfX);
    const y = sub(blocks.vector(at, YS), selfY);
    let harmless = kept === REACHABLE ? missReach(blocks, at, x, y, speed) : missStops(blocks, at, x, y, runX, runY);
    if (kept === IN_WAY_OF_DASH) harmless = v128.and(harmless, missRun(blocks, at, x, y, wishX, wishY));
    marks = (marks << 4) | u64(u32(i32x4.bitmask(harmless)));
  } while (at > begin);
  return marks;
}

// @inline
function listKept(into: I32, kept: i32): i32 {
  const list = Suspects.list;
  let count = 0;
  for (let first = 0; first < Suspects.count; first += 64) {
    const length = min(64, Suspects.count - first);
    const from = Suspects.from + first;
    for (let bits = ~markHarmless(first, length, kept) & (u64(-1) >> (64 - length)); bits !== 0; bits &= bits - 1) {
      into[count++] = list[from + i32(ctz(bits))];
    }
  }
  return count;
}

export function listInWayOfWish(into: I32): i32 {
  return listKept(into, IN_WAY_OF_WISH);
}

export function listInWayOfDash(into: I32): i32 {
  return listKept(into, IN_WAY_OF_DASH);
}

export function listReachable(into: I32): i32 {
  return listKept(into, REACHABLE);
}

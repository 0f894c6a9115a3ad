// Four threats at a time, in f32, for the largest and fastest agent of the group. Lengths are measured from the
// group's corner in units of its size, and times in horizons. Each test is worded so that a NaN keeps the threat.

import { add, clamp, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import { highs, lows } from "../primitives/f64x2.simd.ts";
import { allocF32, type F32, type F64, type I32, NO_F32, NO_I32 } from "../primitives/memory.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Extent } from "../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, VX, X } from "../world/records.ts";
import { Rules } from "./rules.ts";
import { Self, Trial } from "./state.ts";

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
const SLACKS: i32 = 28;
/** The square of the touching distance, plus the slack. */
const ALLOWED: i32 = 32;
/** It is most within an agent's reach at `(offset · velocity - LEAD) * PER_GAIN`, but no sooner than `EARLIEST`. */
const LEADS: i32 = 36;
const PER_GAINS: i32 = 40;
const EARLIESTS: i32 = 44;
const BLOCK_SIZE: i32 = 48;

class Suspects {
  static blocks: F32 = NO_F32;
  static count: i32 = 0;
  /** Their movers are `list[from..)`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
  static fetched: f64 = NaN;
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
  const speed = splat(f32(Extent.speed * Suspects.perSpeed));
  const corner = f64x2(Extent.minX, Extent.minY);
  // Reading one word of each first lets the processor fetch many movers at once.
  let fetched: f64 = 0;
  for (let k = from; k < to; k++) fetched += movers[MOVER_SIZE * list[k]];
  Suspects.fetched = fetched;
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
    const start = mul(lows(lives, moreLives), perTime);
    const end = mul(highs(lives, moreLives), perTime);
    const scale = add(add(add(f32x4.abs(x), f32x4.abs(y)), add(f32x4.abs(vx), f32x4.abs(vy))), add(touch, splat(1)));
    const slack = mul(splat(TOLERANCE), mul(scale, scale));
    const gain = sub(mul(speed, speed), dot(vx, vy, vx, vy));
    blocks.putVector(at, x, XS);
    blocks.putVector(at, y, YS);
    blocks.putVector(at, vx, VXS);
    blocks.putVector(at, vy, VYS);
    blocks.putVector(at, start, FROMS);
    blocks.putVector(at, end, TOS);
    blocks.putVector(at, touch, TOUCHES);
    blocks.putVector(at, slack, SLACKS);
    blocks.putVector(at, add(mul(touch, touch), slack), ALLOWED);
    blocks.putVector(at, mul(touch, speed), LEADS);
    blocks.putVector(at, div(splat(1), gain), PER_GAINS);
    // One that is slower than the agent is most within reach at its end.
    blocks.putVector(at, f32x4.pmax(start, v128.and(end, f32x4.ge(gain, splat(0)))), EARLIESTS);
    k += 4;
    at += BLOCK_SIZE;
  } while (k < to);
}

/** The squared length of (x, y) + (vx, vy) * time. */
// @inline
function distance2At(x: v128, y: v128, vx: v128, vy: v128, time: v128): v128 {
  const nearX = add(x, mul(vx, time));
  const nearY = add(y, mul(vy, time));
  return dot(nearX, nearY, nearX, nearY);
}

export function surelyClear(): bool {
  const blocks = Suspects.blocks;
  const end = BLOCK_SIZE * ((Suspects.count + 3) >> 2);
  if (end === 0) return true;
  const selfX = splat(f32((Self.x - Extent.minX) * Suspects.perLength));
  const selfY = splat(f32((Self.y - Extent.minY) * Suspects.perLength));
  const runX = splat(f32(Trial.vx * Suspects.perSpeed));
  const runY = splat(f32(Trial.vy * Suspects.perSpeed));
  let clear = i32x4.splat(-1);
  let at = 0;
  do {
    // The threat's offset from the agent, and the agent's velocity relative to the threat.
    const x = sub(blocks.vector(at, XS), selfX);
    const y = sub(blocks.vector(at, YS), selfY);
    const vx = sub(runX, blocks.vector(at, VXS));
    const vy = sub(runY, blocks.vector(at, VYS));
    const time = clamp(div(dot(x, y, vx, vy), dot(vx, vy, vx, vy)), blocks.vector(at, FROMS), blocks.vector(at, TOS));
    const nearX = sub(x, mul(vx, time));
    const nearY = sub(y, mul(vy, time));
    clear = v128.and(clear, f32x4.gt(dot(nearX, nearY, nearX, nearY), blocks.vector(at, ALLOWED)));
    at += BLOCK_SIZE;
  } while (at < end);
  return i32x4.all_true(clear);
}

/** A bit for each of `length` threats from `first` on, set if it is out of the agent's reach. */
// @inline
function markUnreachable(first: i32, length: i32): u64 {
  const blocks = Suspects.blocks;
  const selfX = splat(f32((Self.x - Extent.minX) * Suspects.perLength));
  const selfY = splat(f32((Self.y - Extent.minY) * Suspects.perLength));
  const speed = splat(f32(Extent.speed * Suspects.perSpeed));
  const begin = BLOCK_SIZE * (first >> 2);
  let at = BLOCK_SIZE * ((first + length + 3) >> 2);
  let marks: u64 = 0;
  do {
    at -= BLOCK_SIZE;
    const x = sub(blocks.vector(at, XS), selfX);
    const y = sub(blocks.vector(at, YS), selfY);
    const vx = blocks.vector(at, VXS);
    const vy = blocks.vector(at, VYS);
    const best = mul(sub(dot(x, y, vx, vy), blocks.vector(at, LEADS)), blocks.vector(at, PER_GAINS));
    const time = clamp(best, blocks.vector(at, EARLIESTS), blocks.vector(at, TOS));
    const reach = add(blocks.vector(at, TOUCHES), mul(speed, time));
    const far = f32x4.gt(distance2At(x, y, vx, vy, time), add(mul(reach, reach), blocks.vector(at, SLACKS)));
    marks = (marks << 4) | u64(u32(i32x4.bitmask(far)));
  } while (at > begin);
  return marks;
}

export function listReachable(into: I32): i32 {
  const list = Suspects.list;
  let count = 0;
  for (let first = 0; first < Suspects.count; first += 64) {
    const length = min(64, Suspects.count - first);
    const from = Suspects.from + first;
    for (let kept = ~markUnreachable(first, length) & (u64(-1) >> (64 - length)); kept !== 0; kept &= kept - 1) {
      into[count++] = list[from + i32(ctz(kept))];
    }
  }
  return count;
}

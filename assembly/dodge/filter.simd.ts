// Four threats at a time, in f32. Lengths are measured from the group's corner in units of its size, and times in
// horizons. Each test is worded so that the NaN of an overflow keeps the threat.
import { add, clamp, div, dot, mul, splat, sub } from "../primitives/f32x4.simd.ts";
import { highs, lows } from "../primitives/f64x2.simd.ts";
import { allocF32, type F32, type I32, NO_F32, NO_I32 } from "../primitives/memory.ts";
import { Extent, FROM, MOVER_SIZE, RADIUS, Records, VX, X } from "./records.ts";
import { Rules, Self, Trial } from "./state.ts";

export const GROUP_SIZE: i32 = 20;

const TOLERANCE: f32 = 4e-6;

// A block holds four threats, a vector for each field.
const XS: i32 = 0;
const YS: i32 = 4;
const VXS: i32 = 8;
const VYS: i32 = 12;
const RADII: i32 = 16;
const SLACKS: i32 = 20;
const FROMS: i32 = 24;
const TOS: i32 = 28;
const BLOCK_SIZE: i32 = 32;

class Group {
  static blocks: F32 = NO_F32;
  static count: i32 = 0;
  /** Their movers are `list[from..)`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
  static perLength: f64 = NaN;
  static perSpeed: f64 = NaN;
}

/** Reads a pair of fields from four movers into a vector for each field. */
// @inline
function transposePairs(a: i32, b: i32, c: i32, d: i32, field: i32, origin: v128, scale: f64, at: i32): void {
  const movers = Records.movers;
  const factor = f64x2.splat(scale);
  const first = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(movers.vector(a, field), origin), factor));
  const second = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(movers.vector(b, field), origin), factor));
  const third = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(movers.vector(c, field), origin), factor));
  const fourth = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(movers.vector(d, field), origin), factor));
  const front = v128.shuffle<f32>(first, second, 0, 4, 1, 5);
  const back = v128.shuffle<f32>(third, fourth, 0, 4, 1, 5);
  Group.blocks.putVector(at, lows(front, back));
  Group.blocks.putVector(at, highs(front, back), 4);
}

export function loadGroup(list: I32, from: i32, to: i32): void {
  const blocks = allocF32(BLOCK_SIZE * ((to - from + 3) >> 2));
  const size = Extent.maxX - Extent.minX + (Extent.maxY - Extent.minY) + Extent.radius + Extent.speed * Rules.horizon;
  Group.blocks = blocks;
  Group.count = to - from;
  Group.list = list;
  Group.from = from;
  Group.perLength = 1 / size;
  Group.perSpeed = Rules.horizon / size;
  const perTime = 1 / Rules.horizon;
  const corner = f64x2(Extent.minX, Extent.minY);
  const zero = f64x2.splat(0);
  for (let k = from, at = 0; k < to; k += 4, at += BLOCK_SIZE) {
    const a = MOVER_SIZE * list[k];
    const b = MOVER_SIZE * list[min(k + 1, to - 1)];
    const c = MOVER_SIZE * list[min(k + 2, to - 1)];
    const d = MOVER_SIZE * list[min(k + 3, to - 1)];
    transposePairs(a, b, c, d, X, corner, Group.perLength, at + XS);
    transposePairs(a, b, c, d, VX, zero, Group.perSpeed, at + VXS);
    transposePairs(a, b, c, d, RADIUS, zero, Group.perLength, at + RADII);
    transposePairs(a, b, c, d, FROM, zero, perTime, at + FROMS);
    const offset = add(f32x4.abs(blocks.vector(at, XS)), f32x4.abs(blocks.vector(at, YS)));
    const travel = add(f32x4.abs(blocks.vector(at, VXS)), f32x4.abs(blocks.vector(at, VYS)));
    const scale = add(add(offset, travel), add(blocks.vector(at, RADII), splat(1)));
    blocks.putVector(at, mul(splat(TOLERANCE), mul(scale, scale)), SLACKS);
  }
}

/** Which of a block's threats, at offset (x, y) + (vx, vy) * time, are surely further away than `reach`. */
// @inline
function beyond(x: v128, y: v128, vx: v128, vy: v128, time: v128, reach: v128, slack: v128): v128 {
  const nearX = add(x, mul(vx, time));
  const nearY = add(y, mul(vy, time));
  return f32x4.gt(dot(nearX, nearY, nearX, nearY), add(mul(reach, reach), slack));
}

export function surelyClear(): bool {
  const blocks = Group.blocks;
  const selfX = splat(f32((Self.x - Extent.minX) * Group.perLength));
  const selfY = splat(f32((Self.y - Extent.minY) * Group.perLength));
  const radius = splat(f32((Self.radius + Self.margin) * Group.perLength));
  const runX = splat(f32(Trial.vx * Group.perSpeed));
  const runY = splat(f32(Trial.vy * Group.perSpeed));
  let clear = i32x4.splat(-1);
  const end = Group.count << 3;
  if (end === 0) return true;
  let at = 0;
  do {
    const x = sub(blocks.vector(at, XS), selfX);
    const y = sub(blocks.vector(at, YS), selfY);
    const vx = sub(blocks.vector(at, VXS), runX);
    const vy = sub(blocks.vector(at, VYS), runY);
    const nearest = div(f32x4.neg(dot(x, y, vx, vy)), dot(vx, vy, vx, vy));
    const time = clamp(nearest, blocks.vector(at, FROMS), blocks.vector(at, TOS));
    const reach = add(blocks.vector(at, RADII), radius);
    clear = v128.and(clear, beyond(x, y, vx, vy, time, reach, blocks.vector(at, SLACKS)));
    at += BLOCK_SIZE;
  } while (at < end);
  return i32x4.all_true(clear);
}

export function listReachable(into: I32): i32 {
  const blocks = Group.blocks;
  const total = Group.count;
  const selfX = splat(f32((Self.x - Extent.minX) * Group.perLength));
  const selfY = splat(f32((Self.y - Extent.minY) * Group.perLength));
  const radius = splat(f32((Self.radius + Self.margin) * Group.perLength));
  const speed = splat(f32(Self.speed * Group.perSpeed));
  const speed2 = mul(speed, speed);
  const zero = splat(0);
  let count = 0;
  // The verdicts on up to 64 threats are gathered as bits, so that the loop over them has no branch.
  for (let first = 0; first < total; first += 64) {
    const length = min(64, total - first);
    let dropped: u64 = 0;
    let k = 0;
    do {
      const at = (first + k) << 3;
      const x = sub(blocks.vector(at, XS), selfX);
      const y = sub(blocks.vector(at, YS), selfY);
      const vx = blocks.vector(at, VXS);
      const vy = blocks.vector(at, VYS);
      const touch = add(blocks.vector(at, RADII), radius);
      const faster = sub(dot(vx, vy, vx, vy), speed2);
      const to = blocks.vector(at, TOS);
      const nearest = clamp(div(sub(mul(touch, speed), dot(x, y, vx, vy)), faster), blocks.vector(at, FROMS), to);
      const time = f32x4.pmax(nearest, v128.and(to, f32x4.le(faster, zero)));
      const far = beyond(x, y, vx, vy, time, add(touch, mul(speed, time)), blocks.vector(at, SLACKS));
      dropped |= u64(i32x4.bitmask(far)) << k;
      k += 4;
    } while (k < length);
    for (let kept = ~dropped & (u64(-1) >> (64 - length)); kept !== 0; kept &= kept - 1) {
      into[count++] = Group.list[Group.from + first + i32(ctz(kept))];
    }
  }
  return count;
}

// Four boxes at a time, in f32 and from the group's corner. Rounding keeps the order of numbers, so two boxes that
// meet still do once both are rounded.
import { highs, lows, sub } from "../primitives/f64x2.simd.ts";
import { allocF32, type F32, type I32, NO_F32 } from "../primitives/memory.ts";
import { Extent } from "../world/pairs/extent.ts";
import { Walls } from "../world/walls/state.ts";

// A block holds four boxes, a vector for each side.
const MIN_XS: i32 = 0;
const MIN_YS: i32 = 4;
const MAX_XS: i32 = 8;
const MAX_YS: i32 = 12;

class WallBoxes {
  static values: F32 = NO_F32;
}

export function reserveBoxes(most: i32): void {
  WallBoxes.values = allocF32(4 * (most + 3));
}

/** A place as two f32s, in the low lanes. */
// @inline
function narrow(place: v128): v128 {
  return f32x4.demote_f64x2_zero(sub(place, f64x2(Extent.minX, Extent.minY)));
}

/** An end of two walls: both x, then both y. */
// @inline
function endsOf(a: i32, b: i32, end: i32): v128 {
  return f32x4.shuffle(
    narrow(Walls.segments.vector(4 * a, end)),
    narrow(Walls.segments.vector(4 * b, end)),
    0,
    4,
    1,
    5,
  );
}

export function boxWalls(walls: I32, count: i32): void {
  const boxes = WallBoxes.values;
  for (let k = 0; k < count; k += 4) {
    const a = walls[k];
    const b = walls[min(k + 1, count - 1)];
    const c = walls[min(k + 2, count - 1)];
    const d = walls[min(k + 3, count - 1)];
    const starts = endsOf(a, b, 0);
    const moreStarts = endsOf(c, d, 0);
    const ends = endsOf(a, b, 2);
    const moreEnds = endsOf(c, d, 2);
    const least = f32x4.pmin(starts, ends);
    const moreLeast = f32x4.pmin(moreStarts, moreEnds);
    const greatest = f32x4.pmax(starts, ends);
    const moreGreatest = f32x4.pmax(moreStarts, moreEnds);
    boxes.putVector(4 * k, lows(least, moreLeast), MIN_XS);
    boxes.putVector(4 * k, highs(least, moreLeast), MIN_YS);
    boxes.putVector(4 * k, lows(greatest, moreGreatest), MAX_XS);
    boxes.putVector(4 * k, highs(greatest, moreGreatest), MAX_YS);
  }
}

// @inline
export function listMeeting(walls: I32, count: i32, minX: f64, minY: f64, maxX: f64, maxY: f64, found: I32): i32 {
  const boxes = WallBoxes.values;
  const least = narrow(f64x2(minX, minY));
  const greatest = narrow(f64x2(maxX, maxY));
  const left = f32x4.shuffle(least, least, 0, 0, 0, 0);
  const top = f32x4.shuffle(least, least, 1, 1, 1, 1);
  const right = f32x4.shuffle(greatest, greatest, 0, 0, 0, 0);
  const bottom = f32x4.shuffle(greatest, greatest, 1, 1, 1, 1);
  let listed = 0;
  for (let first = 0; first < count; first += 64) {
    const length = min(64, count - first);
    let at = 4 * ((first + length + 3) & ~3);
    let meets: u64 = 0;
    do {
      at -= 16;
      const inX = v128.and(f32x4.le(boxes.vector(at, MIN_XS), right), f32x4.ge(boxes.vector(at, MAX_XS), left));
      const inY = v128.and(f32x4.le(boxes.vector(at, MIN_YS), bottom), f32x4.ge(boxes.vector(at, MAX_YS), top));
      meets = (meets << 4) | u64(u32(i32x4.bitmask(v128.and(inX, inY))));
    } while (at > 4 * first);
    for (meets &= u64(-1) >> (64 - length); meets !== 0; meets &= meets - 1)
      found[listed++] = walls[first + i32(ctz(meets))];
  }
  return listed;
}

// A box is four signed bytes, measured from the middle of the group. Its last two are negated, so that one comparison
// tests all four sides. Rounding and clamping keep the order of numbers, so two boxes that meet still do as bytes.
import { add, clamp, div, mul, splat, sub } from "../primitives/f64x2.simd.ts";
import { allocF64, type F64, type I32 } from "../primitives/memory.ts";
import { WHOLE } from "../primitives/round.simd.ts";
import { Extent } from "../world/pairs/extent.ts";

const MIDDLE: i32 = 0;
const SCALES: i32 = 2;
const FIRST_BOX: i32 = 4;

export function allocBoxes(count: i32, reach: f64): F64 {
  const boxes = allocF64(FIRST_BOX + 8 * ((count + 15) >> 4));
  const least = f64x2(Extent.minX, Extent.minY);
  const half = mul(sub(f64x2(Extent.maxX, Extent.maxY), least), splat(0.5));
  boxes.putVector(MIDDLE, add(least, half));
  boxes.putVector(SCALES, div(splat(127), add(half, splat(reach))));
  return boxes;
}

// @inline
function wordsOf(boxes: F64, offset: v128): v128 {
  return add(clamp(mul(offset, boxes.vector(SCALES)), splat(-127), splat(127)), splat(WHOLE));
}

/** Two corners as four bytes, in every lane. */
// @inline
function bytesOf(boxes: F64, corner: v128, opposite: v128): v128 {
  const middle = boxes.vector(MIDDLE);
  const words = i32x4.shuffle(wordsOf(boxes, sub(corner, middle)), wordsOf(boxes, sub(middle, opposite)), 0, 2, 4, 6);
  const halves = i16x8.narrow_i32x4_s(words, words);
  return i8x16.narrow_i16x8_s(halves, halves);
}

// @inline
function putBox(boxes: F64, k: i32, least: v128, greatest: v128): void {
  changetype<I32>(boxes)[2 * FIRST_BOX + k] = i32x4.extract_lane(bytesOf(boxes, least, greatest), 0);
}

// @inline
export function boxSegment(boxes: F64, k: i32, ends: F64, at: i32): void {
  const start = ends.vector(at);
  const end = ends.vector(at, 2);
  putBox(boxes, k, f64x2.pmin(start, end), f64x2.pmax(start, end));
}

// @inline
export function boxDisc(boxes: F64, k: i32, centres: F64, at: i32, radius: f64): void {
  const centre = centres.vector(at);
  putBox(boxes, k, sub(centre, splat(radius)), add(centre, splat(radius)));
}

/** For each of eight boxes, a half-word that is 0 unless one of its sides lies beyond those `sought`. */
// @inline
function beyond(boxes: F64, at: i32, field: i32, sought: v128): v128 {
  const first = i8x16.gt_s(boxes.vector(at, field), sought);
  return i16x8.narrow_i32x4_s(first, i8x16.gt_s(boxes.vector(at, field + 2), sought));
}

// @inline
export function listMeeting(
  boxes: F64,
  names: I32,
  count: i32,
  spared: i32,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  pad: f64,
  found: I32,
): i32 {
  const start = f64x2(x, y);
  const end = f64x2(toX, toY);
  const sought = bytesOf(boxes, add(f64x2.pmax(start, end), splat(pad)), sub(f64x2.pmin(start, end), splat(pad)));
  let listed = 0;
  for (let first = 0; first < count; first += 64) {
    const length = min(64, count - first);
    let at = ((first + length + 15) & ~15) >> 1;
    let meets: u64 = 0;
    do {
      at -= 8;
      const apart = i8x16.narrow_i16x8_s(
        beyond(boxes, at, FIRST_BOX, sought),
        beyond(boxes, at, FIRST_BOX + 4, sought),
      );
      meets = (meets << 16) | u64(u32(i8x16.bitmask(i8x16.eq(apart, splat(0)))));
    } while (at > first >> 1);
    for (meets &= u64(-1) >> (64 - length); meets !== 0; meets &= meets - 1) {
      const name = names[first + i32(ctz(meets))];
      found[listed] = name;
      listed += i32(name !== spared);
    }
  }
  return listed;
}

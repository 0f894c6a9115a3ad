import { Lattice } from "./lattice.ts";
import { fillSpan, Outline } from "./outline.ts";
import { STRIDE } from "./query.ts";

export function sift(to: i32, from: i32, mask: i32, flip: i32): i32 {
  const bits = Lattice.bits;
  const size = Lattice.size;
  let empty = 0;
  for (let k = 0; k < size; k += 4) {
    const words = v128.and(bits.vector(from * size + k), v128.xor(bits.vector(mask * size + k), i32x4.splat(flip)));
    bits.putVector(to * size + k, words);
    empty += popcnt(i32x4.bitmask(i32x4.eq(words, i32x4.splat(0))));
  }
  return size - empty;
}

/** The rows `apart` above and below. */
// @inline
function either(word: i32, apart: i32): v128 {
  return v128.or(Lattice.bits.vector(word - apart), Lattice.bits.vector(word + apart));
}

// @inline
function merge(word: i32, cells: v128): void {
  Lattice.bits.putVector(word, v128.or(Lattice.bits.vector(word), cells));
}

// @inline
function union(a: v128, b: v128, c: v128, d: v128, e: v128): v128 {
  return v128.or(v128.or(v128.or(a, b), v128.or(c, d)), e);
}

/** The disc's five columns on one side, shifted up by `by`, `by + step` and so on. */
// @inline
function up(nine: v128, seven: v128, one: v128, by: i32, step: i32): v128 {
  const a = i32x4.shl(nine, by);
  const b = i32x4.shl(nine, by + step);
  return union(a, b, i32x4.shl(nine, by + 2 * step), i32x4.shl(seven, by + 3 * step), i32x4.shl(one, by + 4 * step));
}

// @inline
function down(nine: v128, seven: v128, one: v128, by: i32, step: i32): v128 {
  const a = i32x4.shr_u(nine, by);
  const b = i32x4.shr_u(nine, by + step);
  const c = i32x4.shr_u(nine, by + 2 * step);
  return union(a, b, c, i32x4.shr_u(seven, by + 3 * step), i32x4.shr_u(one, by + 4 * step));
}

export function widen(to: i32, from: i32): void {
  const size = Lattice.size;
  const height = Lattice.height;
  for (let band = 0; band < size; band += height) {
    for (let row = STRIDE; row <= Lattice.lastRow; row += 4) {
      const k = from * size + band + row;
      const one = Lattice.bits.vector(k);
      const seven = v128.or(v128.or(one, either(k, 1)), v128.or(either(k, 2), either(k, 3)));
      const nine = v128.or(seven, either(k, 4));
      const eleven = v128.or(nine, either(k, 5));
      if (!v128.any_true(eleven)) continue;
      const word = to * size + band + row;
      merge(word, v128.or(eleven, v128.or(up(nine, seven, one, 1, 1), down(nine, seven, one, 1, 1))));
      if (band > 0) merge(word - height, up(nine, seven, one, 31, -1));
      if (band + height < size) merge(word + height, down(nine, seven, one, 31, -1));
    }
  }
}

/** The lanes are a row's two ends. The left one is negated, so that both round down. */
export function fillOutline(plane: i32, first: i32, last: i32): void {
  const sides = f64x2(-1, 1);
  const x = f64x2.mul(f64x2.splat(Outline.x), sides);
  const y = f64x2.splat(Outline.y);
  const toY = f64x2.splat(Outline.toY);
  const slope = f64x2.mul(f64x2.splat(Outline.slope), sides);
  const lean = f64x2.mul(f64x2.splat(Outline.lean), sides);
  const square = f64x2.splat(Outline.radius * Outline.radius);
  const least = f64x2(-Lattice.right - 1, Lattice.left - 1);
  const greatest = f64x2(-Lattice.left, Lattice.right);
  // Adding 1.5 * 2^52 leaves a whole number in the low word, which is much quicker than a checked conversion.
  const shift = f64x2.splat(6755399441055744);
  let level = f64x2.splat(first);
  for (let row = first; row <= last; row++) {
    const centreY = f64x2.pmin(f64x2.pmax(f64x2.add(level, lean), y), toY);
    const rise = f64x2.sub(level, centreY);
    const half = f64x2.sqrt(f64x2.pmax(f64x2.sub(square, f64x2.mul(rise, rise)), f64x2.splat(0)));
    const ends = f64x2.floor(f64x2.add(f64x2.add(x, f64x2.mul(f64x2.sub(centreY, y), slope)), half));
    const columns = f64x2.add(f64x2.pmin(f64x2.pmax(ends, least), greatest), shift);
    fillSpan(plane, row, -i32x4.extract_lane(columns, 0), i32x4.extract_lane(columns, 2));
    level = f64x2.add(level, f64x2.splat(1));
  }
}

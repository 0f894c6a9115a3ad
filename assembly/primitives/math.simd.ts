// Through a vector lane, because engines compile a scalar float select to a branch.
// @inline
export function minOf(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

// @inline
export function maxOf(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

// @inline
export function minInt(a: i32, b: i32): i32 {
  return min(a, b);
}

// @inline
export function maxInt(a: i32, b: i32): i32 {
  return max(a, b);
}

// @inline
export function toInt(value: f64): i32 {
  if (!ASC_NO_ASSERT) assert(Math.abs(value) < 2147483648);
  return i32(value);
}

// @inline
export function toFloat(value: i32): f64 {
  return f64(value);
}

// @inline
export function lowestBit(bits: i32): i32 {
  return ctz(bits);
}

// @inline
export function countIf(holds: bool): i32 {
  return i32(holds);
}

// Not Math.min and Math.max: these match WASM's pmin and pmax, which keep `a` on a tie or a NaN.
export function minOf(a: f64, b: f64): f64 {
  return b < a ? b : a;
}

export function maxOf(a: f64, b: f64): f64 {
  return a < b ? b : a;
}

export function minInt(a: i32, b: i32): i32 {
  return b < a ? b : a;
}

export function maxInt(a: i32, b: i32): i32 {
  return a < b ? b : a;
}

/** Truncates towards zero. The builds agree only within the range of i32, so clamp first. */
export function toInt(value: f64): i32 {
  return value | 0;
}

/** Needed before a division, which between two integers would truncate in WASM alone. */
export function toFloat(value: i32): f64 {
  return value;
}

/** Index of the lowest set bit; `bits` is not 0. */
export function lowestBit(bits: i32): i32 {
  return 31 - Math.clz32(bits & -bits);
}

/** 1 or 0, with no branch to mispredict. */
export function countIf(holds: bool): i32 {
  return Number(holds);
}

// Short names for f64x2 arithmetic, so that a vector loop reads like its scalar twin.

// @inline
export function splat(value: f64): v128 {
  return f64x2.splat(value);
}

// @inline
export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

// @inline
export function div(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

// @inline
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return add(mul(ax, bx), mul(ay, by));
}

/** `least` where `value` is NaN. */
// @inline
export function clamp(value: v128, least: v128, greatest: v128): v128 {
  return f64x2.pmin(f64x2.pmax(least, value), greatest);
}

// @inline
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return sub(mul(ax, by), mul(ay, bx));
}

/** The first lanes of `a` and `b`. */
// @inline
export function lows(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

/** The second lanes of `a` and `b`. */
// @inline
export function highs(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

// @inline
export function leastLane(a: v128): f64 {
  return f64x2.extract_lane(f64x2.pmin(a, highs(a, a)), 0);
}

// @inline
export function greatestLane(a: v128): f64 {
  return f64x2.extract_lane(f64x2.pmax(a, highs(a, a)), 0);
}

/** Four whole parts, of numbers from 0 to 2³¹. Adding 2⁵² leaves each in its low word, which is faster than converting. */
// @inline
export function wholeParts(a: v128, b: v128): v128 {
  const shifter = splat(4503599627370496);
  return v128.shuffle<i32>(f64x2.add(f64x2.floor(a), shifter), f64x2.add(f64x2.floor(b), shifter), 0, 2, 4, 6);
}

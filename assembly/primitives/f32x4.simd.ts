// Short names for f32x4 arithmetic, so that a vector loop reads like its scalar twin.

// @inline
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

// @inline
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// @inline
export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

// @inline
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return add(mul(ax, bx), mul(ay, by));
}

// @inline
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return sub(mul(ax, by), mul(ay, bx));
}

/** `least` where `value` is NaN. */
// @inline
export function clamp(value: v128, least: v128, greatest: v128): v128 {
  return f32x4.pmin(f32x4.pmax(least, value), greatest);
}

/** `firstContact` from time 0 and with no end, for two threats at once. */
// @inline
export function untilContact(x: v128, y: v128, vx: v128, vy: v128, reach: v128): v128 {
  const zero = f64x2.splat(0);
  const reach2 = f64x2.mul(reach, reach);
  const excess = f64x2.sub(dot(x, y, x, y), reach2);
  const miss = cross(x, y, vx, vy);
  const slack = f64x2.sub(f64x2.mul(dot(vx, vy, vx, vy), reach2), f64x2.mul(miss, miss));
  const closing = f64x2.neg(dot(x, y, vx, vy));
  const wait = f64x2.div(excess, f64x2.add(closing, f64x2.sqrt(f64x2.abs(slack))));
  const meets = v128.and(f64x2.ge(slack, zero), f64x2.gt(closing, zero));
  return v128.and(orNever(wait, meets), f64x2.gt(excess, zero));
}

// @inline
export function orNever(value: v128, holds: v128): v128 {
  return v128.bitselect(value, f64x2.splat(Infinity), holds);
}

// @inline
export function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by));
}

// @inline
export function cross(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f64x2.sub(f64x2.mul(ax, by), f64x2.mul(ay, bx));
}

// @inline
export function advance(place: v128, velocity: v128, time: v128): v128 {
  return f64x2.add(place, f64x2.mul(velocity, time));
}

// @inline
export function clamp(value: v128, least: v128, greatest: v128): v128 {
  return f64x2.pmin(greatest, f64x2.pmax(least, value));
}

// @inline
export function lesserLane(pair: v128): f64 {
  return f64x2.extract_lane(f64x2.pmin(pair, v128.shuffle<f64>(pair, pair, 1, 0)), 0);
}

/** The disc that is being tested against hazards. It is at (x, y) at `from`, and moves evenly until `to`. */
export class HazardLeg {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static from: f64 = NaN;
  static to: f64 = NaN;
  static radius: f64 = NaN;
}

/** Times are from now. With `from` and `to` equal, it is one instant. */
// @inline
export function setLeg(x: f64, y: f64, vx: f64, vy: f64, from: f64, to: f64): void {
  HazardLeg.x = x;
  HazardLeg.y = y;
  HazardLeg.vx = vx;
  HazardLeg.vy = vy;
  HazardLeg.from = from;
  HazardLeg.to = to;
}

// @inline
export function endLegAt(to: f64): void {
  HazardLeg.to = to;
}

// @inline
export function setLegRadius(radius: f64): void {
  HazardLeg.radius = radius;
}

// A short cut to the earliest meeting of an ordinary lob. It only saves work: the rest go down the ladder of roots.
import { Pursuit } from "../geometry/pursuit.ts";
import { VANISHING } from "../geometry/tolerances.ts";

const MOST_STEPS: i32 = 6;
/** Halley's steps triple the correct digits, so after one of this share of the time the next is lost in rounding. */
const SETTLED: f64 = 1e-6;
/** The most by which the quartic's terms may magnify their rounding in its root. */
const WORST_CANCELLING: f64 = 32;

/**
 * The first root of the gap of a `Pursuit` with no drag or radius, c0 + c1 t + ... + c4 t⁴, or -1 if it is not plain.
 * A root is the first if the gap's Bernstein coefficients up to there are positive, since the gap is a mean of those.
 */
// @inline
export function plainFirstMeeting(): f64 {
  const x = Pursuit.x;
  const y = Pursuit.y;
  const z = Pursuit.z;
  const vx = Pursuit.vx;
  const vy = Pursuit.vy;
  const vz = Pursuit.vz;
  const speed2 = Pursuit.speed * Pursuit.speed;
  const pace2 = vx * vx + vy * vy + vz * vz;
  const c0 = x * x + y * y + z * z;
  const c1 = 2 * (x * vx + y * vy + z * vz);
  const c2 = pace2 - speed2 + (x * Pursuit.ax + y * Pursuit.ay + z * Pursuit.az);
  const c3 = vx * Pursuit.ax + vy * Pursuit.ay + vz * Pursuit.az;
  const c4 = 0.25 * (Pursuit.ax * Pursuit.ax + Pursuit.ay * Pursuit.ay + Pursuit.az * Pursuit.az);
  let time = (2 * c0) / (Math.sqrt(c1 * c1 - 4 * c2 * c0) - c1);
  for (let steps = 0; steps < MOST_STEPS && time > 0; steps++) {
    const time2 = time * time;
    const gap = c0 + c1 * time + (c2 + c3 * time + c4 * time2) * time2;
    const closing = -(c1 + 2 * c2 * time + (3 * c3 + 4 * c4 * time) * time2);
    const halfBend = c2 + 3 * c3 * time + 6 * c4 * time2;
    const step = (gap * closing) / (closing * closing - gap * halfBend);
    if (Math.abs(step) <= SETTLED * time) {
      const isFirst = 4 * c0 + c1 * time > 0 && 6 * c0 + 3 * c1 * time + c2 * time2 > 0;
      const isSharp = c0 + (pace2 + speed2 + c4 * time2) * time2 < WORST_CANCELLING * closing * time;
      const isInScale = c0 > VANISHING && closing > VANISHING && closing * VANISHING < 1;
      return isFirst && isSharp && isInScale ? time + step : -1;
    }
    time += step;
  }
  return -1;
}

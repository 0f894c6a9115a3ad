// Shots fired in all directions at once form a sphere whose centre drifts as an unfired shot would. A meeting is a
// root of the gap (|offset|² - reach²) / 2: the target's offset from that centre, and the sphere's radius.
//
// The gap is level 0 of a ladder, in which each level changes sign at most once between changes of sign of the next.
// Derivatives make such a ladder, by Rolle's theorem, and they follow by the product rule.
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { Progress, progressAt } from "./drag.ts";
import { DRAG, GRAVITY, lengthOf3, ORIGIN, sizeOf, VELOCITY } from "./flight.ts";
import { LAST_PLACES } from "./tolerances.ts";

// The kinds of ladder, each known by its top level, which changes sign at most once in all.
/** Level 0 is how far the flight has moved along a direction, less a goal. */
export const HEADWAY: i32 = 1;
/** Without drag the gap is a quartic. */
export const LOB: i32 = 3;
export const DRAGGED: i32 = 7;

/** After this many time constants of drag, what is left of a shot's range is within a hundred roundings of nothing. */
const SPENT: f64 = 32;

export class Pursuit {
  static top: i32 = 0;
  /** The flight of the sphere's centre, and that of the target, which has no drag. */
  static drift: F64 = NO_F64;
  static course: F64 = NO_F64;
  /** The sphere starts with `radius`, and grows as shots of muzzle speed `speed` fly. */
  static speed: f64 = NaN;
  static radius: f64 = NaN;
  /** The target's place, velocity and acceleration at the launch, less the centre's. Headway uses x alone. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static z: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static vz: f64 = NaN;
  static ax: f64 = NaN;
  static ay: f64 = NaN;
  static az: f64 = NaN;
}

/** The level that was last measured, and its derivatives. `bend` is 0 where it would cost more than it saves. */
export class Rung {
  static value: f64 = NaN;
  static slope: f64 = NaN;
  static bend: f64 = NaN;
}

// @inline
export function pursue(drift: F64, course: F64, speed: f64, radius: f64): void {
  Pursuit.top = drift[DRAG] > 0 ? DRAGGED : LOB;
  Pursuit.drift = drift;
  Pursuit.course = course;
  Pursuit.speed = speed;
  Pursuit.radius = radius;
  Pursuit.x = course[ORIGIN] - drift[ORIGIN];
  Pursuit.y = course[ORIGIN + 1] - drift[ORIGIN + 1];
  Pursuit.z = course[ORIGIN + 2] - drift[ORIGIN + 2];
  Pursuit.vx = course[VELOCITY] - drift[VELOCITY];
  Pursuit.vy = course[VELOCITY + 1] - drift[VELOCITY + 1];
  Pursuit.vz = course[VELOCITY + 2] - drift[VELOCITY + 2];
  Pursuit.ax = course[GRAVITY] - drift[GRAVITY];
  Pursuit.ay = course[GRAVITY + 1] - drift[GRAVITY + 1];
  Pursuit.az = course[GRAVITY + 2] - drift[GRAVITY + 2];
}

/** Makes level 0 how far a flight has moved along (dx, dy), less `goal`. */
export function pursueHeadway(flight: F64, dx: f64, dy: f64, goal: f64): void {
  Pursuit.top = HEADWAY;
  Pursuit.drift = flight;
  Pursuit.x = -goal;
  Pursuit.vx = flight[VELOCITY] * dx + flight[VELOCITY + 1] * dy;
  Pursuit.ax = flight[GRAVITY] * dx + flight[GRAVITY + 1] * dy;
}

function measureHeadway(level: i32): void {
  const drag = Pursuit.drift[DRAG];
  const rate = Pursuit.vx * Progress.fade + Pursuit.ax * Progress.coast;
  const bend = (Pursuit.ax - drag * Pursuit.vx) * Progress.fade;
  Rung.value = level === 0 ? Pursuit.vx * Progress.coast + Pursuit.ax * Progress.fall + Pursuit.x : rate;
  Rung.slope = level === 0 ? rate : bend;
  Rung.bend = level === 0 ? bend : -drag * bend;
}

/** Levels 0 and 1, which are all that a lob needs. Multiplied out, the quartic would cancel near a small sphere. */
// @inline
function measureLob(level: i32, time: f64): void {
  const x = Pursuit.x + (Pursuit.vx + 0.5 * Pursuit.ax * time) * time;
  const y = Pursuit.y + (Pursuit.vy + 0.5 * Pursuit.ay * time) * time;
  const z = Pursuit.z + (Pursuit.vz + 0.5 * Pursuit.az * time) * time;
  const vx = Pursuit.vx + Pursuit.ax * time;
  const vy = Pursuit.vy + Pursuit.ay * time;
  const vz = Pursuit.vz + Pursuit.az * time;
  const speed = Pursuit.speed;
  const reach = Pursuit.radius + speed * time;
  const first = x * vx + y * vy + (z * vz - reach * speed);
  const second = vx * vx + vy * vy + (vz * vz - speed * speed) + (x * Pursuit.ax + y * Pursuit.ay + z * Pursuit.az);
  Rung.value = level === 0 ? 0.5 * (x * x + y * y + (z * z - reach * reach)) : first;
  Rung.slope = level === 0 ? first : second;
  Rung.bend = level === 0 ? second : 3 * (vx * Pursuit.ax + vy * Pursuit.ay + vz * Pursuit.az);
}

/** Along an axis, from the sphere's centre to the target at `time`, with the `Progress` set for then. */
// @inline
export function offsetAlong(axis: i32, time: f64): f64 {
  const drift = Pursuit.drift;
  const course = Pursuit.course;
  const run = (course[VELOCITY + axis] + 0.5 * course[GRAVITY + axis] * time) * time;
  const drifted = drift[VELOCITY + axis] * Progress.coast + drift[GRAVITY + axis] * Progress.fall;
  return course[ORIGIN + axis] - drift[ORIGIN + axis] + (run - drifted);
}

/**
 * One axis's share of a level, from its offset and two derivatives. Of the second, `fading` times the fade dies away,
 * and it alone is in later ones. Levels 0 to 4 are derivatives. From there each leaves out a factor of -drag, and
 * level 5 the fade as well.
 */
// @inline
function shareOf(level: i32, offset: f64, rate: f64, bend: f64, fading: f64): f64 {
  const drag = Pursuit.drift[DRAG];
  const faded = fading * Progress.fade;
  if (level === 0) return 0.5 * offset * offset;
  if (level === 1) return offset * rate;
  if (level === 2) return rate * rate + offset * bend;
  if (level === 3) return 3 * rate * bend - offset * drag * faded;
  if (level === 4) return 3 * bend * bend - (4 * rate - drag * offset) * drag * faded;
  if (level === 5) return (10 * bend - drag * (5 * rate - drag * offset)) * fading;
  return (level === 6 ? 10 * faded + 5 * bend - drag * rate : level === 7 ? 15 * faded + bend : 16 * faded) * fading;
}

function measureDragged(level: i32, time: f64): void {
  const drift = Pursuit.drift;
  const course = Pursuit.course;
  const drag = drift[DRAG];
  let value: f64 = 0;
  let slope: f64 = 0;
  let bend: f64 = 0;
  // The reach is a fourth axis, which counts negatively.
  for (let axis = 0; axis < 4; axis++) {
    const inSpace = axis < 3;
    const launch = inSpace ? drift[VELOCITY + axis] : -Pursuit.speed;
    const gravity = inSpace ? drift[GRAVITY + axis] : 0;
    const pull = inSpace ? course[GRAVITY + axis] : 0;
    const offset = inSpace ? offsetAlong(axis, time) : Pursuit.radius - launch * Progress.coast;
    const pace = inSpace ? course[VELOCITY + axis] + pull * time : 0;
    const rate = pace - (launch * Progress.fade + gravity * Progress.coast);
    const fading = drag * launch - gravity;
    const second = pull + fading * Progress.fade;
    const sign = inSpace ? 1.0 : -1.0;
    value += sign * shareOf(level, offset, rate, second, fading);
    slope += sign * shareOf(level + 1, offset, rate, second, fading);
    if (level < 3) bend += sign * shareOf(level + 2, offset, rate, second, fading);
  }
  Rung.value = value;
  Rung.slope = level < 4 ? slope : -drag * slope * (level === 4 ? Progress.fade : 1);
  Rung.bend = bend;
}

function measureWithProgress(level: i32, time: f64): void {
  progressAt(Pursuit.drift[DRAG], time);
  if (Pursuit.top === HEADWAY) measureHeadway(level);
  else measureDragged(level, time);
}

/** Sets the `Rung`. */
// @inline
export function measure(level: i32, time: f64): void {
  if (Pursuit.top === LOB) measureLob(level, time);
  else measureWithProgress(level, time);
}

/** Whether the gap is zero but for rounding. At a turning point, that is a double root with no change of sign. */
export function grazes(time: f64): bool {
  if (Pursuit.top === HEADWAY) return false;
  const drift = Pursuit.drift;
  const course = Pursuit.course;
  progressAt(drift[DRAG], time);
  const distance = lengthOf3(offsetAlong(0, time), offsetAlong(1, time), offsetAlong(2, time));
  const reach = Pursuit.radius + Pursuit.speed * Progress.coast;
  const target = sizeOf(course, ORIGIN) + (sizeOf(course, VELOCITY) + sizeOf(course, GRAVITY) * time) * time;
  const drifted = sizeOf(drift, VELOCITY) * Progress.coast + sizeOf(drift, GRAVITY) * Progress.fall;
  return Math.abs(distance - reach) <= LAST_PLACES * (target + sizeOf(drift, ORIGIN) + drifted + reach);
}

/** Well past when a point that accelerates at `pull` has left behind a start of `distance` and a speed of `closing`. */
// @inline
function outrun(pull: f64, closing: f64, distance: f64): f64 {
  return (4 * closing) / pull + 2 * Math.sqrt(distance / pull);
}

/** How a flight's velocity differs from the terminal velocity of the sphere's centre. */
function offTerminal(flight: F64): f64 {
  const drift = Pursuit.drift;
  const x = flight[VELOCITY] - drift[GRAVITY] / drift[DRAG];
  const y = flight[VELOCITY + 1] - drift[GRAVITY + 1] / drift[DRAG];
  return lengthOf3(x, y, flight[VELOCITY + 2] - drift[GRAVITY + 2] / drift[DRAG]);
}

/** A time after which the sphere never meets the target; Infinity or NaN where that is too large for a double. */
export function lastChance(): f64 {
  const distance = lengthOf3(Pursuit.x, Pursuit.y, Pursuit.z);
  if (Pursuit.top === LOB) {
    const closing = lengthOf3(Pursuit.vx, Pursuit.vy, Pursuit.vz) + Pursuit.speed;
    return outrun(lengthOf3(Pursuit.ax, Pursuit.ay, Pursuit.az), closing, distance);
  }
  const drag = Pursuit.drift[DRAG];
  const pull = sizeOf(Pursuit.course, GRAVITY);
  const parting = offTerminal(Pursuit.course);
  const surplus = offTerminal(Pursuit.drift) + Pursuit.speed;
  if (pull > 0) return outrun(pull, parting + surplus, distance);
  // The sphere stops growing and sinks at the terminal velocity. A target that sinks with it is reached soon or never.
  if (parting <= LAST_PLACES * sizeOf(Pursuit.course, VELOCITY)) return SPENT / drag;
  return (2 * (distance + surplus / drag)) / parting;
}

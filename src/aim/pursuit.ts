// Shots fired in all directions at once form a sphere whose centre drifts as an unfired shot would. A meeting is a
// root of |offset|² - reach²: the target's offset from that centre, and the sphere's radius. Written as the square of
// a four-vector (offset, reach) whose last component counts negatively, its derivatives follow by the product rule.
import { lengthOf, minus, type Vector } from "../vector.ts";
import { type Progress, progressAt } from "./drag.ts";
import type { Flight } from "./flight.ts";
import type { Ladder } from "./roots.ts";

/** A few roundings, as a share of the numbers that were added up. */
export const ROUNDING: number = 4 * Number.EPSILON;

/** A point at constant acceleration, as it is at the launch. */
export interface Course {
  readonly position: Vector;
  readonly velocity: Vector;
  readonly acceleration: Vector;
}

export class Pursuit implements Ladder {
  readonly top: number;
  private readonly flight: Flight;
  private readonly course: Course;
  private readonly speed: number;
  private readonly radius: number;
  private readonly progress: Progress = progressAt(0, 0);

  /** The sphere starts with `radius`, and grows as shots of muzzle speed `speed` fly. */
  constructor(flight: Flight, course: Course, speed: number, radius: number) {
    this.flight = flight;
    this.course = course;
    this.speed = speed;
    this.radius = radius;
    this.top = flight.drag > 0 ? 7 : 3;
  }

  private offsetAlong(axis: number, time: number): number {
    const { flight, course, progress } = this;
    const target = (course.velocity[axis] + (course.acceleration[axis] * time) / 2) * time;
    const centre = flight.velocity[axis] * progress.coast + flight.gravity[axis] * progress.fall;
    return course.position[axis] - flight.origin[axis] + (target - centre);
  }

  /** From the sphere's centre to the target: the way to fire for a meeting at `time`. */
  offsetAt(time: number): Vector {
    progressAt(this.flight.drag, time, this.progress);
    return [this.offsetAlong(0, time), this.offsetAlong(1, time), this.offsetAlong(2, time)];
  }

  valueAt(level: number, time: number): number {
    const { flight, course, speed } = this;
    const { drag } = flight;
    const { fade, coast } = progressAt(drag, time, this.progress);
    let sum = -rung(level, this.radius + speed * coast, speed * fade, -drag * speed * fade, -drag * speed, drag, fade);
    for (let axis = 0; axis < 3; axis++) {
      const velocity = flight.velocity[axis];
      const gravity = flight.gravity[axis];
      const acceleration = course.acceleration[axis];
      const rate = course.velocity[axis] + acceleration * time - (velocity * fade + gravity * coast);
      const fading = drag * velocity - gravity;
      sum += rung(level, this.offsetAlong(axis, time), rate, acceleration + fading * fade, fading, drag, fade);
    }
    return sum;
  }

  grazes(time: number): boolean {
    const { flight, course } = this;
    const distance = lengthOf(this.offsetAt(time));
    const { coast, fall } = this.progress;
    const reach = this.radius + this.speed * coast;
    const target =
      lengthOf(course.position) + (lengthOf(course.velocity) + lengthOf(course.acceleration) * time) * time;
    const centre = lengthOf(flight.origin) + lengthOf(flight.velocity) * coast + lengthOf(flight.gravity) * fall;
    return Math.abs(distance - reach) <= ROUNDING * (target + centre + reach);
  }

  /** A time after which the sphere never meets the target. */
  lastChance(): number {
    const { velocity, gravity, drag, origin } = this.flight;
    const { course, speed } = this;
    const distance = lengthOf(minus(course.position, origin));
    const closing = lengthOf(course.velocity) + lengthOf(velocity) + speed;
    if (drag === 0) return outrun(lengthOf(minus(course.acceleration, gravity)), closing, distance);
    const terminal: Vector = [gravity[0] / drag, gravity[1] / drag, gravity[2] / drag];
    const pull = lengthOf(course.acceleration);
    if (pull > 0) return outrun(pull, closing + lengthOf(terminal), distance);
    // The sphere stops growing and sinks at the terminal velocity. A target that sinks with it is reached soon or never.
    const parting = lengthOf(minus(course.velocity, terminal));
    if (parting <= ROUNDING * lengthOf(course.velocity)) return SPENT / drag;
    return (2 * (distance + (lengthOf(minus(terminal, velocity)) + speed) / drag)) / parting;
  }
}

/** After this many time constants of drag, what is left of a shot's range is within a hundred roundings of nothing. */
const SPENT = 32;

/** Well past when a point that accelerates at `pull` has left behind a start of `distance` and a speed of `closing`. */
function outrun(pull: number, closing: number, distance: number): number {
  return (4 * closing) / pull + 2 * Math.sqrt(distance / pull);
}

/**
 * One component's share of a level, given its value, its first two derivatives, and the part of the second that
 * fades; each later derivative is -drag times the last one's fading part. Levels 0 to 4 are derivatives of the square.
 * Level 5 is the fifth, divided by the fade, and levels 6 and 7 are its derivatives. Constant factors are left out.
 */
function rung(
  level: number,
  value: number,
  rate: number,
  bend: number,
  fading: number,
  drag: number,
  fade: number,
): number {
  const jerk = -drag * fading * fade;
  switch (level) {
    case 0:
      return value * value;
    case 1:
      return value * rate;
    case 2:
      return rate * rate + value * bend;
    case 3:
      return 3 * rate * bend + value * jerk;
    case 4:
      return 3 * bend * bend + (4 * rate - drag * value) * jerk;
    case 5:
      return (10 * bend - drag * (5 * rate - drag * value)) * fading;
    case 6:
      return (10 * fading * fade + 5 * bend - drag * rate) * fading;
    default:
      return (15 * fading * fade + bend) * fading;
  }
}

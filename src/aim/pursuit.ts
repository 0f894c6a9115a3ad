// Shots fired in all directions at once form a sphere whose centre drifts as an unfired shot would. A meeting is a
// root of |offset|² - reach²: the target's offset from that centre, and the sphere's radius. Written as the square of
// a four-vector (offset, reach) whose last component counts negatively, its derivatives follow by the product rule.
import { LAST_PLACES } from "../../assembly/geometry/tolerances.ts";
import { lengthOf, minus, type Vector } from "../math/vector.ts";
import { type Progress, progressAt } from "./drag.ts";
import type { Flight } from "./flight.ts";
import type { Ladder } from "./roots.ts";

/** A point at constant acceleration, as it is at the launch. */
export interface Course {
  readonly position: Vector;
  readonly velocity: Vector;
  readonly acceleration: Vector;
}

/** One component of the four-vector: start + velocity t + acceleration t² / 2 - launch * coast - gravity * fall. */
class Component {
  // Fields that begin as doubles are stored as doubles.
  private readonly start: number = NaN;
  private readonly velocity: number = NaN;
  private readonly acceleration: number = NaN;
  private readonly launch: number = NaN;
  private readonly gravity: number = NaN;

  constructor(start: number, velocity: number, acceleration: number, launch: number, gravity: number) {
    this.start = start;
    this.velocity = velocity;
    this.acceleration = acceleration;
    this.launch = launch;
    this.gravity = gravity;
  }

  at({ time, coast, fall }: Progress): number {
    const target = (this.velocity + 0.5 * this.acceleration * time) * time;
    return this.start + (target - (this.launch * coast + this.gravity * fall));
  }

  /**
   * Its share of a level. Levels 0 to 4 are derivatives of its square. Level 5 is the fifth, divided by the fade, and
   * levels 6 and 7 are derivatives of that. Constant factors are left out.
   */
  share(level: number, drag: number, progress: Progress): number {
    const { time, fade, coast } = progress;
    const value = this.at(progress);
    if (level === 0) return value * value;
    const rate = this.velocity + this.acceleration * time - (this.launch * fade + this.gravity * coast);
    if (level === 1) return value * rate;
    // The part of the second derivative that fades. It alone is in later ones, times -drag for each.
    const fading = drag * this.launch - this.gravity;
    const bend = this.acceleration + fading * fade;
    const jerk = -drag * fading * fade;
    if (level === 2) return rate * rate + value * bend;
    if (level === 3) return 3 * rate * bend + value * jerk;
    if (level === 4) return 3 * bend * bend + (4 * rate - drag * value) * jerk;
    if (level === 5) return (10 * bend - drag * (5 * rate - drag * value)) * fading;
    return (level === 6 ? 10 * fading * fade + 5 * bend - drag * rate : 15 * fading * fade + bend) * fading;
  }
}

export class Pursuit implements Ladder {
  readonly top: number;
  private readonly flight: Flight;
  private readonly course: Course;
  private readonly speed: number;
  /** x, y and z of the offset, and the reach. */
  private readonly components: Component[];
  private readonly progress: Progress = progressAt(0, 0);

  /** The sphere starts with `radius`, and grows as shots of muzzle speed `speed` fly. */
  constructor(flight: Flight, course: Course, speed: number, radius: number) {
    const along = (axis: number): Component => {
      const start = course.position[axis] - flight.origin[axis];
      return new Component(
        start,
        course.velocity[axis],
        course.acceleration[axis],
        flight.velocity[axis],
        flight.gravity[axis],
      );
    };
    this.components = [along(0), along(1), along(2), new Component(radius, 0, 0, -speed, 0)];
    this.flight = flight;
    this.course = course;
    this.speed = speed;
    this.top = flight.drag > 0 ? 7 : 3;
  }

  /** From the sphere's centre to the target: the way to fire for a meeting at `time`. */
  offsetAt(time: number): Vector {
    const { components } = this;
    const progress = progressAt(this.flight.drag, time, this.progress);
    return [components[0].at(progress), components[1].at(progress), components[2].at(progress)];
  }

  valueAt(level: number, time: number): number {
    const { drag } = this.flight;
    const progress = progressAt(drag, time, this.progress);
    let sum = 0;
    for (let axis = 0; axis < 4; axis++)
      sum += (axis < 3 ? 1 : -1) * this.components[axis].share(level, drag, progress);
    return sum;
  }

  grazes(time: number): boolean {
    const { flight, course } = this;
    const distance = lengthOf(this.offsetAt(time));
    const { coast, fall } = this.progress;
    const reach = this.components[3].at(this.progress);
    const target =
      lengthOf(course.position) + (lengthOf(course.velocity) + lengthOf(course.acceleration) * time) * time;
    const centre = lengthOf(flight.origin) + lengthOf(flight.velocity) * coast + lengthOf(flight.gravity) * fall;
    return Math.abs(distance - reach) <= LAST_PLACES * (target + centre + reach);
  }

  /** A time after which the sphere never meets the target; Infinity or NaN where that is too large for a double. */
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
    if (parting <= LAST_PLACES * lengthOf(course.velocity)) return SPENT / drag;
    return (2 * (distance + (lengthOf(minus(terminal, velocity)) + speed) / drag)) / parting;
  }
}

/** After this many time constants of drag, what is left of a shot's range is within a hundred roundings of nothing. */
const SPENT = 32;

/** Well past when a point that accelerates at `pull` has left behind a start of `distance` and a speed of `closing`. */
function outrun(pull: number, closing: number, distance: number): number {
  return (4 * closing) / pull + 2 * Math.sqrt(distance / pull);
}

import { allocI32, mark, release } from "../../assembly/primitives/memory.ts";
import { STOPS_SHOTS } from "../../assembly/world/walls/kinds.ts";
import { gatherWallsInBox } from "../../assembly/world/walls/query.ts";
import { lengthOf, minus, plus, type Vector } from "../math/vector.ts";
import { checkNumber, checkOptions, NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Body } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import { bindWorld, DIRECT } from "../world/walls/bind.ts";
import type { WallStore } from "../world/walls/store.ts";
import type { World } from "../world/world.ts";
import { shotsAt } from "./aim.ts";
import { blurOf, headway, timeToWall } from "./arc-wall.ts";
import { AIM_OPTIONS, type Flight, positionAt, readDrift, readFlight } from "./flight.ts";
import { rootsOf } from "./roots.ts";
import type { ArcHit, CastArcOptions, Gun, Launch, Quarry, Shot } from "./types.ts";

/** A stretch of the arc whose box holds more walls than this is halved, up to a depth. Neither changes an answer. */
const FEW_WALLS = 2;
const MOST_HALVINGS = 10;
/** The share of a flight, at its end, in which a wall counts as met together with the target. */
const DEAD_HEAT = 1e-9;
/** The same for a short flight far from the origin: a shot that comes in at a slant meets a wall's blur early. */
const SLANT = 1000;

const flat = ([x, y]: Vector): Vector => [x, y, 0];

/** One shot's way through an arena's walls, seen from the side. */
class Cast {
  readonly flight: Flight;
  time = Infinity;
  wall = -1;
  private readonly walls: WallStore;
  private readonly radius: number;

  constructor(walls: WallStore, flight: Flight, radius: number) {
    this.flight = {
      ...flight,
      origin: flat(flight.origin),
      velocity: flat(flight.velocity),
      gravity: flat(flight.gravity),
    };
    this.walls = walls;
    this.radius = radius;
  }

  /** Between the times at which x or y turns back, the arc keeps within the box of its ends. */
  follow(duration: number): void {
    const turns = (axis: Vector): number[] => rootsOf(headway(this.flight, axis, 0), 0, duration, 1);
    const times = [0, ...turns([1, 0, 0]), ...turns([0, 1, 0]), duration].sort((a, b) => a - b);
    const top = mark();
    const found = allocI32(this.walls.count);
    bindWorld(DIRECT, this.walls.arrays);
    for (let k = 1; k < times.length && this.wall < 0; k++) this.search(times[k - 1], times[k], found, 0);
    release(top);
  }

  private search(from: number, to: number, found: Int32Array, halvings: number): void {
    const { flight, radius } = this;
    const start = positionAt(flight, from);
    const end = positionAt(flight, to);
    const pad = radius + blurOf(flight, 2 * (lengthOf(start) + lengthOf(end) + radius), to);
    const [left, right] = [Math.min(start[0], end[0]) - pad, Math.max(start[0], end[0]) + pad];
    const count = gatherWallsInBox(
      left,
      Math.min(start[1], end[1]) - pad,
      right,
      Math.max(start[1], end[1]) + pad,
      STOPS_SHOTS,
      found,
    );
    if (count > FEW_WALLS && halvings < MOST_HALVINGS && lengthOf(minus(end, start)) > pad) {
      this.search(from, (from + to) / 2, found, halvings + 1);
      if (this.wall < 0) this.search((from + to) / 2, to, found, halvings + 1);
    } else {
      for (let k = 0; k < count; k++) this.meet(found[k], from, to);
    }
  }

  private meet(wall: number, from: number, to: number): void {
    const [x1, y1, x2, y2] = this.walls.arrays.segments.array.subarray(4 * wall, 4 * wall + 4);
    const time = timeToWall(this.flight, [x1, y1, 0], [x2, y2, 0], this.radius, from, to);
    if (time < this.time || (time === this.time && wall < this.wall)) {
      this.time = time;
      this.wall = wall;
    }
  }
}

function firstHit(walls: WallStore, drift: Flight, shot: Launch, radius: number): ArcHit | null {
  const { flight, duration } = readFlight(drift, shot);
  const cast = new Cast(walls, flight, radius);
  cast.follow(duration);
  if (cast.wall < 0) return null;
  const [x, y] = positionAt(flight, cast.time);
  return { time: flight.delay + cast.time, wall: cast.wall, x, y };
}

/**
 * The first wall that a shot touches up to `shot.time`, or null. The arena is seen from the side: the arc's x and y
 * are the arena's, and z is left out. The curve itself is tested, not chords of it, and no shot passes between two
 * walls that share an end. A muzzle that touches a wall hits it at once.
 *
 * @param options Those that the shot was aimed with.
 */
export function castArc(arena: World, shooter: Body, shot: Launch, options?: CastArcOptions): ArcHit | null {
  const given = checkOptions("options", options, [...AIM_OPTIONS, "shotRadius"]);
  const radius = checkNumber("options.shotRadius", given.shotRadius, NOT_NEGATIVE, 0);
  return firstHit(stateOf(arena).walls, readDrift(shooter, given), shot, radius);
}

/**
 * As {@link aim}, for a shot that no wall stops, or null if there is none. The arc asked for is tried first and then
 * the others, so a lob takes the high arc when the low one is blocked. A wall does not stop a shot that is already
 * touching the target, so the target may stand on the ground or be a point of it. Walls are met as in {@link castArc}.
 */
export function aimClear(arena: World, shooter: Gun, target: Quarry, options?: CastArcOptions): Shot | null {
  const { walls } = stateOf(arena);
  const given = checkOptions("options", options, [...AIM_OPTIONS, "shotRadius"]);
  const radius = checkNumber("options.shotRadius", given.shotRadius, NOT_NEGATIVE, 0);
  const drift = readDrift(shooter, given);
  const shots = shotsAt(drift, shooter, target);
  const reach = radius + checkNumber("target.radius", target.radius, NOT_NEGATIVE, 0);
  if (given.arc === "high") shots.push(...shots.splice(0, 1));

  const arrives = (shot: Shot): boolean => {
    const hit = firstHit(walls, drift, shot, radius);
    if (hit === null) return true;
    const early = shot.time - hit.time;
    const { vx = 0, vy = 0, ax = 0, ay = 0 } = target;
    const velocity = plus([vx, vy, 0], [ax, ay, 0], (shot.time + hit.time) / 2);
    const apart = minus(plus([shot.x, shot.y, 0], velocity, -early), [hit.x, hit.y, 0]);
    const blur = blurOf(drift, lengthOf([shot.x, shot.y, 0]), 0);
    return early <= DEAD_HEAT * (shot.time - drift.delay) || lengthOf(apart) <= reach + SLANT * blur;
  };
  return shots.find(arrives) ?? null;
}

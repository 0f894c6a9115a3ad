// The ground round a body on which it surely meets no obstacle. It is convex, so a run whose ends lie in it needs no cast.
import { Away } from "../../geometry/segment.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { Bounds } from "../../world/bounds.ts";
import { distanceFromWall, sortAscending, wallCount } from "../../world/walls/query.ts";
import { listWallsAlong, NearbyWalls } from "../nearby-walls.ts";
import { Girth } from "../obstacles.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { Chassis, foresight } from "./chassis.ts";
import { END_X, END_Y, endTime, LEG_SIZE, LEG_VX, LEG_VY, Legs } from "./legs.ts";

const MOST_SIDES: i32 = 8;

export class Clearing {
  /** False if no obstacle is within the body's reach, or it is to pass through them. */
  static bounded: bool = false;
  /** The least gap to any obstacle. */
  static gap: f64 = NaN;
  /** For each of the first obstacles, a unit normal towards the body and the gap along it. */
  static sides: F64 = NO_F64;
  static sideCount: i32 = 0;
  /** The least gap to the rest. */
  static radius: f64 = NaN;
}

export function reserveClearing(): void {
  Clearing.sides = allocF64(3 * MOST_SIDES);
}

export function ignoreObstacles(): void {
  Clearing.bounded = false;
}

function addSide(normalX: f64, normalY: f64, distance: f64, reach: f64): void {
  const gap = maxOf(0, distance - maxOf(Girth.radius, Self.radius));
  if (gap >= reach) return;
  Clearing.bounded = true;
  Clearing.gap = minOf(Clearing.gap, gap);
  if (Clearing.sideCount === MOST_SIDES) {
    Clearing.radius = minOf(Clearing.radius, gap);
    return;
  }
  const at = 3 * Clearing.sideCount++;
  Clearing.sides[at] = normalX;
  Clearing.sides[at + 1] = normalY;
  Clearing.sides[at + 2] = gap;
}

export function measureClearing(): void {
  const reach = Self.speed * foresight();
  Clearing.bounded = false;
  Clearing.gap = Clearing.radius = Infinity;
  Clearing.sideCount = 0;
  if (!Girth.matters) return;
  addSide(1, 0, Self.x - Bounds.minX, reach);
  addSide(0, 1, Self.y - Bounds.minY, reach);
  addSide(-1, 0, Bounds.maxX - Self.x, reach);
  addSide(0, -1, Bounds.maxY - Self.y, reach);
  if (wallCount() === 0) return;
  const count = listWallsAlong(Self.x, Self.y, Self.x, Self.y, maxOf(Girth.radius, Self.radius) + reach);
  sortAscending(NearbyWalls.found, count);
  for (let k = 0; k < count; k++) {
    const distance = distanceFromWall(NearbyWalls.found[k], Self.x, Self.y);
    addSide(Away.x, Away.y, distance, reach);
  }
}

// @inline
export function isInClearing(placeX: f64, placeY: f64): bool {
  const sides = Clearing.sides;
  const x = placeX - Self.x;
  const y = placeY - Self.y;
  let least = Clearing.radius * Clearing.radius - x * x - y * y;
  for (let at = 0; at < 3 * Clearing.sideCount; at += 3) {
    least = minOf(least, sides[at] * x + sides[at + 1] * y + sides[at + 2]);
  }
  return least > 0;
}

/**
 * Of the single steps after the leg at `from`, which ends in the clearing, up to that at `to`: the last up to which each
 * could be followed by braking within it.
 */
// @inline
export function lastClearStep(from: i32, to: i32): i32 {
  const legs = Legs.values;
  const sides = Clearing.sides;
  const braking: f64 = Chassis.brakes ? (Rules.step * Chassis.fastest) / (2 * Chassis.push) : 0;
  const reach = Chassis.fastest * (endTime(to) + braking);
  if (reach >= Clearing.radius) return from;
  for (let side = 0; side < 3 * Clearing.sideCount; side += 3) {
    if (reach < sides[side + 2]) continue;
    let at = from + LEG_SIZE;
    for (; at <= to; at += LEG_SIZE) {
      const x = legs[at + END_X] - Self.x;
      const y = legs[at + END_Y] - Self.y;
      const closing = minOf(0, sides[side] * legs[at + LEG_VX] + sides[side + 1] * legs[at + LEG_VY]);
      if (sides[side] * x + sides[side + 1] * y + sides[side + 2] + closing * braking <= 0) break;
    }
    to = at - LEG_SIZE;
  }
  return to;
}

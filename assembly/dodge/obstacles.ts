// Bounds and walls, as the agent in hand meets them.

import { Away } from "../geometry/segment.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { Bounds } from "../world/bounds.ts";
import { STOPS_AGENTS } from "../world/walls/kinds.ts";
import { distanceFromWall, gatherWallsAlong, timeToOneWall, wallCount, wallX1, wallY1 } from "../world/walls/query.ts";
import { MOST_FACES, Planes, pushPlane } from "./half-planes.ts";
import { Rules } from "./rules.ts";
import { Self, Trial } from "./state.ts";

/** A velocity within this angle of an obstacle's face runs along it. */
const GRAZING: f64 = 1e-12;

/** What ended the last run measured. */
export class Blocker {
  static normalX: f64 = NaN;
  static normalY: f64 = NaN;
  static gap: f64 = NaN;
  /** Whether the agent lies across anything, this or not. */
  static overlapped: bool = false;
}

/** The obstacle in hand. It lies wholly behind a line `gap` from the agent's rim, whose normal points at the agent. */
class Face {
  static normalX: f64 = NaN;
  static normalY: f64 = NaN;
  static gap: f64 = NaN;
  /** Gaps and overlaps below this are rounding. */
  static tolerance: f64 = NaN;
}

class Girth {
  static tolerance: f64 = NaN;
  /** Against walls even a point has some, or rounding would decide which side of one it is on. */
  static radius: f64 = NaN;
  /** Whether the bounds are within its reach. */
  static nearBounds: bool = false;
  static walls: I32 = NO_I32;
}

export function reserveObstacles(): void {
  Girth.walls = allocI32(wallCount());
}

/** Prepares for the agent in hand. */
// @inline
export function sizeUp(): void {
  const reach = Self.radius + Self.speed * Rules.longest;
  Girth.tolerance = 1e-11 * reach + 1e-15 * (Math.abs(Self.x) + Math.abs(Self.y));
  Girth.radius = maxOf(Self.radius, 16 * Girth.tolerance);
  const inX = Self.x - Bounds.minX > reach && Bounds.maxX - Self.x > reach;
  Girth.nearBounds = !(inX && Self.y - Bounds.minY > reach && Bounds.maxY - Self.y > reach);
}

/** Sides count from 0 in the order of the bounds' numbers. */
function faceSide(side: i32): void {
  Face.normalX = side === 0 ? 1 : side === 2 ? -1 : 0;
  Face.normalY = side === 1 ? 1 : side === 3 ? -1 : 0;
  if (side < 2) Face.gap = (side === 0 ? Self.x - Bounds.minX : Self.y - Bounds.minY) - Self.radius;
  else Face.gap = (side === 2 ? Bounds.maxX - Self.x : Bounds.maxY - Self.y) - Self.radius;
  Face.tolerance = Girth.tolerance;
}

function faceWall(wall: i32): void {
  Face.tolerance = Girth.tolerance + 1e-15 * (Math.abs(Self.x - wallX1(wall)) + Math.abs(Self.y - wallY1(wall)));
  Face.gap = distanceFromWall(wall, Self.x, Self.y) - Girth.radius;
  Face.normalX = Away.x;
  Face.normalY = Away.y;
}

/** When the trial's run reaches the face's line, if that is before its limit; else Infinity. */
// @inline
function timeToFace(): f64 {
  if (Face.gap < -Face.tolerance) Blocker.overlapped = true;
  const closing = -(Face.normalX * Trial.vx + Face.normalY * Trial.vy);
  const gap = maxOf(0, Face.gap);
  return gap >= closing * Trial.limit || closing <= GRAZING * Self.speed ? Infinity : gap / closing;
}

// @inline
function blockAt(time: f64): void {
  if (time >= Trial.limit) return;
  Trial.limit = time;
  Blocker.normalX = Face.normalX;
  Blocker.normalY = Face.normalY;
  Blocker.gap = maxOf(0, Face.gap);
}

function meetWall(wall: i32): void {
  faceWall(wall);
  if (timeToFace() === Infinity) return;
  if (Face.gap < -Face.tolerance) {
    blockAt(0);
    return;
  }
  // A slightly smaller disc says whether it hits, so that sliding along one wall does not catch on the next in line.
  const slim = maxOf(0, Girth.radius - 4 * Face.tolerance);
  const hit = timeToOneWall(wall, Self.x, Self.y, Trial.vx, Trial.vy, Rules.longest, slim);
  if (hit < Rules.longest)
    blockAt(minOf(hit, timeToOneWall(wall, Self.x, Self.y, Trial.vx, Trial.vy, hit, Girth.radius)));
}

function meetObstacles(): void {
  for (let side = 0; side < 4 && Girth.nearBounds; side++) {
    faceSide(side);
    blockAt(timeToFace());
  }
  if (wallCount() === 0) return;
  const toX = Self.x + Trial.vx * Trial.limit;
  const toY = Self.y + Trial.vy * Trial.limit;
  const count = gatherWallsAlong(Self.x, Self.y, toX, toY, Girth.radius, STOPS_AGENTS, Girth.walls);
  for (let k = 0; k < count; k++) meetWall(Girth.walls[k]);
}

/** Sets `Trial.limit` to how long its velocity can be held without going into an obstacle, or further into one. */
// @inline
export function measureRun(): void {
  Trial.limit = Rules.longest;
  Blocker.overlapped = false;
  if (Girth.nearBounds || wallCount() > 0) meetObstacles();
}

/**
 * Adds a plane for each obstacle that the agent can touch within `seconds`: its normal, with the gap in place of a
 * bound. These only steer, since every run is measured afterwards, so their number can be capped.
 */
// @inline
export function pushFaces(seconds: f64): void {
  if (Girth.nearBounds || wallCount() > 0) pushFacesWithin(Self.speed * seconds);
}

function pushFacesWithin(range: f64): void {
  const most = Planes.count + MOST_FACES;
  const count = gatherWallsAlong(
    Self.x,
    Self.y,
    Self.x,
    Self.y,
    Girth.radius + range + Girth.tolerance,
    STOPS_AGENTS,
    Girth.walls,
  );
  for (let k = -4; k < count && Planes.count < most; k++) {
    if (k < 0) faceSide(k + 4);
    else faceWall(Girth.walls[k]);
    if (Face.gap <= range + Face.tolerance) pushPlane(Face.normalX, Face.normalY, Face.gap);
  }
}

// Bounds and walls, as the agent in hand meets them.
import { maxOf } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { meetDisc } from "../world/walls/meet.ts";
import { gatherWallsAlong, wallCount, wallX1, wallX2, wallY1, wallY2 } from "../world/walls/query.ts";
import { Probe } from "../world/walls/state.ts";
import { MOST_FACES, Planes, pushPlane } from "./half-planes.ts";
import { Rules, Self, Trial } from "./state.ts";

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

class Body {
  static tolerance: f64 = NaN;
  /** Against walls even a point has some, or rounding would decide which side of one it is on. */
  static radius: f64 = NaN;
  /** Whether the bounds are within its reach. */
  static nearBounds: bool = false;
  static walls: I32 = NO_I32;
}

export function reserveObstacles(): void {
  Body.walls = allocI32(wallCount());
}

/** Prepares for the agent in hand. */
// @inline
export function sizeUp(): void {
  const reach = Self.radius + Self.speed * Rules.longest;
  Body.tolerance = 1e-11 * reach + 1e-15 * (Math.abs(Self.x) + Math.abs(Self.y));
  Body.radius = maxOf(Self.radius, 16 * Body.tolerance);
  const inX = Self.x - Rules.minX > reach && Rules.maxX - Self.x > reach;
  Body.nearBounds = !(inX && Self.y - Rules.minY > reach && Rules.maxY - Self.y > reach);
}

/** Sides count from 0 in the order of the bounds' numbers. */
function faceSide(side: i32): void {
  Face.normalX = side === 0 ? 1 : side === 2 ? -1 : 0;
  Face.normalY = side === 1 ? 1 : side === 3 ? -1 : 0;
  if (side < 2) Face.gap = (side === 0 ? Self.x - Rules.minX : Self.y - Rules.minY) - Self.radius;
  else Face.gap = (side === 2 ? Rules.maxX - Self.x : Rules.maxY - Self.y) - Self.radius;
  Face.tolerance = Body.tolerance;
}

function faceWall(wall: i32): void {
  const ex = wallX2(wall) - wallX1(wall);
  const ey = wallY2(wall) - wallY1(wall);
  let x = Self.x - wallX1(wall);
  let y = Self.y - wallY1(wall);
  const along = x * ex + y * ey;
  const length2 = ex * ex + ey * ey;
  Face.tolerance = Body.tolerance + 1e-15 * (Math.abs(x) + Math.abs(y));
  if (along > 0 && along < length2) {
    const offset = ex * y - ey * x;
    const perLength = (offset < 0 ? -1.0 : 1.0) / Math.sqrt(length2);
    Face.normalX = -ey * perLength;
    Face.normalY = ex * perLength;
    Face.gap = offset * perLength - Body.radius;
    return;
  }
  if (along > 0) {
    x = Self.x - wallX2(wall);
    y = Self.y - wallY2(wall);
  }
  const distance = Math.sqrt(x * x + y * y);
  Face.normalX = distance > 0 ? x / distance : 1;
  Face.normalY = distance > 0 ? y / distance : 0;
  Face.gap = distance - Body.radius;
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
  Probe.x = Self.x;
  Probe.y = Self.y;
  Probe.dx = Trial.vx;
  Probe.dy = Trial.vy;
  Probe.limit = Rules.longest;
  // A slightly smaller disc says whether it hits, so that sliding along one wall does not catch on the next in line.
  Probe.radius = maxOf(0, Body.radius - 4 * Face.tolerance);
  meetDisc(wall);
  if (Probe.limit === Rules.longest) return;
  Probe.radius = Body.radius;
  meetDisc(wall);
  blockAt(Probe.limit);
}

function meetObstacles(): void {
  for (let side = 0; side < 4 && Body.nearBounds; side++) {
    faceSide(side);
    blockAt(timeToFace());
  }
  if (wallCount() === 0) return;
  const toX = Self.x + Trial.vx * Trial.limit;
  const toY = Self.y + Trial.vy * Trial.limit;
  const count = gatherWallsAlong(Self.x, Self.y, toX, toY, Body.radius, Body.walls);
  for (let k = 0; k < count; k++) meetWall(Body.walls[k]);
}

/** Sets `Trial.limit` to how long its velocity can be held without going into an obstacle, or further into one. */
// @inline
export function measureRun(): void {
  Trial.limit = Rules.longest;
  Blocker.overlapped = false;
  if (Body.nearBounds || wallCount() > 0) meetObstacles();
}

/**
 * Adds a plane for each obstacle that the agent can touch within `seconds`: its normal, with the gap in place of a
 * bound. These only steer, since every run is measured afterwards, so their number can be capped.
 */
// @inline
export function pushFaces(seconds: f64): void {
  if (Body.nearBounds || wallCount() > 0) pushFacesWithin(Self.speed * seconds);
}

function pushFacesWithin(range: f64): void {
  const most = Planes.count + MOST_FACES;
  const count = gatherWallsAlong(Self.x, Self.y, Self.x, Self.y, Body.radius + range + Body.tolerance, Body.walls);
  for (let k = -4; k < count && Planes.count < most; k++) {
    if (k < 0) faceSide(k + 4);
    else faceWall(Body.walls[k]);
    if (Face.gap <= range + Face.tolerance) pushPlane(Face.normalX, Face.normalY, Face.gap);
  }
}

// Bounds and walls, as the agent in hand meets them.
import { Away, leanOf, singleBlur } from "../geometry/segment.ts";
import { ROUNDING } from "../geometry/tolerances.ts";
import { maxInt, maxOf, minOf } from "../primitives/math.ts";
import { Bounds, depthInBounds } from "../world/bounds.ts";
import {
  distanceFromWall,
  sortAscending,
  timeToOneWall,
  timeToWallsAmong,
  wallCount,
  wallX1,
  wallY1,
} from "../world/walls/query.ts";
import { Hit, Walls } from "../world/walls/state.ts";
import { MOST_FACES, Planes, pushPlane } from "./half-planes.ts";
import { listWallsAlong, NearbyWalls } from "./nearby-walls.ts";
import { Rules } from "./rules.ts";
import { Self, Trial } from "./state.ts";

/** A velocity within this angle of an obstacle's face runs along it. */
const GRAZING: f64 = 1e-12;
/** A run meets a wall squarely if it closes on it at this share of top speed. */
const SQUARELY: f64 = 0.01;
/** A share of the agent's size and step that covers the rounding of its moves. */
const DRIFT: f64 = 1e-11;

/** What ended the last run measured. */
export class Blocker {
  static normalX: f64 = NaN;
  static normalY: f64 = NaN;
  static gap: f64 = NaN;
  /** How far the agent lies across a wall, this or another, at worst; and across the bounds. 0 for mere rounding. */
  static inWalls: f64 = NaN;
  static inBounds: f64 = NaN;
}

/** The obstacle in hand. It lies wholly behind a line `gap` from the agent's rim, whose normal points at the agent. */
class Face {
  static normalX: f64 = NaN;
  static normalY: f64 = NaN;
  static gap: f64 = NaN;
  /** Gaps and overlaps below this are rounding. */
  static tolerance: f64 = NaN;
}

/** The agent's size against obstacles. */
export class Girth {
  static tolerance: f64 = NaN;
  /** Even a point has some, or rounding would decide which side of a wall it is on. */
  static radius: f64 = NaN;
  /** Whether the bounds are within its reach. */
  static nearBounds: bool = false;
  /** If not, there is no obstacle to meet, and its size is not measured. */
  static matters: bool = false;
}

/** The radius that keeps the agent's centre on its side of walls when the game rounds its next place. */
// @inline
function leastRadius(): f64 {
  const stride = Self.speed * Rules.step;
  const least = 16 * Girth.tolerance;
  if (stride / 4 <= Self.radius) return least;
  // Round numbers far from the origin pass for f32 too, and must not make a giant of a point.
  return maxOf(least, minOf(4 * (singleBlur(Self.x) + singleBlur(Self.y)), stride / 4));
}

function measureGirth(): void {
  const place = Math.abs(Self.x) + Math.abs(Self.y);
  Girth.tolerance = DRIFT * (Self.radius + Self.speed * Rules.step) + (ROUNDING / 4) * place;
  Girth.radius = maxOf(Self.radius, leastRadius());
}

// @inline
function reachOfRun(): f64 {
  return Self.radius + Self.speed * Rules.longest;
}

function lookForBounds(): void {
  Girth.nearBounds = depthInBounds(Self.x, Self.y) <= reachOfRun();
}

/** Prepares for the agent in hand. */
// @inline
export function sizeUp(): void {
  Girth.nearBounds = false;
  if (NearbyWalls.depth <= reachOfRun()) lookForBounds();
  Girth.matters = Girth.nearBounds || wallCount() > 0;
  if (Girth.matters) measureGirth();
}

/** How deep in an obstacle the agent may lean, and count as touching it: f32 places and tight gaps leave it so. */
export function allowedLean(): f64 {
  return leanOf(Self.x, Self.y, Self.radius);
}

/** Makes the agent thinner by `depth` against walls, or by a negative one stouter again. */
export function slim(depth: f64): void {
  Girth.radius -= depth;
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
  Face.gap = distanceFromWall(wall, Self.x, Self.y) - Girth.radius;
  Face.normalX = Away.x;
  Face.normalY = Away.y;
  // Only the part of a long wall's offset that lies along the normal can spoil the gap.
  const offset = Math.abs((Self.x - wallX1(wall)) * Away.x) + Math.abs((Self.y - wallY1(wall)) * Away.y);
  Face.tolerance = Girth.tolerance + ROUNDING * offset + GRAZING * Math.abs(Face.gap);
}

/** When the trial's run reaches the face's line, if that is before its limit; else Infinity. */
// @inline
function timeToFace(): f64 {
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
  const overlaps = Face.gap < -Face.tolerance;
  if (overlaps) Blocker.inWalls = maxOf(Blocker.inWalls, -Face.gap);
  if (timeToFace() === Infinity) return;
  if (overlaps) {
    blockAt(0);
    return;
  }
  // A slightly smaller disc says whether it hits, so that sliding along one wall does not catch on the next in line.
  const smaller = maxOf(0, Girth.radius - 4 * Face.tolerance);
  const hit = timeToOneWall(wall, Self.x, Self.y, Trial.vx, Trial.vy, Rules.longest, smaller);
  if (hit >= Rules.longest) return;
  const time = minOf(hit, timeToOneWall(wall, Self.x, Self.y, Trial.vx, Trial.vy, hit, Girth.radius));
  if (time < Rules.step && time > 0) {
    // The face where it would touch, so that a graze of a wall's end turns it only a little.
    distanceFromWall(wall, Self.x + Trial.vx * time, Self.y + Trial.vy * time);
    Face.normalX = Away.x;
    Face.normalY = Away.y;
    Face.gap = -(Away.x * Trial.vx + Away.y * Trial.vy) * time;
  }
  blockAt(time);
}

/** Most runs meet none of the walls found, or meet the first squarely and after a step. False for any other. */
// @inline
function meetWallsPlainly(count: i32): bool {
  const smaller = Girth.radius - 4 * Girth.tolerance;
  const hit = timeToWallsAmong(NearbyWalls.found, count, Self.x, Self.y, Trial.vx, Trial.vy, Trial.limit, smaller);
  if (hit === Infinity) return true;
  // The face where it touches, whose line passes through an end of the wall.
  distanceFromWall(Hit.wall, Self.x + Trial.vx * hit, Self.y + Trial.vy * hit);
  const end = 4 * Hit.wall + 2 * maxInt(Away.end, 0);
  Face.normalX = Away.x;
  Face.normalY = Away.y;
  Face.gap = (Self.x - Walls.segments[end]) * Away.x + (Self.y - Walls.segments[end + 1]) * Away.y - Girth.radius;
  const closing = -(Away.x * Trial.vx + Away.y * Trial.vy);
  if (closing <= SQUARELY * Self.speed || Face.gap < closing * Rules.step) return false;
  blockAt(minOf(hit, Face.gap / closing));
  return true;
}

function meetObstacles(): void {
  for (let side = 0; side < 4 && Girth.nearBounds; side++) {
    faceSide(side);
    if (Face.gap < -Face.tolerance) Blocker.inBounds = maxOf(Blocker.inBounds, -Face.gap);
    blockAt(timeToFace());
  }
  if (wallCount() === 0) return;
  const toX = Self.x + Trial.vx * Trial.limit;
  const toY = Self.y + Trial.vy * Trial.limit;
  const count = listWallsAlong(Self.x, Self.y, toX, toY, Girth.radius);
  if (count === 0 || meetWallsPlainly(count)) return;
  sortAscending(NearbyWalls.found, count);
  for (let k = 0; k < count; k++) meetWall(NearbyWalls.found[k]);
}

/** Sets `Trial.limit` to how long its velocity can be held without going into an obstacle, or further into one. */
// @inline
export function measureRun(): void {
  Trial.limit = Rules.longest;
  Blocker.inWalls = 0;
  Blocker.inBounds = 0;
  if (Girth.matters) meetObstacles();
}

/**
 * Adds a plane for each obstacle that the agent can touch within `seconds`: its normal, with the gap in place of a
 * bound. These only steer, since every run is measured afterwards, so their number can be capped.
 */
// @inline
export function pushFaces(seconds: f64): void {
  if (Girth.matters) pushFacesWithin(Self.speed * seconds);
}

function pushFacesWithin(range: f64): void {
  const most = Planes.count + MOST_FACES;
  const count = listWallsAlong(Self.x, Self.y, Self.x, Self.y, Girth.radius + range + Girth.tolerance);
  sortAscending(NearbyWalls.found, count);
  for (let k = Girth.nearBounds ? -4 : 0; k < count && Planes.count < most; k++) {
    if (k < 0) faceSide(k + 4);
    else faceWall(NearbyWalls.found[k]);
    if (Face.gap <= range + Face.tolerance) pushPlane(Face.normalX, Face.normalY, Face.gap);
  }
}

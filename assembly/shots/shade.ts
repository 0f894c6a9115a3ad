// What the shooter has learnt of the things round it. Each one that hides a target or stops a shot casts a shadow over
// a range of bearings, and whole nodes of targets in shadow are then passed over. Shadows only save work.

import { bearing } from "../geometry/angles.ts";
import { lengthOf } from "../geometry/segment.ts";
import { BLUR, SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { STOPS_SIGHT } from "../world/walls/kinds.ts";
import { timeToWall, wallX1, wallX2, wallY1, wallY2 } from "../world/walls/query.ts";
import { Hit } from "../world/walls/state.ts";
import { Muzzle } from "./muzzle.ts";
import { Patch, spanPatch } from "./patch.ts";

const TURN: f64 = 4;
const MOST_SECTORS: i32 = 2048;
/** Enough looks to find the walls of a small room. */
const MOST_LOOKS: i32 = 8;
/** A disc casts the shadow of one this much smaller, which leaves room for rounding. */
const SHRUNK: f64 = 0.98;

// The two layers of shade, each known by its first sector. A depth is a length of the line of sight, or of the flight.
export const SIGHT: i32 = 0;
export const FLIGHT: i32 = 2048;

/** Sector k runs from `starts[k]` to the next start, and hides all beyond `depths[k]` or behind `walls[k]`. */
export class Shade {
  /** The number of sectors in each layer; 0 while it has no shadow. */
  static sightCount: i32 = 0;
  static flightCount: i32 = 0;
  /** Nothing further off than this is in sight, in any direction. */
  static horizon: f64 = NaN;
  /** While that is infinite, a sector of sight that has no shadow. */
  static gap: i32 = 0;
  static starts: F64 = NO_F64;
  static depths: F64 = NO_F64;
  static walls: I32 = NO_I32;
  /** The last wall that hid a target from anyone, or -1. */
  static lastWall: i32 = -1;
}

export function reserveShade(): void {
  Shade.starts = allocF64(2 * MOST_SECTORS);
  Shade.depths = allocF64(2 * MOST_SECTORS);
  Shade.walls = allocI32(2 * MOST_SECTORS);
  Shade.lastWall = -1;
}

// @inline
export function clearShade(): void {
  Shade.sightCount = 0;
  Shade.flightCount = 0;
  Shade.horizon = Infinity;
}

// @inline
function countOf(layer: i32): i32 {
  return layer === SIGHT ? Shade.sightCount : Shade.flightCount;
}

// @inline
function setCount(layer: i32, count: i32): void {
  if (layer === SIGHT) Shade.sightCount = count;
  else Shade.flightCount = count;
}

function sectorAt(layer: i32, angle: f64): i32 {
  let sector = layer;
  for (let span = countOf(layer); span > 1; span -= span >> 1) {
    sector += (span >> 1) & (Shade.starts[sector + (span >> 1)] <= angle ? -1 : 0);
  }
  return sector;
}

/** Makes a sector start at `angle`, and returns it. */
function splitAt(layer: i32, angle: f64): i32 {
  const sector = sectorAt(layer, angle);
  if (Shade.starts[sector] === angle) return sector;
  for (let k = layer + countOf(layer); k > sector; k--) {
    Shade.starts[k] = Shade.starts[k - 1];
    Shade.depths[k] = Shade.depths[k - 1];
    Shade.walls[k] = Shade.walls[k - 1];
  }
  setCount(layer, countOf(layer) + 1);
  Shade.starts[sector + 1] = angle;
  return sector + 1;
}

/** Shades the bearings anticlockwise from `from` to `to`, but for sectors that already hide all beyond `keep`. */
function cast(layer: i32, from: f64, to: f64, depth: f64, wall: i32, keep: f64): void {
  if (from > to) {
    cast(layer, from, TURN + 1, depth, wall, keep);
    cast(layer, -1, to, depth, wall, keep);
    return;
  }
  if (countOf(layer) === 0 || countOf(layer) > MOST_SECTORS - 2) {
    setCount(layer, 1);
    Shade.starts[layer] = -Infinity;
    Shade.depths[layer] = Infinity;
    Shade.walls[layer] = -1;
  }
  const first = splitAt(layer, from);
  for (let sector = splitAt(layer, to) - 1; sector >= first; sector--) {
    if (Shade.depths[sector] <= keep) continue;
    Shade.depths[sector] = depth;
    Shade.walls[sector] = wall;
  }
}

/** The greatest depth of sight, which is finite once walls have been met all round. If not, it sets `Shade.gap`. */
function deepestSight(): f64 {
  let deepest: f64 = 0;
  const end = SIGHT + Shade.sightCount;
  for (let sector = sectorAt(SIGHT, -SLACK); sector < end && Shade.starts[sector] <= TURN + SLACK; sector++) {
    if (Shade.depths[sector] === Infinity) {
      Shade.gap = sector;
      return Infinity;
    }
    deepest = maxOf(deepest, Shade.depths[sector]);
  }
  return deepest;
}

/** Notes a wall that has ended a line of sight, or a flight, of length `distance`. */
export function shadeWall(layer: i32, wall: i32, distance: f64): void {
  if (layer === SIGHT) Shade.lastWall = wall;
  const ax = wallX1(wall) - Muzzle.x;
  const ay = wallY1(wall) - Muzzle.y;
  const bx = wallX2(wall) - Muzzle.x;
  const by = wallY2(wall) - Muzzle.y;
  const turn = ax * by - ay * bx;
  const depthSquared = maxOf(ax * ax + ay * ay, bx * bx + by * by);
  if (Math.abs(turn) > SLACK * depthSquared) {
    const a = bearing(ax, ay);
    const b = bearing(bx, by);
    const depth = Math.sqrt(depthSquared) * (1 + SLACK);
    cast(layer, turn > 0 ? a : b, turn > 0 ? b : a, depth, wall, minOf(depth, distance));
  } else if (layer === SIGHT && turn === 0 && timeToWall(Muzzle.x, Muzzle.y, 0, 0, 0, 0, STOPS_SIGHT) === 0) {
    // A gun that is on a wall sees nothing.
    cast(SIGHT, -1, TURN + 1, 0, -1, 0);
  }
  if (layer === SIGHT && Shade.sightCount > 0) Shade.horizon = deepestSight();
}

/** Looks into the gaps between the shadows of sight, until there are none or one is open for about `range`. */
export function lookRound(range: f64): void {
  for (let looks = 0; looks < MOST_LOOKS && Shade.sightCount > 0 && Shade.horizon === Infinity; looks++) {
    const to = Shade.gap + 1 < SIGHT + Shade.sightCount ? minOf(Shade.starts[Shade.gap + 1], TURN) : TURN;
    const middle = 0.5 * (maxOf(0, Shade.starts[Shade.gap]) + to);
    // The inverse of `bearing`.
    const y = 1 - Math.abs(middle - 2);
    const x = middle < 2 ? 1 - Math.abs(y) : Math.abs(y) - 1;
    if (timeToWall(Muzzle.x, Muzzle.y, x, y, range, 0, STOPS_SIGHT) === Infinity) return;
    shadeWall(SIGHT, Hit.wall, Infinity);
  }
}

/** Notes that shots which have flown `depth` are stopped within `reach` of (x, y), which is measured from the gun. */
export function shadeDisc(x: f64, y: f64, reach: f64, depth: f64): void {
  const distance = lengthOf(x, y);
  // One less the cosine of half the arc that the disc cuts from the circle of such shots.
  const versine =
    (SHRUNK * reach * (SHRUNK * reach) - (distance - depth) * (distance - depth)) / (2 * distance * depth);
  const beyond = depth * (1 + SLACK);
  if (versine >= 2) {
    cast(FLIGHT, -1, TURN + 1, beyond, -1, beyond);
  } else if (versine > BLUR) {
    const cos = 1 - versine;
    const sin = Math.sqrt(versine * (2 - versine));
    const from = bearing(x * cos + y * sin, y * cos - x * sin);
    cast(FLIGHT, from, bearing(x * cos - y * sin, y * cos + x * sin), beyond, -1, beyond);
  }
}

/** Whether the patch's discs lie wholly on the far side of a wall's line. */
function isBehind(wall: i32): bool {
  const ex = wallX2(wall) - wallX1(wall);
  const ey = wallY2(wall) - wallY1(wall);
  const offset = (wallX1(wall) - Muzzle.x) * ey - (wallY1(wall) - Muzzle.y) * ex;
  const side = offset < 0 ? -1.0 : 1.0;
  const byX = minOf(Patch.minX * ey * side, Patch.maxX * ey * side);
  const byY = minOf(-Patch.minY * ex * side, -Patch.maxY * ex * side);
  return byX + byY - 1e-6 * (Math.abs(byX) + Math.abs(byY)) > offset * side + Patch.radius * lengthOf(ex, ey);
}

function covers(layer: i32, from: f64, to: f64, depth: f64): bool {
  const end = layer + countOf(layer);
  for (let sector = sectorAt(layer, from - SLACK); sector < end && Shade.starts[sector] <= to + SLACK; sector++) {
    if (!(Shade.depths[sector] < depth || (Shade.walls[sector] >= 0 && isBehind(Shade.walls[sector])))) return false;
  }
  return true;
}

/** Whether all of the patch, none of which is nearer than `depth`, is in the shadows of a layer that has some. */
export function isShaded(layer: i32, depth: f64): bool {
  if (!spanPatch()) return covers(layer, 0, TURN, depth);
  if (Patch.from <= Patch.to) return covers(layer, Patch.from, Patch.to, depth);
  return covers(layer, Patch.from, TURN, depth) && covers(layer, 0, Patch.to, depth);
}

// What the shooter has learnt of the walls round it. Each one that hides a target casts a shadow over a range of
// bearings, and whole nodes of targets in shadow are then passed over. Shadows only save work: none decides a shot.

import { bearing } from "../geometry/angles.ts";
import { SLACK } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { STOPS_SIGHT } from "../world/walls/kinds.ts";
import { timeToWall, wallX1, wallX2, wallY1, wallY2 } from "../world/walls/query.ts";
import { Muzzle } from "./muzzle.ts";
import { Patch, spanPatch } from "./patch.ts";

const TURN: f64 = 4;
const MOST_SECTORS: i32 = 2048;

/** Sector k runs from `starts[k]` to the next start, and hides all beyond `depths[k]` or behind `walls[k]`. */
export class Shade {
  static count: i32 = 0;
  static starts: F64 = NO_F64;
  static depths: F64 = NO_F64;
  static walls: I32 = NO_I32;
  /** The last wall that hid a target from anyone, or -1. */
  static lastWall: i32 = -1;
}

export function reserveShade(): void {
  Shade.starts = allocF64(MOST_SECTORS);
  Shade.depths = allocF64(MOST_SECTORS);
  Shade.walls = allocI32(MOST_SECTORS);
  Shade.lastWall = -1;
}

// @inline
export function clearShade(): void {
  Shade.count = 0;
}

function sectorAt(angle: f64): i32 {
  let sector = 0;
  for (let span = Shade.count; span > 1; span -= span >> 1) {
    sector += (span >> 1) & (Shade.starts[sector + (span >> 1)] <= angle ? -1 : 0);
  }
  return sector;
}

/** Makes a sector start at `angle`, and returns it. */
function splitAt(angle: f64): i32 {
  const sector = sectorAt(angle);
  if (Shade.starts[sector] === angle) return sector;
  for (let k = Shade.count++; k > sector; k--) {
    Shade.starts[k] = Shade.starts[k - 1];
    Shade.depths[k] = Shade.depths[k - 1];
    Shade.walls[k] = Shade.walls[k - 1];
  }
  Shade.starts[sector + 1] = angle;
  return sector + 1;
}

/** Shades the bearings anticlockwise from `from` to `to`, but for sectors that already hide all beyond `keep`. */
function cast(from: f64, to: f64, depth: f64, wall: i32, keep: f64): void {
  if (from > to) {
    cast(from, TURN + 1, depth, wall, keep);
    cast(-1, to, depth, wall, keep);
    return;
  }
  if (Shade.count === 0 || Shade.count > MOST_SECTORS - 2) {
    Shade.count = 1;
    Shade.starts[0] = -Infinity;
    Shade.depths[0] = Infinity;
    Shade.walls[0] = -1;
  }
  const first = splitAt(from);
  for (let sector = splitAt(to) - 1; sector >= first; sector--) {
    if (Shade.depths[sector] <= keep) continue;
    Shade.depths[sector] = depth;
    Shade.walls[sector] = wall;
  }
}

/** Notes a wall that hides a target whose rim is `distance` away. */
export function shadeWall(wall: i32, distance: f64): void {
  Shade.lastWall = wall;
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
    cast(turn > 0 ? a : b, turn > 0 ? b : a, depth, wall, minOf(depth, distance));
  } else if (turn === 0 && timeToWall(Muzzle.x, Muzzle.y, 0, 0, 0, 0, STOPS_SIGHT) === 0) {
    // A gun that is on a wall sees nothing.
    cast(-1, TURN + 1, 0, -1, 0);
  }
}

/** Whether the patch's discs lie wholly on the far side of a wall's line. */
function isBehind(wall: i32): bool {
  const ex = wallX2(wall) - wallX1(wall);
  const ey = wallY2(wall) - wallY1(wall);
  const offset = (wallX1(wall) - Muzzle.x) * ey - (wallY1(wall) - Muzzle.y) * ex;
  const scale = (offset < 0 ? -1.0 : 1.0) / Math.sqrt(ex * ex + ey * ey);
  const byX = minOf(Patch.minX * ey * scale, Patch.maxX * ey * scale);
  const byY = minOf(-Patch.minY * ex * scale, -Patch.maxY * ex * scale);
  return byX + byY - 1e-6 * (Math.abs(byX) + Math.abs(byY)) > offset * scale + Patch.radius;
}

function covers(from: f64, to: f64, depth: f64): bool {
  for (let sector = sectorAt(from - SLACK); sector < Shade.count && Shade.starts[sector] <= to + SLACK; sector++) {
    if (!(Shade.depths[sector] < depth || (Shade.walls[sector] >= 0 && isBehind(Shade.walls[sector])))) return false;
  }
  return true;
}

/** Whether all of the patch, none of which is nearer than `depth`, is in shadow. */
export function isShaded(depth: f64): bool {
  if (!spanPatch()) return false;
  if (Patch.from <= Patch.to) return covers(Patch.from, Patch.to, depth);
  return covers(Patch.from, TURN, depth) && covers(0, Patch.to, depth);
}

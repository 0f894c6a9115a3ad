// Where a disc's centre is while it touches an obstacle: on lines and circles, which are called rims here. They are
// taken from the point that a search starts at, so the nearest place on one is its foot, and corners are their crossings.
import { lengthOf } from "../../geometry/segment.ts";
import { maxOf } from "../../primitives/math.ts";
import type { F64 } from "../../primitives/memory.ts";
import { boundOf, FIRST_DISC, FIRST_SIDE } from "./room.ts";
import { Walls } from "./state.ts";

// A circle is its centre and its radius. A line is the places whose dot product with a unit normal is its offset.
const RIM_X: i32 = 0;
const RIM_Y: i32 = 1;
const RIM_SIZE: i32 = 2;
const RIM_IS_LINE: i32 = 3;
export const RIM_FIELDS: i32 = 4;
/** A wall has two ends and two faces. */
export const MOST_RIMS: i32 = 4;

/** The place last found on rims. Two crossings lie at it plus and minus the spread. */
export class OnRim {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static spreadX: f64 = NaN;
  static spreadY: f64 = NaN;
}

function putRim(rims: F64, at: i32, x: f64, y: f64, size: f64, isLine: bool): i32 {
  rims[at + RIM_X] = x;
  rims[at + RIM_Y] = y;
  rims[at + RIM_SIZE] = size;
  rims[at + RIM_IS_LINE] = isLine ? 1 : 0;
  return at + RIM_FIELDS;
}

function putWallRims(rims: F64, at: i32, wall: i32, x: f64, y: f64, radius: f64): i32 {
  const ends = Walls.segments;
  const ax = ends[4 * wall] - x;
  const ay = ends[4 * wall + 1] - y;
  const bx = ends[4 * wall + 2] - x;
  const by = ends[4 * wall + 3] - y;
  const edgeX = ends[4 * wall + 2] - ends[4 * wall];
  const edgeY = ends[4 * wall + 3] - ends[4 * wall + 1];
  const length = lengthOf(edgeX, edgeY);
  at = putRim(rims, at, ax, ay, radius, false);
  if (length === 0) return at;
  const normalX = -edgeY / length;
  const normalY = edgeX / length;
  const offset = lengthOf(ax, ay) < lengthOf(bx, by) ? normalX * ax + normalY * ay : normalX * bx + normalY * by;
  at = putRim(rims, at, bx, by, radius, false);
  at = putRim(rims, at, normalX, normalY, offset + radius, true);
  return putRim(rims, at, normalX, normalY, offset - radius, true);
}

/** Writes an obstacle's rims, as seen from (x, y), from `rims[at]` on. Returns where they end. */
export function putRims(rims: F64, at: i32, obstacle: i32, x: f64, y: f64, radius: f64, discs: F64): i32 {
  if (obstacle >= 0) return putWallRims(rims, at, obstacle, x, y, radius);
  if (obstacle <= FIRST_DISC) {
    const disc = 3 * (FIRST_DISC - obstacle);
    return putRim(rims, at, discs[disc] - x, discs[disc + 1] - y, discs[disc + 2] + radius, false);
  }
  const side = FIRST_SIDE - obstacle;
  const limit = boundOf(side) + (side < 2 ? radius : -radius);
  return (side & 1) === 0 ? putRim(rims, at, 1, 0, limit - x, true) : putRim(rims, at, 0, 1, limit - y, true);
}

/** Finds a rim's nearest place. From a circle's centre, that is along +x. */
export function findFoot(rims: F64, rim: i32): void {
  const x = rims[rim + RIM_X];
  const y = rims[rim + RIM_Y];
  const size = rims[rim + RIM_SIZE];
  if (rims[rim + RIM_IS_LINE] !== 0) {
    OnRim.x = size * x;
    OnRim.y = size * y;
    return;
  }
  const distance = lengthOf(x, y);
  OnRim.x = distance > 0 ? x - size * (x / distance) : size;
  OnRim.y = distance > 0 ? y - size * (y / distance) : 0.0;
}

/** Cuts a circle by the line that lies `offset` from its centre along a unit normal. */
function cutCircle(rims: F64, circle: i32, normalX: f64, normalY: f64, offset: f64): void {
  const radius = rims[circle + RIM_SIZE];
  const half = Math.sqrt(maxOf(0, (radius - offset) * (radius + offset)));
  OnRim.x = rims[circle + RIM_X] + offset * normalX;
  OnRim.y = rims[circle + RIM_Y] + offset * normalY;
  OnRim.spreadX = -half * normalY;
  OnRim.spreadY = half * normalX;
}

/**
 * Finds where two rims cross. Those that just miss, as in a gap of the disc's own width, get a place where they come
 * closest; those that are parallel or share a centre get one that is not finite.
 */
export function findCrossings(rims: F64, one: i32, other: i32): void {
  const swaps = rims[one + RIM_IS_LINE] === 0;
  const first = swaps ? other : one;
  const second = swaps ? one : other;
  const x = rims[first + RIM_X];
  const y = rims[first + RIM_Y];
  const size = rims[first + RIM_SIZE];
  const otherX = rims[second + RIM_X];
  const otherY = rims[second + RIM_Y];
  const otherSize = rims[second + RIM_SIZE];
  if (rims[first + RIM_IS_LINE] === 0) {
    const apart = lengthOf(x - otherX, y - otherY);
    // The common chord, measured from the smaller circle, whose place on it is the better conditioned.
    const fromOther = 0.5 * (apart + ((otherSize - size) * (otherSize + size)) / apart);
    const normalX = (x - otherX) / apart;
    const normalY = (y - otherY) / apart;
    if (otherSize <= size) cutCircle(rims, second, normalX, normalY, fromOther);
    else cutCircle(rims, first, normalX, normalY, fromOther - apart);
  } else if (rims[second + RIM_IS_LINE] === 0) {
    cutCircle(rims, second, x, y, size - (x * otherX + y * otherY));
  } else {
    const along = (otherSize - size * (x * otherX + y * otherY)) / (x * otherY - y * otherX);
    OnRim.x = size * x - along * y;
    OnRim.y = size * y + along * x;
    OnRim.spreadX = 0;
    OnRim.spreadY = 0;
  }
}

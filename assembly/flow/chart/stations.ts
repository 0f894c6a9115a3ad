// A shortest walk bends only round corners: wall ends with over half a turn of open ground. The circle that the disc
// follows there is enclosed in a polygon, whose vertices are the corner's stations. A walk touches a station along one
// of two narrow cones, which are its two ways.
import { Away, lengthOf } from "../../geometry/segment.ts";
import { SQUEEZE } from "../../geometry/tolerances.ts";
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { minOf, toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Bounds } from "../../world/bounds.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { castDisc, distanceFromWall, gatherWallsAlong } from "../../world/walls/query.ts";
import { deepestOverlap, NO_OBSTACLE } from "../../world/walls/room.ts";
import { Walls } from "../../world/walls/state.ts";
import { extended } from "../records.ts";
import { Gauge } from "./gauge.ts";

/** The polygon turns by 30 degrees at a station, and at the last by up to 31, so that rounding adds none. */
const TURN_COSINE: f64 = 0.8660254037844386;
const TURN_SINE: f64 = 0.5;
const LAST_TURN_COSINE: f64 = 0.857;
/** In radii, a station is never further than this from its corner. */
export const STAND_OFF: f64 = 1.04;
/**
 * In radii, the ground between the polygon and the circle is all this near a station. A line so short, between places
 * with room, passes no gap that is under 96% of the diameter.
 */
export const NOOK: f64 = 0.55;
/** Cones are wider by this slope, so that neighbouring ones overlap. */
export const OVERLAP: f64 = 0.015625;
/** In radii, the widest passage that is measured. */
export const WIDEST_PASSAGE: f64 = 56;

/** Way number `WAYS_PER_END * end + 2 * station` passes the corner anticlockwise, and the next clockwise. */
export const WAY_BITS: i32 = 4;
export const WAYS_PER_END: i32 = 1 << WAY_BITS;
/** Half a turn takes six, and two more where it leads through tight gaps. */
const MOST_STATIONS: i32 = WAYS_PER_END >> 1;

/** A corner's record begins with where it ends, and its passage, or -1 until that is asked for. */
const CORNER_PASSAGE: i32 = 1;
export const FIRST_STATION: i32 = 2;
export const STATION_X: i32 = 0;
export const STATION_Y: i32 = 1;
/** The unit direction from the corner. */
export const OUTWARD_X: i32 = 2;
export const OUTWARD_Y: i32 = 3;
/** The greatest slope in its cones. */
export const SPREAD: i32 = 4;
export const STATION_SIZE: i32 = 5;

export class Stations {
  /** The corners' records. The first has no stations, and stands for every end that is no corner. */
  static list: F64 = NO_F64;
  /** Where each end's record is, or 0 until it is asked for. */
  static corners: I32 = NO_I32;
  static nearby: I32 = NO_I32;
}

/** The outermost of the walls that leave the end in hand, as offsets to their other ends. */
class Spokes {
  static leftX: f64 = NaN;
  static leftY: f64 = NaN;
  static rightX: f64 = NaN;
  static rightY: f64 = NaN;
}

function addCorner(): i32 {
  const corner = endOf(Stations.list);
  Stations.list = extended(Stations.list, FIRST_STATION);
  Stations.list[corner] = Stations.list[0];
  Stations.list[corner + CORNER_PASSAGE] = -1;
  return corner;
}

export function reserveStations(): void {
  Stations.list = newList(1024);
  Stations.corners = allocI32(2 * Walls.count);
  Stations.corners.fill(0, 0, 2 * Walls.count);
  Stations.nearby = allocI32(Walls.count);
  addCorner();
}

/** Lists the walls near an end in `Stations.nearby`, and returns how many. */
function gatherAround(end: i32, reach: f64): i32 {
  const x = Walls.segments[2 * end];
  const y = Walls.segments[2 * end + 1];
  return gatherWallsAlong(x, y, x, y, reach, STOPS_AGENTS, Stations.nearby);
}

/** Whether (x, y) lies beyond a spoke, to its left (`side` 1) or right (-1). Of two in line the longer counts. */
// @inline
function isBeyond(spokeX: f64, spokeY: f64, x: f64, y: f64, side: f64): bool {
  const turn = side * (spokeX * y - spokeY * x);
  return turn > 0 || (turn === 0 && spokeX * (x - spokeX) + spokeY * (y - spokeY) > 0);
}

/** False unless all the walls at an end leave it within half a turn, and its own is the lowest. */
function findSpokes(end: i32): bool {
  const ends = Walls.segments;
  const x = ends[2 * end];
  const y = ends[2 * end + 1];
  Spokes.leftX = ends[2 * (end ^ 1)] - x;
  Spokes.leftY = ends[2 * (end ^ 1) + 1] - y;
  const isPost = Spokes.leftX === 0 && Spokes.leftY === 0;
  if (isPost) Spokes.leftX = toFloat(1 - 2 * (end & 1));
  Spokes.rightX = Spokes.leftX;
  Spokes.rightY = Spokes.leftY;
  const count = isPost ? 0 : gatherAround(end, 0);
  for (let k = 0; k < 2 * count; k++) {
    const other = 2 * Stations.nearby[k >> 1] + (k & 1);
    const dx = ends[2 * (other ^ 1)] - x;
    const dy = ends[2 * (other ^ 1) + 1] - y;
    if (ends[2 * other] !== x || ends[2 * other + 1] !== y || (dx === 0 && dy === 0)) continue;
    if (other < end) return false;
    const toLeft = isBeyond(Spokes.leftX, Spokes.leftY, dx, dy, 1);
    const toRight = isBeyond(Spokes.rightX, Spokes.rightY, dx, dy, -1);
    const opposes = Spokes.leftX * dy >= Spokes.leftY * dx && Spokes.rightX * dy <= Spokes.rightY * dx;
    if (opposes && (Spokes.leftX * dx + Spokes.leftY * dy < 0 || Spokes.rightX * dx + Spokes.rightY * dy < 0)) {
      return false;
    }
    if (toLeft) {
      Spokes.leftX = dx;
      Spokes.leftY = dy;
    }
    if (toRight) {
      Spokes.rightX = dx;
      Spokes.rightY = dy;
    }
  }
  return true;
}

/** Adds the vertex between the sides with these two unit normals, if the disc has room there. */
function addStation(end: i32, fromX: f64, fromY: f64, toX: f64, toY: f64): bool {
  const reach = 1 / (1 + (fromX * toX + fromY * toY));
  const x = Walls.segments[2 * end] + Gauge.radius * reach * (fromX + toX);
  const y = Walls.segments[2 * end + 1] + Gauge.radius * reach * (fromY + toY);
  if (deepestOverlap(x, y, Gauge.radius, Gauge.grace, NO_F64, 0) !== NO_OBSTACLE) return false;
  const at = endOf(Stations.list);
  const list = extended(Stations.list, STATION_SIZE);
  const length = lengthOf(fromX + toX, fromY + toY);
  list[at + STATION_X] = x;
  list[at + STATION_Y] = y;
  list[at + OUTWARD_X] = (fromX + toX) / length;
  list[at + OUTWARD_Y] = (fromY + toY) / length;
  list[at + SPREAD] = reach * Math.abs(fromX * toY - fromY * toX) + OVERLAP;
  Stations.list = list;
  return true;
}

/** Finds the wall that leaves the tightest gap at a corner, among those in a direction between two normals, as `Away`. */
function findTightGap(end: i32, count: i32, fromX: f64, fromY: f64, toX: f64, toY: f64): bool {
  const x = Walls.segments[2 * end];
  const y = Walls.segments[2 * end + 1];
  let tightest = -1;
  let least = 2 * STAND_OFF * Gauge.radius;
  for (let k = 0; k < count; k++) {
    const distance = distanceFromWall(Stations.nearby[k], x, y);
    const isBetween = minOf(fromY * Away.x - fromX * Away.y, toX * Away.y - toY * Away.x) > SQUEEZE;
    if (!isBetween || distance < 2 * Gauge.clearance || distance >= least) continue;
    tightest = Stations.nearby[k];
    least = distance;
  }
  if (tightest >= 0) distanceFromWall(tightest, x, y);
  return tightest >= 0;
}

/**
 * Adds the stations from one normal to the next. In a tight gap a side must lie square to it, or the polygon would shut
 * what the disc can pass. Elsewhere, if one vertex has no room, two that lie nearer to the circle may have.
 */
function addTurn(end: i32, count: i32, fromX: f64, fromY: f64, toX: f64, toY: f64): void {
  const isTight = findTightGap(end, count, fromX, fromY, toX, toY);
  const length = lengthOf(fromX + toX, fromY + toY);
  const middleX = isTight ? -Away.x : (fromX + toX) / length;
  const middleY = isTight ? -Away.y : (fromY + toY) / length;
  if (!isTight && addStation(end, fromX, fromY, toX, toY)) return;
  // Failing those, a station on the circle itself leads into the crevice that is left.
  if (!addStation(end, fromX, fromY, middleX, middleY)) addStation(end, fromX, fromY, fromX, fromY);
  if (!addStation(end, middleX, middleY, toX, toY)) addStation(end, toX, toY, toX, toY);
}

function surveyCorner(end: i32): i32 {
  if (!findSpokes(end)) return FIRST;
  const corner = addCorner();
  const count = gatherAround(end, 2 * STAND_OFF * Gauge.radius);
  const left = lengthOf(Spokes.leftX, Spokes.leftY);
  const right = lengthOf(Spokes.rightX, Spokes.rightY);
  const lastX = Spokes.rightY / right;
  const lastY = -Spokes.rightX / right;
  let x = -Spokes.leftY / left;
  let y = Spokes.leftX / left;
  while (x * lastX + y * lastY < LAST_TURN_COSINE) {
    const nextX = x * TURN_COSINE - y * TURN_SINE;
    const nextY = y * TURN_COSINE + x * TURN_SINE;
    addTurn(end, count, x, y, nextX, nextY);
    x = nextX;
    y = nextY;
  }
  addTurn(end, count, x, y, lastX, lastY);
  Stations.list[corner] = minOf(Stations.list[0], toFloat(corner + FIRST_STATION + MOST_STATIONS * STATION_SIZE));
  return corner;
}

/** Where the record of a wall's end is in `Stations.list`, which this may replace. */
// @inline
export function cornerAt(end: i32): i32 {
  if (Stations.corners[end] === 0) Stations.corners[end] = surveyCorner(end);
  return Stations.corners[end];
}

/** Whether a line along (dx, dy) lies in one of a station's cones. */
// @inline
export function grazes(station: i32, dx: f64, dy: f64): bool {
  const outwardX = Stations.list[station + OUTWARD_X];
  const outwardY = Stations.list[station + OUTWARD_Y];
  const along = Math.abs(dy * outwardX - dx * outwardY);
  return Math.abs(dx * outwardX + dy * outwardY) <= Stations.list[station + SPREAD] * along;
}

/** How far the disc can go straight out from the corner's stations, at the least. */
export function passageOf(corner: i32): f64 {
  const list = Stations.list;
  if (list[corner + CORNER_PASSAGE] >= 0) return list[corner + CORNER_PASSAGE];
  let passage = WIDEST_PASSAGE * Gauge.radius;
  for (let at = corner + FIRST_STATION; at < nearestInt(list[corner]); at += STATION_SIZE) {
    const dx = list[at + OUTWARD_X];
    const dy = list[at + OUTWARD_Y];
    const x = list[at + STATION_X];
    const y = list[at + STATION_Y];
    passage = minOf(passage, castDisc(x, y, dx, dy, passage, Gauge.clearance, STOPS_AGENTS));
    passage = minOf(passage, roomInBounds(x, y, dx, dy));
  }
  list[corner + CORNER_PASSAGE] = passage;
  return passage;
}

/** How far the disc can go in a unit direction before it meets the bounds. */
function roomInBounds(x: f64, y: f64, dx: f64, dy: f64): f64 {
  const acrossX = (dx < 0 ? x - Bounds.minX : Bounds.maxX - x) - Gauge.clearance;
  const acrossY = (dy < 0 ? y - Bounds.minY : Bounds.maxY - y) - Gauge.clearance;
  return minOf(acrossX / Math.abs(dx), acrossY / Math.abs(dy));
}

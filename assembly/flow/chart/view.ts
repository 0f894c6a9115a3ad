// A view is what a disc can reach in a straight line from one place, within a cone: a depth buffer of one dimension.
// A point lies `ahead` along the view's axis and `aside` to its left, at the slope aside / ahead. Over each piece, a
// range of slopes, the same line ends the view: a point is beyond it where ahead * FACING + aside * SLANT > 1.
import { BLUR, VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import type { F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";

/** Of the whole record. */
export const SIZE: i32 = 0;
export const PIECE_COUNT: i32 = 1;
export const X: i32 = 2;
export const Y: i32 = 3;
export const AXIS_X: i32 = 4;
export const AXIS_Y: i32 = 5;
/** minX, minY, maxX, maxY of all that is in view. */
export const BOX: i32 = 6;
/** The corner that the place stands off, and its side: 1 for the view's left, -1 for its right, 0 for a goal's view. */
export const CORNER_X: i32 = 10;
export const CORNER_Y: i32 = 11;
export const SIDE: i32 = 12;
/** How much wider than the tightest line a disc can pass that corner. */
export const PASSAGE: i32 = 13;
/** The fields from here to the pieces are the keeper's: an atlas's, or a field's. */
export const KEEPER: i32 = 14;
export const PIECES: i32 = 19;

/** Where a piece begins. It ends where the next does, and one more slope follows the last. */
export const SLOPE: i32 = 0;
export const FACING: i32 = 1;
export const SLANT: i32 = 2;
export const PIECE_SIZE: i32 = 3;

export const HIDDEN: i32 = 0;
const PARTLY: i32 = 1;
export const WHOLLY: i32 = 2;

/** Of the box that was last tested: its greatest depth, and the slopes that it spans within the cone. */
export class Glimpse {
  static far: f64 = NaN;
  static from: f64 = NaN;
  static to: f64 = NaN;
}

/** Where the slope that follows a view's last piece is. */
// @inline
export function endOfPieces(views: F64, view: i32): i32 {
  return view + PIECES + PIECE_SIZE * nearestInt(views[view + PIECE_COUNT]);
}

/** Where the piece that holds a slope is; the first or the last, for one outside the cone. */
// @inline
export function pieceAt(views: F64, view: i32, slope: f64): i32 {
  let piece = view + PIECES;
  for (let count = nearestInt(views[view + PIECE_COUNT]); count > 1; ) {
    const half = count >> 1;
    piece += (PIECE_SIZE * half) & -(views[piece + PIECE_SIZE * half] <= slope ? 1 : 0);
    count -= half;
  }
  return piece;
}

/** One over how far ahead the piece's line lies at a slope, and 0 where nothing ends the view. */
// @inline
export function nearnessAt(views: F64, piece: i32, slope: f64): f64 {
  return views[piece + FACING] + slope * views[piece + SLANT];
}

/** For a point within the cone, at which the disc has room. */
// @inline
export function isUnhidden(views: F64, view: i32, ahead: f64, aside: f64): bool {
  const piece = pieceAt(views, view, aside / ahead);
  return ahead * views[piece + FACING] + aside * views[piece + SLANT] <= 1;
}

/** Whether a point at which the disc has room is in view. */
// @inline
export function isInView(views: F64, view: i32, x: f64, y: f64): bool {
  const dx = x - views[view + X];
  const dy = y - views[view + Y];
  const ahead = dx * views[view + AXIS_X] + dy * views[view + AXIS_Y];
  const aside = dy * views[view + AXIS_X] - dx * views[view + AXIS_Y];
  if (ahead <= 0 || aside < ahead * views[view + PIECES] || aside > ahead * views[endOfPieces(views, view)])
    return false;
  return isUnhidden(views, view, ahead, aside);
}

/** Whether the view goes further than `ahead` anywhere between two slopes within its cone. */
export function reachesPast(views: F64, view: i32, from: f64, to: f64, ahead: f64): bool {
  for (let piece = pieceAt(views, view, from); views[piece] < to; piece += PIECE_SIZE) {
    const first = nearnessAt(views, piece, maxOf(from, views[piece]));
    const last = nearnessAt(views, piece, minOf(to, views[piece + PIECE_SIZE]));
    if (ahead * minOf(first, last) <= 1) return true;
  }
  return false;
}

/** An offset that is not ahead counts as straight to one side. */
// @inline
function slopeOf(dx: f64, dy: f64, axisX: f64, axisY: f64): f64 {
  return (dy * axisX - dx * axisY) / maxOf(dx * axisX + dy * axisY, VANISHING);
}

/** How much of a box is in view. It errs towards `PARTLY`, and sets `Glimpse`. */
// @inline
export function viewOfBox(views: F64, view: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): i32 {
  const blur =
    BLUR * (Math.abs(minX - views[view + X]) + Math.abs(minY - views[view + Y]) + (maxX - minX) + (maxY - minY));
  const west = minX - views[view + X] - blur;
  const south = minY - views[view + Y] - blur;
  const east = maxX - views[view + X] + blur;
  const north = maxY - views[view + Y] + blur;
  return viewOfOffsets(views, view, views[view + AXIS_X], views[view + AXIS_Y], west, south, east, north);
}

/** As `viewOfBox`, for a box that is measured from the view's place, in any frame. The axis is in that frame too. */
export function viewOfOffsets(
  views: F64,
  view: i32,
  axisX: f64,
  axisY: f64,
  west: f64,
  south: f64,
  east: f64,
  north: f64,
): i32 {
  const near = maxOf(minOf(west * axisX, east * axisX) + minOf(south * axisY, north * axisY), 0);
  const far = maxOf(west * axisX, east * axisX) + maxOf(south * axisY, north * axisY);
  const least = views[view + PIECES];
  const greatest = views[endOfPieces(views, view)];
  const southWest = slopeOf(west, south, axisX, axisY);
  const southEast = slopeOf(east, south, axisX, axisY);
  const northWest = slopeOf(west, north, axisX, axisY);
  const northEast = slopeOf(east, north, axisX, axisY);
  const right = minOf(minOf(southWest, southEast), minOf(northWest, northEast));
  const left = maxOf(maxOf(southWest, southEast), maxOf(northWest, northEast));
  // A box that reaches behind may hold the view's own place.
  const from = near === 0 && right < 0 ? least : maxOf(least, right);
  const to = near === 0 && left > 0 ? greatest : minOf(greatest, left);
  if (!(minOf(far, to - from) >= 0)) return HIDDEN;
  Glimpse.far = far;
  Glimpse.from = from;
  Glimpse.to = to;
  let shows = false;
  let whole = near > 0 && from > least && to < greatest;
  for (let piece = pieceAt(views, view, from); ; piece += PIECE_SIZE) {
    const first = nearnessAt(views, piece, maxOf(from, views[piece]));
    const last = nearnessAt(views, piece, minOf(to, views[piece + PIECE_SIZE]));
    if (!shows && near * minOf(first, last) <= 1) {
      // A box that begins nearer than the piece ends may still lie wholly beyond its line, as one beside a corridor does.
      const normalX = views[piece + FACING] * axisX - views[piece + SLANT] * axisY;
      const normalY = views[piece + FACING] * axisY + views[piece + SLANT] * axisX;
      shows = minOf(west * normalX, east * normalX) + minOf(south * normalY, north * normalY) <= 1;
    }
    if (far * maxOf(first, last) >= 1) whole = false;
    if ((shows && !whole) || views[piece + PIECE_SIZE] >= to) break;
  }
  return whole ? WHOLLY : shows ? PARTLY : HIDDEN;
}

/** How far a view's box lies from another, along the axis that parts them more; not above 0 if they touch. */
// @inline
export function gapToBox(views: F64, view: i32, minX: f64, minY: f64, maxX: f64, maxY: f64): f64 {
  const box = view + BOX;
  return maxOf(maxOf(views[box] - maxX, minX - views[box + 2]), maxOf(views[box + 1] - maxY, minY - views[box + 3]));
}

/** Fills in a view's box, with a margin all round. */
export function fitBox(views: F64, view: i32, margin: f64): void {
  const axisX = views[view + AXIS_X];
  const axisY = views[view + AXIS_Y];
  let minX: f64 = 0;
  let minY: f64 = 0;
  let maxX: f64 = 0;
  let maxY: f64 = 0;
  for (let piece = view + PIECES, end = endOfPieces(views, view); piece < end; piece += PIECE_SIZE) {
    for (let edge = piece; edge <= piece + PIECE_SIZE; edge += PIECE_SIZE) {
      const slope = views[edge];
      const ahead = 1 / maxOf(nearnessAt(views, piece, slope), VANISHING);
      minX = minOf(minX, ahead * (axisX - slope * axisY));
      minY = minOf(minY, ahead * (axisY + slope * axisX));
      maxX = maxOf(maxX, ahead * (axisX - slope * axisY));
      maxY = maxOf(maxY, ahead * (axisY + slope * axisX));
    }
  }
  views[view + BOX] = views[view + X] + minX - margin;
  views[view + BOX + 1] = views[view + Y] + minY - margin;
  views[view + BOX + 2] = views[view + X] + maxX + margin;
  views[view + BOX + 3] = views[view + Y] + maxY + margin;
}

// Draws walls into a view. A wall keeps a disc's centre out of a capsule, and to points outside it the capsule hides
// just what the chord between its two outermost points does. So each wall is drawn as one line.
import { append, endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { Walls } from "../../world/walls/state.ts";
import { copyValues, extended } from "../records.ts";
import { Gauge } from "./gauge.ts";
import * as v from "./view.ts";

export class Canvas {
  /** A list that holds the view being drawn, at `FIRST`, up to its last slope. */
  static view: F64 = NO_F64;
  /** The pieces that are to replace those which a line overlaps. */
  static patch: F64 = NO_F64;
}

/** The outermost points of the capsule in hand, in the view's frame. */
class Chord {
  static rightAhead: f64 = NaN;
  static rightAside: f64 = NaN;
  static leftAhead: f64 = NaN;
  static leftAside: f64 = NaN;
}

export function reserveCanvas(): void {
  Canvas.view = newList(256);
  Canvas.patch = newList(64);
}

/** Begins a view from a place with room, between the slopes -`spread` and `spread`, with nothing in it. */
export function clearCanvas(x: f64, y: f64, axisX: f64, axisY: f64, spread: f64): void {
  const view = Canvas.view;
  const end = FIRST + v.PIECES + v.PIECE_SIZE;
  view.fill(0, FIRST, end);
  view[FIRST + v.PIECE_COUNT] = 1;
  view[FIRST + v.X] = x;
  view[FIRST + v.Y] = y;
  view[FIRST + v.AXIS_X] = axisX;
  view[FIRST + v.AXIS_Y] = axisY;
  view[FIRST + v.PIECES] = -spread;
  view[end] = spread;
  setEnd(view, end + 1);
}

// @inline
function addPiece(slope: f64, facing: f64, slant: f64): void {
  const at = endOf(Canvas.patch);
  const last = at - v.PIECE_SIZE;
  if (at > FIRST && Canvas.patch[last + v.FACING] === facing && Canvas.patch[last + v.SLANT] === slant) return;
  const patch = extended(Canvas.patch, v.PIECE_SIZE);
  patch[at + v.SLOPE] = slope;
  patch[at + v.FACING] = facing;
  patch[at + v.SLANT] = slant;
  Canvas.patch = patch;
}

/** Puts the patch in place of the pieces from `first` up to `rest`. */
function applyPatch(first: i32, rest: i32): void {
  const size = endOf(Canvas.patch) - FIRST;
  const growth = size - (rest - first);
  const end = endOf(Canvas.view);
  const view = extended(Canvas.view, growth);
  if (growth > 0) for (let k = end - 1; k >= rest; k--) view[k + growth] = view[k];
  if (growth < 0) copyValues(view, rest, view, rest + growth, end - rest);
  copyValues(Canvas.patch, FIRST, view, first, size);
  view[FIRST + v.PIECE_COUNT] += toFloat(growth) / toFloat(v.PIECE_SIZE);
  Canvas.view = view;
}

/** Ends the view at a line, wherever between two slopes that is the nearer. */
export function drawLine(from: f64, to: f64, facing: f64, slant: f64): void {
  const view = Canvas.view;
  const first = v.pieceAt(view, FIRST, from);
  let piece = first;
  let shows = false;
  setEnd(Canvas.patch, FIRST);
  for (; view[piece] < to; piece += v.PIECE_SIZE) {
    const oldFacing = view[piece + v.FACING];
    const oldSlant = view[piece + v.SLANT];
    const crossing = (oldFacing - facing) / (slant - oldSlant);
    let start = maxOf(from, view[piece]);
    let stop = minOf(to, view[piece + v.PIECE_SIZE]);
    if (slant > oldSlant) start = maxOf(start, crossing);
    else if (slant < oldSlant) stop = minOf(stop, crossing);
    else if (facing <= oldFacing) stop = start;
    if (start >= stop || start > view[piece]) addPiece(view[piece], oldFacing, oldSlant);
    if (start >= stop) continue;
    shows = true;
    addPiece(start, facing, slant);
    if (stop < view[piece + v.PIECE_SIZE]) addPiece(stop, oldFacing, oldSlant);
  }
  if (shows) applyPatch(first, piece);
}

/** Widens the chord to the tangents of the circle about one end of the wall, or begins it with them. */
// @inline
function spanEnd(end: i32): void {
  const view = Canvas.view;
  const dx = Walls.segments[2 * end] - view[FIRST + v.X];
  const dy = Walls.segments[2 * end + 1] - view[FIRST + v.Y];
  const ahead = dx * view[FIRST + v.AXIS_X] + dy * view[FIRST + v.AXIS_Y];
  const aside = dy * view[FIRST + v.AXIS_X] - dx * view[FIRST + v.AXIS_Y];
  const sine2 = minOf((Gauge.clearance * Gauge.clearance) / (dx * dx + dy * dy), 1);
  const along = 1 - sine2;
  const across = Math.sqrt(sine2 * along);
  const rightAhead = along * ahead + across * aside;
  const rightAside = along * aside - across * ahead;
  const leftAhead = along * ahead - across * aside;
  const leftAside = along * aside + across * ahead;
  if ((end & 1) === 0 || rightAhead * Chord.rightAside > rightAside * Chord.rightAhead) {
    Chord.rightAhead = rightAhead;
    Chord.rightAside = rightAside;
  }
  if ((end & 1) === 0 || leftAhead * Chord.leftAside < leftAside * Chord.leftAhead) {
    Chord.leftAhead = leftAhead;
    Chord.leftAside = leftAside;
  }
}

export function drawWall(wall: i32): void {
  spanEnd(2 * wall);
  spanEnd(2 * wall + 1);
  if (Chord.rightAhead <= 0 && Chord.leftAhead <= 0) return;
  const view = Canvas.view;
  let from = view[FIRST + v.PIECES];
  let to = view[endOf(view) - 1];
  if (Chord.rightAhead > 0) from = maxOf(from, Chord.rightAside / Chord.rightAhead);
  if (Chord.leftAhead > 0) to = minOf(to, Chord.leftAside / Chord.leftAhead);
  const runAhead = Chord.leftAhead - Chord.rightAhead;
  const runAside = Chord.leftAside - Chord.rightAside;
  const area = Chord.rightAhead * runAside - Chord.rightAside * runAhead;
  if (from < to && area > 0) drawLine(from, to, runAside / area, -runAhead / area);
}

/** Follows the pieces, once all the walls are drawn. */
export function addLink(way: i32, length: f64): void {
  Canvas.view = append(Canvas.view, toFloat(way), length);
}

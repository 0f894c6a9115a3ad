// A ray's walk through the outermost grid, as one of a wave. It goes as in walk-ray.simd.ts, but keeps its state in memory
// and steps without a branch, so that the processor can overlap the steps of many walks.
import { add, cross, div, dot, highs, lows, mul, splat, sub } from "../../../primitives/f64x2.ts";
import { lowestBit } from "../../../primitives/math.ts";
import type { I32 } from "../../../primitives/memory.ts";
import { WHOLE } from "../../../primitives/round.ts";
import { Walls } from "../state.ts";
import {
  GRID_COLUMNS,
  GRID_LAST_COLUMN,
  GRID_LAST_ROW,
  GRID_MIDDLE_CELL,
  GRID_U0,
  GRID_UX,
  GRID_UY,
  GRID_V0,
  GRID_VX,
  GRID_VY,
  PAD,
  RIM,
} from "./layout.ts";
import { NORMAL_SHIFT, sketchesOnLine, UNIT } from "./sketch.ts";
import { CREEP } from "./sweep.ts";

const TO_NORMAL: f64 = 1.0 / f64(1 << NORMAL_SHIFT);

/** The grid is mirrored, so that the ray heads for higher columns and rows. */
@unmanaged
export class Walk {
  /** The cell; how far its centre lies to the left of the ray; the steps taken; how many of its items are sifted. */
  state: v128;
  /** What a step to the next column adds to `state`, and what a step to the next row adds on top of that. */
  straight: v128;
  turn: v128;
  /** In columns and rows: from the first cell's centre to the ray's origin, erring ahead, and how fast it goes. */
  lead: v128;
  speed: v128;
  /** With `limit` and `wall`, as in `Probe` and `Hit`. */
  origin: v128;
  direction: v128;
  limit: f64;
  /** When it leaves the grid. */
  exit: f64;
  /** When it crosses `item`; negative if never. */
  time: f64;
  item: i32;
  wall: i32;
  /** Where the cell's items start and end. */
  start: i32;
  end: i32;
  /** A bit for each item, counting from `first`, that is yet to be met. */
  near: i32;
  first: i32;
  lastStep: i32;
  /** Of the ray, unmirrored, as two 16-bit parts. */
  normal: i32;
}

export const WALK_BYTES: i32 = (offsetof<Walk>() + 15) & ~15;

// @inline
export function walkAfter(walk: Walk, count: i32 = 1): Walk {
  return changetype<Walk>(changetype<usize>(walk) + count * WALK_BYTES);
}

/** Sets a field of two walks: that of `walk` to the first lanes of `a` and `b`, and that of the next to the second. */
// @inline
function deal(walk: Walk, field: usize, a: v128, b: v128): void {
  v128.store(changetype<usize>(walk) + field, lows(a, b));
  v128.store(changetype<usize>(walkAfter(walk)) + field, highs(a, b));
}

/** Each double's nearest integer, in lanes 0 and 2. */
// @inline
function rounded(pair: v128): v128 {
  return add(pair, splat(WHOLE));
}

/** The nearest integers to the first lanes of `a` and `b`, then to their second lanes. */
// @inline
function interleaved(a: v128, b: v128): v128 {
  return i32x4.shuffle(rounded(a), rounded(b), 0, 4, 2, 6);
}

// @inline
function lookUp(walk: Walk, cells: I32, cell: i32): void {
  v128.store64_lane(changetype<usize>(walk), cells.vector(cell), 0, offsetof<Walk>("start"));
}

/** Sets the integers of two walks that start in `cell`, at (u, v) from its centre. `rise` is the rows' share of `UNIT`. */
// @inline
function steer(walk: Walk, cell: v128, u: v128, v: v128, rise: v128, flipU: v128, flipV: v128, columns: v128): void {
  const run = sub(splat(f64(UNIT)), rise);
  const state = interleaved(cell, cross(rise, run, v, u));
  const along = v128.xor(splat(1), flipU);
  deal(walk, offsetof<Walk>("state"), state, splat(0));
  deal(walk, offsetof<Walk>("straight"), interleaved(along, f64x2.neg(rise)), i32x4(1, 0, 1, 0));
  deal(walk, offsetof<Walk>("turn"), interleaved(sub(v128.xor(columns, flipV), along), splat(f64(UNIT))), splat(0));
  const normal = interleaved(
    v128.xor(mul(rise, splat(-TO_NORMAL)), flipU),
    v128.xor(mul(run, splat(TO_NORMAL)), flipV),
  );
  const narrow = i16x8.narrow_i32x4_s(normal, normal);
  walk.normal = i32x4.extract_lane(narrow, 0);
  walkAfter(walk).normal = i32x4.extract_lane(narrow, 1);
  lookUp(walk, Walls.cells, i32x4.extract_lane(state, 0));
  lookUp(walkAfter(walk), Walls.cells, i32x4.extract_lane(state, 2));
}

/** Gives `walk` and the next the ray in each lane. A wave leaves out one whose limit is negative. */
// @inline
export function aimPair(walk: Walk, x: v128, y: v128, dx: v128, dy: v128, limit: v128): void {
  deal(walk, offsetof<Walk>("origin"), x, y);
  deal(walk, offsetof<Walk>("direction"), dx, dy);
  deal(walk, offsetof<Walk>("limit"), limit, limit);
  walk.wall = -1;
  walkAfter(walk).wall = -1;
}

/** Starts `walk` and the next in a grid, from their origins (x, y). Returns a bit for each that reaches it by `limit`. */
// @inline
export function beginPair(walk: Walk, grid: i32, x: v128, y: v128, limit: v128): i32 {
  const grids = Walls.grids;
  const next = walkAfter(walk);
  const dx = lows(walk.direction, next.direction);
  const dy = highs(walk.direction, next.direction);
  const du = dot(dx, dy, grids.splat(grid + GRID_UX), grids.splat(grid + GRID_UY));
  const dv = dot(dx, dy, grids.splat(grid + GRID_VX), grids.splat(grid + GRID_VY));
  const flipU = v128.and(du, splat(-0.0));
  const flipV = v128.and(dv, splat(-0.0));
  const speedU = add(v128.xor(du, flipU), splat(CREEP));
  const speedV = add(v128.xor(dv, flipV), splat(CREEP));
  const u = v128.xor(
    add(dot(x, y, grids.splat(grid + GRID_UX), grids.splat(grid + GRID_UY)), grids.splat(grid + GRID_U0)),
    flipU,
  );
  const v = v128.xor(
    add(dot(x, y, grids.splat(grid + GRID_VX), grids.splat(grid + GRID_VY)), grids.splat(grid + GRID_V0)),
    flipV,
  );
  const lastU = grids.splat(grid + GRID_LAST_COLUMN);
  const lastV = grids.splat(grid + GRID_LAST_ROW);
  const edgeU = add(lastU, splat(0.5 - 0.5 * RIM));
  const edgeV = add(lastV, splat(0.5 - 0.5 * RIM));
  const exit = f64x2.pmin(div(sub(edgeU, u), speedU), div(sub(edgeV, v), speedV));
  let enter = splat(0);
  let startU = u;
  let startV = v;
  if (v128.any_true(v128.or(f64x2.gt(f64x2.abs(u), edgeU), f64x2.gt(f64x2.abs(v), edgeV)))) {
    enter = f64x2.pmax(enter, f64x2.neg(f64x2.pmin(div(add(edgeU, u), speedU), div(add(edgeV, v), speedV))));
    startU = add(u, mul(speedU, enter));
    startV = add(v, mul(speedV, enter));
  }
  const until = f64x2.pmin(exit, limit);
  const reaches = f64x2.le(enter, until);
  const centreU = sub(f64x2.nearest(add(startU, lastU)), lastU);
  const centreV = sub(f64x2.nearest(add(startV, lastV)), lastV);
  const leadU = add(sub(u, centreU), splat(PAD));
  const leadV = add(sub(v, centreV), splat(PAD));
  const steps = i32x4.add(rounded(add(leadU, mul(speedU, until))), rounded(add(leadV, mul(speedV, until))));
  walk.lastStep = i32x4.extract_lane(steps, 0);
  next.lastStep = i32x4.extract_lane(steps, 2);
  walk.exit = f64x2.extract_lane(exit, 0);
  next.exit = f64x2.extract_lane(exit, 1);
  deal(walk, offsetof<Walk>("lead"), leadU, leadV);
  deal(walk, offsetof<Walk>("speed"), speedU, speedV);

  const columns = grids.splat(grid + GRID_COLUMNS);
  const cell = add(
    add(v128.xor(centreU, flipU), grids.splat(grid + GRID_MIDDLE_CELL)),
    mul(v128.xor(centreV, flipV), columns),
  );
  const rise = div(mul(speedV, splat(f64(UNIT))), add(speedU, speedV));
  steer(walk, v128.and(cell, reaches), sub(startU, centreU), sub(startV, centreV), rise, flipU, flipV, columns);
  return i64x2.bitmask(reaches);
}

/** The step that takes the walk to where the ray is at `time`. */
// @inline
export function stepAt(walk: Walk, time: f64): i32 {
  const reach = add(walk.lead, mul(walk.speed, f64x2.pmin(splat(walk.exit), splat(time))));
  const steps = rounded(f64x2.pmax(reach, splat(0)));
  return i32x4.extract_lane(steps, 0) + i32x4.extract_lane(steps, 2);
}

/** Negative once the walk has left its last cell. */
// @inline
export function stepsLeft(walk: Walk): i32 {
  return walk.lastStep - load<i32>(changetype<usize>(walk), 8);
}

// @inline
function sideOf(state: v128): v128 {
  return i32x4.shuffle(state, state, 1, 1, 1, 1);
}

/** Sifts the cell's next four items, and returns `near`. If the cell has no more, it steps to the next. */
// @inline
export function advance(walk: Walk, cells: I32, sketches: I32): i32 {
  const state = walk.state;
  const first = walk.start + load<i32>(changetype<usize>(walk), 12);
  const count = i32x4.splat(walk.end - first);
  const touched = sketchesOnLine(sketches.vector(first), i32x4.splat(walk.normal), sideOf(state));
  const near = i32x4.bitmask(v128.and(touched, i32x4.gt_s(count, i32x4(0, 1, 2, 3))));
  const ahead = i32x4.add(v128.and(state, i32x4(-1, -1, -1, 0)), walk.straight);
  const moved = i32x4.add(ahead, v128.and(walk.turn, i32x4.lt_s(sideOf(ahead), i32x4.splat(-UNIT / 2))));
  const next = v128.bitselect(i32x4.add(state, i32x4(0, 0, 0, 4)), moved, i32x4.gt_s(count, i32x4.splat(4)));
  walk.state = next;
  walk.first = first;
  walk.near = near;
  // Now, so that the next sifting need not wait for it.
  lookUp(walk, cells, i32x4.extract_lane(next, 0));
  return near;
}

// @inline
export function takeItem(walk: Walk): i32 {
  const near = walk.near;
  walk.near = near & (near - 1);
  return Walls.items[walk.first + lowestBit(near)];
}

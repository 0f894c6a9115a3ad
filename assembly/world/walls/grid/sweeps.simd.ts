// Discs go in waves too. Each sweeps the cells as in sweep.ts, but keeps its state in memory, and the wave takes each stage
// together in a loop without a branch: finding the next run of items, sifting four of them, and meeting a wall.

import { lengthOf } from "../../../geometry/segment.ts";
import { GRID_ROUNDING, SLACK } from "../../../geometry/tolerances.ts";
import { add, clamp, div, leastLane, mul, splat, sub } from "../../../primitives/f64x2.ts";
import { maxOf, minOf } from "../../../primitives/math.ts";
import { allocI32, allocU8, type I32, NO_I32 } from "../../../primitives/memory.ts";
import { nearestInt, WHOLE } from "../../../primitives/round.ts";
import { HEADER_EXTENT } from "../header.ts";
import { comesFirst, either, measureSwathe, Swathe, siftFour, timeToSegment } from "../meet-disc.ts";
import { aimProbe, shapeProbe } from "../query.ts";
import { Hit, Probe, Walls } from "../state.ts";
import { GRID_COLUMNS, GRID_FIRST_CELL, GRID_U0, GRID_UX, GRID_UY } from "./layout.ts";
import { WAVE } from "./queues.ts";
import { blur, CREEP, nextLayer, RUN, STEEPEST, sweepBox } from "./sweep.ts";
import { inGrid } from "./walk-ray.ts";

/** The grid is mirrored, so that the disc heads for higher columns and rows. */
@unmanaged
export class DiscSweep {
  /** In columns from the first one's centre: the left and right sides of its box at the start. */
  sides: v128;
  /** In rows: how far it must rise to reach the row in hand, and to leave it. */
  rises: v128;
  /** With `wall`, as in `Probe` and `Hit`. */
  origin: v128;
  dx: f64;
  dy: f64;
  radius: f64;
  limit: f64;
  /** As in `Swathe`. */
  right: f64;
  left: f64;
  back: f64;
  front: f64;
  pace: f64;
  /** Columns and rows a second, and columns a row. */
  speedU: f64;
  speedV: f64;
  slope: f64;
  /** When it enters the grid and when it leaves. */
  enter: f64;
  exit: f64;
  wall: i32;
  /** The row in hand: its first cell, the step to the next, how many are left with it, and its next column. */
  rowStart: i32;
  rowStep: i32;
  rowsLeft: i32;
  column: i32;
  /** All ones if columns are mirrored. */
  flip: i32;
  /** The items of its run that are yet to be sifted. */
  first: i32;
  last: i32;
}

const SWEEP_BYTES: i32 = (offsetof<DiscSweep>() + 15) & ~15;

/** Sweeps are listed by their addresses. */
class Stages {
  static sweeps: usize = 0;
  static flying: I32 = NO_I32;
  static sifting: I32 = NO_I32;
  /** Pairs of a sweep and an item. */
  static meeting: I32 = NO_I32;
}

export function reserveSweeps(): void {
  Stages.sweeps = changetype<usize>(allocU8(WAVE * SWEEP_BYTES));
  Stages.flying = allocI32(WAVE);
  Stages.sifting = allocI32(WAVE);
  Stages.meeting = allocI32(8 * WAVE + 4);
}

// @inline
export function sweepAt(index: i32): DiscSweep {
  return changetype<DiscSweep>(Stages.sweeps + index * SWEEP_BYTES);
}

// @inline
export function aimSweep(sweep: DiscSweep, x: f64, y: f64, dx: f64, dy: f64, limit: f64, radius: f64): void {
  sweep.origin = f64x2(x, y);
  sweep.dx = dx;
  sweep.dy = dy;
  sweep.radius = radius;
  sweep.limit = limit;
  sweep.wall = -1;
}

/** A field in both lanes. */
// @inline
function both(sweep: DiscSweep, field: usize): v128 {
  return v128.load64_splat(changetype<usize>(sweep) + field);
}

// @inline
function resume(sweep: DiscSweep): void {
  const origin = sweep.origin;
  aimProbe(f64x2.extract_lane(origin, 0), f64x2.extract_lane(origin, 1), sweep.dx, sweep.dy, sweep.limit, Probe.kinds);
  Probe.radius = sweep.radius;
}

/** The cells that are numbered nearest to two coordinates, in lanes 0 and 2. */
// @inline
function cellsAt(coordinates: v128, last: v128): v128 {
  return add(clamp(coordinates, splat(0), last), splat(WHOLE));
}

/** Starts a sweep in a grid, and returns whether it reaches it. Here a vector holds a column and a row. */
// @inline
function begin(sweep: DiscSweep, grid: i32): bool {
  const grids = Walls.grids;
  resume(sweep);
  Probe.speed = lengthOf(sweep.dx, sweep.dy);
  measureSwathe();
  sweep.right = Swathe.right;
  sweep.left = Swathe.left;
  sweep.back = Swathe.back;
  sweep.front = Swathe.front;
  sweep.pace = Swathe.pace;

  const counts = grids.vector(grid + GRID_COLUMNS);
  const heading = inGrid(grid, sweep.dx, sweep.dy);
  const mirror = v128.and(heading, splat(-0.0));
  const speed = f64x2.pmax(v128.xor(heading, mirror), splat(CREEP));
  const fromMiddle = add(inGrid(grid, Probe.x, Probe.y), grids.vector(grid + GRID_U0));
  const place = add(mul(counts, splat(0.5)), v128.xor(fromMiddle, mirror));
  const span = add(f64x2.abs(grids.vector(grid + GRID_UX)), f64x2.abs(grids.vector(grid + GRID_UY)));
  const half = add(mul(span, splat(sweep.radius * (1 + GRID_ROUNDING))), splat(blur(grid)));
  const low = sub(place, half);
  const high = add(place, half);
  sweep.enter = maxOf(0, -leastLane(div(high, speed)));
  sweep.exit = leastLane(div(sub(counts, low), speed));
  sweep.speedU = f64x2.extract_lane(speed, 0);
  sweep.speedV = f64x2.extract_lane(speed, 1);
  sweep.slope = minOf(sweep.speedU / sweep.speedV, STEEPEST);

  const row = i32x4.extract_lane(
    cellsAt(sub(add(low, mul(speed, splat(sweep.enter))), splat(0.5)), sub(counts, splat(1))),
    2,
  );
  const width = nearestInt(grids[grid + GRID_COLUMNS]);
  const height = nearestInt(f64x2.extract_lane(counts, 1));
  const flipV = i32x4.extract_lane(mirror, 3) >> 31;
  sweep.flip = i32x4.extract_lane(mirror, 1) >> 31;
  sweep.sides = sub(f64x2.shuffle(low, high, 0, 2), splat(0.5));
  sweep.rises = sub(f64x2.convert_low_i32x4_s(i32x4(row, row + 1, 0, 0)), f64x2.shuffle(high, low, 1, 3));
  sweep.rowStart =
    nearestInt(grids[grid + GRID_FIRST_CELL]) + (width & sweep.flip) + ((height & flipV) + (row ^ flipV)) * width;
  sweep.rowStep = (flipV | 1) * width;
  sweep.rowsLeft = height - row;
  sweep.column = 0;
  return sweep.enter <= minOf(sweep.exit, sweep.limit);
}

/** 1 if a sweep reaches the row in hand, else 0. */
// @inline
function goesOn(sweep: DiscSweep): i32 {
  const rise = f64x2.extract_lane(sweep.rises, 0);
  return i32(rise <= sweep.speedV * minOf(sweep.exit, sweep.limit)) & i32(sweep.rowsLeft > 0);
}

/** Finds a sweep's next run of items. */
// @inline
function seek(sweep: DiscSweep, lastColumn: v128): void {
  const rises = sweep.rises;
  const speed = both(sweep, offsetof<DiscSweep>("speedU"));
  const least = mul(speed, both(sweep, offsetof<DiscSweep>("enter")));
  const most = mul(speed, both(sweep, offsetof<DiscSweep>("limit")));
  const cells = cellsAt(
    add(sweep.sides, clamp(mul(rises, both(sweep, offsetof<DiscSweep>("slope"))), least, most)),
    lastColumn,
  );
  const column = max(i32x4.extract_lane(cells, 0), sweep.column);
  const ahead = i32x4.extract_lane(cells, 2) + 1 - column;
  const count = min(max(ahead, 0), RUN);
  const cell = sweep.rowStart + ((column + ((count - 1) & sweep.flip)) ^ sweep.flip);
  sweep.first = Walls.cells[cell];
  sweep.last = Walls.cells[cell + count];
  const climbs = -i32(ahead <= RUN);
  sweep.column = (column + RUN) & ~climbs;
  sweep.rises = add(rises, v128.and(splat(1), i32x4.splat(climbs)));
  sweep.rowStart += sweep.rowStep & climbs;
  sweep.rowsLeft += climbs;
}

/** Sifts a sweep's next four items, and lists those that are near after `end` in the meetings. Returns their new end. */
// @inline
function sift(sweep: DiscSweep, meeting: I32, end: i32): i32 {
  const first = sweep.first;
  const items = Walls.items.vector(first);
  const near = siftFour(
    items,
    sweep.last - first,
    sweep.wall,
    both(sweep, offsetof<DiscSweep>("dx")),
    both(sweep, offsetof<DiscSweep>("dy")),
    both(sweep, offsetof<DiscSweep>("right")),
    both(sweep, offsetof<DiscSweep>("left")),
    both(sweep, offsetof<DiscSweep>("back")),
    splat(sweep.front + sweep.pace * sweep.limit),
  );
  const address = i32x4.splat(changetype<i32>(sweep));
  const front = i32x4.shuffle(address, items, 0, 4, 0, 5);
  const back = i32x4.shuffle(address, items, 0, 6, 0, 7);
  const second = end + 2 * (near & 1);
  const third = second + (near & 2);
  const fourth = third + ((near >> 1) & 2);
  meeting.putVector(end, front);
  meeting.putVector(second, i64x2.shuffle(front, front, 1, 1));
  meeting.putVector(third, back);
  meeting.putVector(fourth, i64x2.shuffle(back, back, 1, 1));
  sweep.first = first + 4;
  return fourth + ((near >> 2) & 2);
}

/** Sweeps an inner grid outside the wave. */
function sweepAlone(sweep: DiscSweep, grid: i32): void {
  resume(sweep);
  shapeProbe(sweep.radius);
  Hit.wall = sweep.wall;
  sweepBox(grid);
  sweep.limit = Probe.limit;
  sweep.wall = Hit.wall;
}

// @inline
function meet(sweep: DiscSweep, wall: i32): void {
  const dx = both(sweep, offsetof<DiscSweep>("dx"));
  const dy = both(sweep, offsetof<DiscSweep>("dy"));
  const time = timeToSegment(wall, sweep.origin, dx, dy, both(sweep, offsetof<DiscSweep>("radius")));
  const sooner = comesFirst(wall, time, sweep.wall, sweep.limit);
  sweep.wall = select<i32>(wall, sweep.wall, sooner);
  sweep.limit = either(time, sweep.limit, sooner);
}

/** Sifts and meets all the items of the runs of the first `count` sweeps that wait for that. */
function visitRuns(count: i32): void {
  const sifting = Stages.sifting;
  const meeting = Stages.meeting;
  while (count > 0) {
    let left = 0;
    let end = 0;
    for (let k = 0; k < count; k++) {
      const sweep = changetype<DiscSweep>(sifting[k]);
      end = sift(sweep, meeting, end);
      sifting[left] = changetype<i32>(sweep);
      left += i32(sweep.first < sweep.last);
    }
    for (let k = 0; k < end; k += 2) {
      const sweep = changetype<DiscSweep>(meeting[k]);
      if (meeting[k + 1] < 0) sweepAlone(sweep, ~meeting[k + 1]);
      else meet(sweep, meeting[k + 1]);
    }
    count = left;
  }
}

function sweepLayer(count: i32, grid: i32): void {
  const flying = Stages.flying;
  const sifting = Stages.sifting;
  const lastColumn = splat(Walls.grids[grid + GRID_COLUMNS] - 1);
  let left = 0;
  for (let k = 0; k < count; k++) {
    flying[left] = changetype<i32>(sweepAt(k));
    left += i32(begin(sweepAt(k), grid));
  }
  while (left > 0) {
    const flown = left;
    let waiting = 0;
    for (let k = 0; k < flown; k++) {
      const sweep = changetype<DiscSweep>(flying[k]);
      seek(sweep, lastColumn);
      sifting[waiting] = flying[k];
      waiting += i32(sweep.first < sweep.last);
    }
    visitRuns(waiting);
    left = 0;
    for (let k = 0; k < flown; k++) {
      const sweep = changetype<DiscSweep>(flying[k]);
      flying[left] = flying[k];
      left += goesOn(sweep);
    }
  }
}

/** Whether a disc is so much wider than rounding that no wall needs a ray's test as well. Only such may go in a wave. */
// @inline
export function isWide(x: f64, y: f64, radius: f64): bool {
  return radius > 4 * SLACK * (Math.abs(x) + Math.abs(y) + 2 * Walls.header[HEADER_EXTENT]);
}

/** Casts the first `count` sweeps, and leaves what each meets in its `limit` and `wall`. It is not `LEAVING`. */
export function flySweeps(count: i32, kinds: i32): void {
  if (Walls.count === 0) return;
  Probe.kinds = kinds;
  let layer = 0;
  do {
    sweepLayer(count, layer);
    layer = nextLayer(layer);
  } while (layer > 0);
}

// A vector of two doubles holds a column and a row.
import { lowestBit, maxOf, minOf } from "../../../primitives/math.ts";
import { nearestInt, WHOLE } from "../../../primitives/round.ts";
import { meetRay } from "../meet.ts";
import { Probe, Walls } from "../state.ts";
import { GRID_COLUMNS, GRID_FIRST_CELL, GRID_U0, GRID_UX, GRID_UY, PAD, RIM } from "./layout.ts";
import { NORMAL_SHIFT, sketchesOnLine, UNIT } from "./sketch.ts";
import { blur, CREEP, sweepBox } from "./sweep.ts";

// @inline
function swapped(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 1, 0);
}

// @inline
export function inGrid(grid: i32, x: f64, y: f64): v128 {
  const byX = f64x2.mul(f64x2.splat(x), Walls.grids.vector(grid + GRID_UX));
  return f64x2.add(byX, f64x2.mul(f64x2.splat(y), Walls.grids.vector(grid + GRID_UY)));
}

/** How many lines between cells the ray has crossed by `time`, erring ahead. It starts at `lead` from a cell's centre. */
// @inline
function stepsBy(lead: v128, speed: v128, time: f64): i32 {
  const steps = f64x2.add(f64x2.add(lead, f64x2.mul(speed, f64x2.splat(time))), f64x2.splat(WHOLE));
  return i32x4.extract_lane(steps, 0) + i32x4.extract_lane(steps, 2);
}

/** It steps as Bresenham's line does, without a branch, and tests only the walls whose sketches it touches. */
export function walkRay(grid: i32): void {
  if (blur(grid) > 0.25 * PAD) {
    sweepBox(grid);
    return;
  }
  const grids = Walls.grids;
  const place = f64x2.add(inGrid(grid, Probe.x, Probe.y), grids.vector(grid + GRID_U0));
  const heading = inGrid(grid, Probe.dx, Probe.dy);
  const mirror = v128.xor(heading, f64x2.abs(heading));
  const speed = f64x2.add(v128.xor(heading, mirror), f64x2.splat(CREEP));
  const half = f64x2.mul(grids.vector(grid + GRID_COLUMNS), f64x2.splat(0.5));
  const edge = f64x2.sub(half, f64x2.splat(0.5 * RIM));
  const exits = f64x2.div(f64x2.sub(edge, v128.xor(place, mirror)), speed);
  const exit = f64x2.extract_lane(f64x2.pmin(exits, swapped(exits)), 0);
  let enter: f64 = 0;
  let start = place;
  if (v128.any_true(f64x2.gt(f64x2.abs(place), edge))) {
    const enters = f64x2.div(f64x2.neg(f64x2.add(edge, v128.xor(place, mirror))), speed);
    enter = maxOf(0, f64x2.extract_lane(f64x2.pmax(enters, swapped(enters)), 0));
    if (enter > minOf(exit, Probe.limit)) return;
    start = f64x2.add(place, v128.xor(f64x2.mul(speed, f64x2.splat(enter)), mirror));
  }

  const firstCentre = f64x2.sub(f64x2.splat(0.5), half);
  const whole = f64x2.add(f64x2.sub(start, firstCentre), f64x2.splat(WHOLE));
  const centre = f64x2.add(f64x2.sub(whole, f64x2.splat(WHOLE)), firstCentre);
  const lead = f64x2.add(v128.xor(f64x2.sub(place, centre), mirror), f64x2.splat(PAD));
  const width = nearestInt(grids[grid + GRID_COLUMNS]);
  const firstCell = nearestInt(grids[grid + GRID_FIRST_CELL]);
  let cell = firstCell + i32x4.extract_lane(whole, 0) + i32x4.extract_lane(whole, 2) * width;

  const shares = f64x2.div(f64x2.mul(speed, f64x2.splat(f64(UNIT))), f64x2.add(speed, swapped(speed)));
  const run = nearestInt(f64x2.extract_lane(shares, 0));
  const rise = UNIT - run;
  const moments = f64x2.mul(swapped(shares), v128.xor(f64x2.sub(start, centre), mirror));
  // How far the cell's centre lies to the left of the mirrored ray, and how far its far corner does when that is 0.
  let side = nearestInt(f64x2.extract_lane(f64x2.sub(moments, swapped(moments)), 0));
  const corner = (run - rise) >> 1;
  const signU = (i32x4.extract_lane(heading, 1) >> 31) | 1;
  const signV = (i32x4.extract_lane(heading, 3) >> 31) | 1;
  const normal = i32x4.splat(((-signU * (rise >> NORMAL_SHIFT)) & 0xffff) | ((signV * (run >> NORMAL_SHIFT)) << 16));
  const turn = signV * width - signU;

  let step = 0;
  let last = stepsBy(lead, speed, minOf(exit, Probe.limit));
  do {
    let first = Walls.cells[cell];
    const end = Walls.cells[cell + 1];
    const offset = i32x4.splat(side);
    const climbs = (side + corner) >> 31;
    side += (UNIT & climbs) - rise;
    cell += signU + (turn & climbs);
    do {
      const touched = sketchesOnLine(Walls.sketches.vector(first), normal, offset);
      let near = i32x4.bitmask(touched) & ((1 << min(end - first, 4)) - 1);
      if (near !== 0) {
        do {
          const item = Walls.items[first + lowestBit(near)];
          if (item < 0) walkRay(~item);
          else meetRay(item);
          near &= near - 1;
        } while (near !== 0);
        last = stepsBy(lead, speed, minOf(exit, maxOf(enter, Probe.limit)));
      }
      first += 4;
    } while (first < end);
  } while (step++ < last);
}

// Without vectors, a ray's cost is mostly that of setting it up. So the usual ray, which is thin and starts inside a level
// of one grid, is cast in one loop that keeps all it needs in variables. It gets the bits that `castDisc` would give.

import { rayToSegment } from "../geometry/segment.ts";
import { GRID_ROUNDING } from "../geometry/tolerances.ts";
import { countIf, minOf, toInt } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  GRID_COLUMNS,
  GRID_FIRST_CELL,
  GRID_ROWS,
  GRID_SCALE,
  GRID_U0,
  GRID_UX,
  GRID_UY,
  GRID_V0,
  GRID_VX,
  GRID_VY,
  PAD,
  RIM,
  UNSKETCHED,
} from "../world/walls/grid/layout.ts";
import { CREEP } from "../world/walls/grid/sweep.ts";
import { TINY } from "../world/walls/query.ts";
import { Walls } from "../world/walls/state.ts";
import { RAY_DX, RAY_DY, RAY_RADIUS, RAY_RANGE, RAY_X, RAY_Y } from "./rows.ts";

/** Stands for the wall of a ray that is not usual, and is yet to be cast. */
export const UNUSUAL: i32 = -2;

/** The parts of a ray's normal add up to this, so that its product with any place in a cell fits 16 bits. */
const NORMAL: i32 = 120;
/** A cell's width in the integers that steer a ray. Four times those are that product, in the upper half of a word. */
const UNIT: i32 = NORMAL << 22;
/** Four steps of a sketch: more than all the rounding and padding. */
const TOLERANCE: i32 = NORMAL << 18;

/** Whether a sketch is wholly to one side of a ray. With `low` and `high` added, its ends are measured from the margins. */
function isBeside(sketch: i32, normal: i32, low: i32, high: i32): bool {
  // With an end's u and v as unsigned bytes 16 bits apart, one product has their dot product in its upper half.
  const a = Math.imul((sketch ^ 0x800080) & 0xff00ff, normal);
  const b = Math.imul(((sketch >> 8) ^ 0x800080) & 0xff00ff, normal);
  return (((a + low) | (b + low)) & ~((a + high) & (b + high))) >= 0 && sketch !== UNSKETCHED;
}

/** How many lines between cells a ray has crossed by `time`, erring ahead. */
function stepsBy(leadU: f64, leadV: f64, speedU: f64, speedV: f64, time: f64): i32 {
  return (toInt(leadU + (0.5 + PAD) + speedU * time) + toInt(leadV + (0.5 + PAD) + speedV * time)) | 0;
}

/** The walls have one layer. Rays step as Bresenham's line does, as in walk-ray.simd.ts. */
export function castUsualRays(rays: Table, kinds: i32, distance: F64, wall: I32): void {
  const { grids, cells, items, sketches, segments, stops } = Walls;
  const { values, count } = rays;
  const xAt = rays.start(RAY_X);
  const xMask = rays.mask(RAY_X);
  const yAt = rays.start(RAY_Y);
  const yMask = rays.mask(RAY_Y);
  const dxAt = rays.start(RAY_DX);
  const dxMask = rays.mask(RAY_DX);
  const dyAt = rays.start(RAY_DY);
  const dyMask = rays.mask(RAY_DY);
  const rangeAt = rays.start(RAY_RANGE);
  const rangeMask = rays.mask(RAY_RANGE);
  const radiusAt = rays.start(RAY_RADIUS);
  const radiusMask = rays.mask(RAY_RADIUS);
  const ux = grids[GRID_UX];
  const uy = grids[GRID_UY];
  const vx = grids[GRID_VX];
  const vy = grids[GRID_VY];
  const u0 = grids[GRID_U0];
  const v0 = grids[GRID_V0];
  const halfU = 0.5 * grids[GRID_COLUMNS];
  const halfV = 0.5 * grids[GRID_ROWS];
  const width = toInt(grids[GRID_COLUMNS]);
  const firstCell = toInt(grids[GRID_FIRST_CELL]);
  const farthest = (0.25 * PAD) / (GRID_ROUNDING * grids[GRID_SCALE]);

  nextRay: for (let row = 0; row < count; row++) {
    const x = values[xAt + (row & xMask)];
    const y = values[yAt + (row & yMask)];
    const dx = values[dxAt + (row & dxMask)];
    const dy = values[dyAt + (row & dyMask)];
    const range = values[rangeAt + (row & rangeMask)];
    const length = Math.sqrt(dx * dx + dy * dy);
    const u = x * ux + y * uy + u0;
    const v = x * vx + y * vy + v0;
    wall[row] = UNUSUAL;
    if (values[radiusAt + (row & radiusMask)] > 0 || length <= 2 * TINY) continue;
    if (!(Math.abs(u) < halfU - RIM && Math.abs(v) < halfV - RIM && Math.abs(x) + Math.abs(y) < farthest)) continue;

    const du = dx * ux + dy * uy;
    const dv = dx * vx + dy * vy;
    const signU = 1 - 2 * countIf(du < 0);
    const signV = 1 - 2 * countIf(dv < 0);
    const speedU = Math.abs(du) + CREEP;
    const speedV = Math.abs(dv) + CREEP;
    const column = toInt(u + halfU);
    const line = toInt(v + halfV);
    // From the first cell's centre, mirrored so that the ray heads for higher columns and rows.
    const leadU = signU * (u + halfU - column - 0.5);
    const leadV = signV * (v + halfV - line - 0.5);
    const exit = Math.min((halfU - 0.5 * RIM - signU * u) / speedU, (halfV - 0.5 * RIM - signV * v) / speedV);
    const share = speedV / (speedU + speedV);
    const rise = toInt(UNIT * share);
    const corner = (UNIT >> 1) - rise;
    const coarseRise = (rise + (1 << 21)) >> 22;
    const normalU = Math.imul(-signU, coarseRise);
    const normalV = Math.imul(signV, NORMAL - coarseRise);
    const normal = ((normalU << 16) + normalV) | 0;
    const bias = ((normalU + normalV) << 23) + TOLERANCE;
    const turn = (Math.imul(signV, width) - signU) | 0;

    let side = toInt(UNIT * (share * leadU - (1 - share) * leadV));
    let cell = (firstCell + column + Math.imul(line, width)) | 0;
    let limit = range < Infinity ? range * ((1 + GRID_ROUNDING) / length) : range;
    let hit = -1;
    let last = stepsBy(leadU, leadV, speedU, speedV, minOf(exit, limit));
    for (let step = 0; step <= last; step++) {
      const first = cells[cell];
      const end = cells[cell + 1];
      const low = ((side << 2) - bias) | 0;
      const high = (low + 2 * TOLERANCE) | 0;
      const climbs = (side + corner) >> 31;
      side = (side + (UNIT & climbs) - rise) | 0;
      cell = (cell + signU + (turn & climbs)) | 0;
      for (let k = first; k < end; k++) {
        if (isBeside(sketches[k], normal, low, high)) continue;
        const item = items[k];
        if (item < 0) continue nextRay;
        const time = rayToSegment(segments, item << 2, x, y, dx, dy);
        const sooner = time >= 0 && (time < limit || (time === limit && (hit < 0 || item < hit)));
        if (!sooner || (stops[item] & kinds) === 0) continue;
        limit = time;
        hit = item;
        last = stepsBy(leadU, leadV, speedU, speedV, minOf(exit, time));
      }
    }
    const met = hit >= 0 && limit * length <= range;
    distance[row] = met ? limit * length : Infinity;
    wall[row] = met ? hit : -1;
  }
}

// Forward through time: the cells reached after a step are the last step's, widened, less those in danger.
import { lowestBit, minInt, toFloat, toInt } from "../primitives/math.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Capsule, drawCapsule } from "./capsule.ts";
import { Cursor, nextCell, walk } from "./cursor.ts";
import { castDoubt, stepInDoubt } from "./doubt.ts";
import {
  cellsFrom,
  clipToSteps,
  EXCEPT,
  HEMMED,
  has,
  Lattice,
  OPEN,
  PINCHED,
  put,
  REACH,
  SAFE,
  TIGHT,
  WITHIN,
  WORK,
} from "./lattice.ts";
import { gatherHazards, gatherNone, nearContact, Oncoming, sweep } from "./oncoming.ts";
import { fillSpan } from "./outline.ts";
import { PINCH_SHIFT, runTo, standAt } from "./places.ts";
import { sift, widen } from "./planes.ts";
import { STRIDE } from "./query.ts";
import { Runner } from "./runner.ts";
import { scheduleHazards, wake } from "./schedule.ts";
import { drawWalls, legIsPassable } from "./walls.ts";

/** With no more words of cells left than this, each cell counts, and steps are tested exactly. */
const SCARCE_WORDS: i32 = 16;
/** The most cells that one such step starts from. */
const MOST_RESCUES: i32 = 512;

/** Of the steps tested exactly since the last whole one, the one that is hit latest. */
export class LastGasp {
  static contact: f64 = NaN;
  static column: i32 = 0;
  static row: i32 = 0;
  static toColumn: i32 = 0;
  static toRow: i32 = 0;
}

function clear(plane: i32): void {
  sift(plane, plane, plane, EXCEPT);
}

/**
 * Draws the live straight shots' sweeps on `WORK`. A chord of length L whose ends are both sqrt(R² + L²/4) from a point stays
 * R from it, so any step between two cells outside the sweeps is safe. They are drawn `grow` cells wider than that.
 */
function drawHazards(grow: f64): void {
  const stride = toFloat(STRIDE) * Lattice.cell;
  const margin = grow * Lattice.cell + Runner.rounding;
  for (let k = 0; k < Oncoming.liveCount; k++) {
    if (Oncoming.live[k] >= Movers.straightCount) continue;
    sweep(Oncoming.live[k]);
    const reach = Capsule.radius;
    Capsule.radius = Math.sqrt(reach * reach + 0.2501 * stride * stride) + margin;
    drawCapsule(WORK);
  }
}

/** Pinched cells are off the lattice, so they need a wider berth. */
function findSafe(safe: i32, pinched: bool): void {
  clear(WORK);
  if (pinched) {
    drawHazards(PINCH_SHIFT);
    sift(WORK, WORK, PINCHED, WITHIN);
  }
  drawHazards(0);
  sift(safe, OPEN, WORK, EXCEPT);
}

/** Tests each step from the cursor to a cell of `targets` that is not reached yet. Most cells have none to test. */
function stepExactly(step: i32, targets: i32): void {
  const reached = REACH + step + 1;
  let started = false;
  for (let dy = -STRIDE; dy <= STRIDE; dy++) {
    const half = toInt(Math.sqrt(toFloat(STRIDE * STRIDE - dy * dy)));
    const first = Cursor.column - half;
    const row = Cursor.row + dy;
    let wanted = cellsFrom(targets, first, row) & ~cellsFrom(reached, first, row) & ~(-2 << (2 * half));
    for (; wanted !== 0; wanted &= wanted - 1) {
      if (!started) {
        started = true;
        standAt(Cursor.column, Cursor.row, step, step + 1);
        // Any other targets are safe cells, and so is the cursor's.
        if (targets === OPEN) gatherHazards(STRIDE);
        else gatherNone();
      }
      const column = first + lowestBit(wanted);
      runTo(column, row);
      const contact = nearContact();
      if (contact <= LastGasp.contact || !legIsPassable()) continue;
      if (contact === Infinity) {
        put(reached, column, row);
      } else {
        LastGasp.contact = contact;
        LastGasp.column = Cursor.column;
        LastGasp.row = Cursor.row;
        LastGasp.toColumn = column;
        LastGasp.toRow = row;
      }
    }
  }
}

/** Takes the steps from tight cells. One that took its steps last time need try only the newly safe cells. */
function stepByWalls(step: i32): void {
  const now = step & 1;
  const hemmed = HEMMED + now;
  const tried = HEMMED + 1 - now;
  const fresh = SAFE + 1 - now;
  sift(fresh, SAFE + now, fresh, EXCEPT);
  sift(hemmed, REACH + step, SAFE + now, WITHIN);
  sift(hemmed, hemmed, TIGHT, WITHIN);
  sift(WORK, hemmed, tried, EXCEPT);
  widen(WORK, fresh);
  sift(WORK, WORK, hemmed, WITHIN);
  for (walk(WORK); nextCell(); ) stepExactly(step, has(tried, Cursor.column, Cursor.row) ? fresh : SAFE + now);
}

/** Finds the narrow escapes that the sweeps' margins hide, from an even sample of the cells where there are many. */
function rescue(step: i32): void {
  clear(WORK);
  // No step leads out from this deep in a sweep.
  drawHazards(-1.5 * toFloat(STRIDE));
  const sources = sift(WORK, REACH + step, WORK, EXCEPT) > 0 ? WORK : REACH + step;
  let count = 0;
  for (walk(sources); nextCell(); ) count++;
  let credit = 0;
  for (walk(sources); nextCell(); ) {
    credit += minInt(count, MOST_RESCUES);
    if (credit < count) continue;
    credit -= count;
    stepExactly(step, OPEN);
  }
}

/** Fills the planes from `REACH` on, and gives the number of steps that some cell survives. */
export function search(): i32 {
  clipToSteps(Lattice.steps);
  for (let plane = 0; plane <= REACH; plane++) clear(plane);
  for (let row = STRIDE; row <= Lattice.lastRow; row++) fillSpan(OPEN, row, 0, Lattice.lastColumn);
  drawWalls();
  const walled = sift(WORK, TIGHT, OPEN, WITHIN) > 0;
  const pinched = sift(WORK, PINCHED, OPEN, WITHIN) > 0;
  put(OPEN, Lattice.homeColumn, Lattice.homeRow);
  put(REACH, Lattice.homeColumn, Lattice.homeRow);
  scheduleHazards();

  let filled = 1;
  for (let step = 0; step < Lattice.steps; step++) {
    const safe = SAFE + (step & 1);
    const reached = REACH + step + 1;
    const scarce = filled <= SCARCE_WORDS;
    LastGasp.contact = -1;
    wake(step);
    clipToSteps(step + 1);
    findSafe(safe, pinched);
    const doubted = castDoubt(safe);
    sift(reached, REACH + step, safe, WITHIN);
    sift(WORK, reached, TIGHT, EXCEPT);
    widen(reached, WORK);
    if (walled) stepByWalls(step);
    filled = sift(reached, reached, safe, WITHIN);
    if (doubted) {
      stepInDoubt(step);
      filled = sift(reached, reached, OPEN, WITHIN);
    }
    if (!scarce && filled > SCARCE_WORDS) continue;
    rescue(step);
    filled = sift(reached, reached, OPEN, WITHIN);
    if (filled === 0) return step;
  }
  return Lattice.steps;
}

// Arcs, beams and blasts, whose sweeps have no simple outline, and in which walls may leave safe places. Cells near them
// are doubtful: they take no part in the widening of planes, and each step to or from one is tested exactly.

import { lengthOf } from "../geometry/segment.ts";
import { lowestBit, toFloat, toInt } from "../primitives/math.ts";
import { mayTouch } from "../world/hazards/contact.ts";
import { setLeg, setLegRadius } from "../world/hazards/leg.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Cursor, nextCell, walk } from "./cursor.ts";
import { cellsFrom, DOUBTFUL, EXCEPT, has, Lattice, OPEN, put, REACH, WITHIN, WORK } from "./lattice.ts";
import { gatherHazards, legContact, nearContact, Oncoming } from "./oncoming.ts";
import { fillSpan } from "./outline.ts";
import { PINCH_SHIFT, runTo, standAt } from "./places.ts";
import { sift, widen } from "./planes.ts";
import { STRIDE } from "./query.ts";
import { Runner, TimedLeg } from "./runner.ts";
import { legIsPassable } from "./walls.ts";

/** Blocks of cells that are this many across, or fewer, are doubtful as a whole. */
const SMALLEST_BLOCK: i32 = 4;

/** Draws the cells of a block, ends included, that are within half a step of a hazard while `TimedLeg` lasts. */
function drawBlock(hazard: i32, left: i32, top: i32, right: i32, bottom: i32): void {
  const x = Runner.x + (0.5 * toFloat(left + right) - toFloat(Lattice.homeColumn)) * Lattice.cell;
  const y = Runner.y + (0.5 * toFloat(top + bottom) - toFloat(Lattice.homeRow)) * Lattice.cell;
  const cells = 0.5 * (lengthOf(toFloat(right - left), toFloat(bottom - top)) + toFloat(STRIDE)) + PINCH_SHIFT;
  setLeg(x, y, 0, 0, TimedLeg.time, TimedLeg.toTime);
  setLegRadius(1.001 * (Runner.radius + cells * Lattice.cell) + Runner.rounding);
  if (!mayTouch(hazard)) return;
  if (right - left < SMALLEST_BLOCK && bottom - top < SMALLEST_BLOCK) {
    for (let row = top; row <= bottom; row++) fillSpan(DOUBTFUL, row, left, right);
  } else if (right - left > bottom - top) {
    drawBlock(hazard, left, top, (left + right) >> 1, bottom);
    drawBlock(hazard, ((left + right) >> 1) + 1, top, right, bottom);
  } else {
    drawBlock(hazard, left, top, right, (top + bottom) >> 1);
    drawBlock(hazard, left, ((top + bottom) >> 1) + 1, right, bottom);
  }
}

/** Moves the cells near the live shapes from `safe` to `DOUBTFUL`. False if there are none. */
export function castDoubt(safe: i32): bool {
  let drawn = false;
  for (let k = 0; k < Oncoming.liveCount; k++) {
    if (Oncoming.live[k] < Movers.straightCount) continue;
    if (!drawn) sift(DOUBTFUL, DOUBTFUL, DOUBTFUL, EXCEPT);
    drawn = true;
    drawBlock(Oncoming.live[k], Lattice.left, Lattice.top, Lattice.right, Lattice.bottom);
  }
  if (!drawn || sift(DOUBTFUL, DOUBTFUL, safe, WITHIN) === 0) return false;
  sift(safe, safe, DOUBTFUL, EXCEPT);
  return true;
}

/** Of the cells in the low bits of `cells`, the one nearest the bit `middle`. There is one. */
function nearestBit(cells: i32, middle: i32): i32 {
  for (let aside = 0; aside < middle; aside++) {
    const found = cells & ((1 << (middle - aside)) | (1 << (middle + aside)));
    if (found !== 0) return lowestBit(found);
  }
  return lowestBit(cells);
}

/** Whether a step leads to the cursor's cell. It tries standing there, and then from the nearest cell of each row. */
function isArrivedAt(step: i32): bool {
  const column = Cursor.column;
  standAt(column, Cursor.row, step, step + 1);
  if (has(REACH + step, column, Cursor.row) && legContact() === Infinity) return true;
  TimedLeg.time = TimedLeg.toTime;
  if (legContact() < Infinity) return false;
  standAt(column, Cursor.row, step, step + 1);
  gatherHazards(STRIDE + 3);
  for (let turn = 0; turn <= 2 * STRIDE; turn++) {
    const dy = (turn & 1) === 0 ? turn >> 1 : -1 - (turn >> 1);
    const half = toInt(Math.sqrt(toFloat(STRIDE * STRIDE - dy * dy)));
    let sources = cellsFrom(REACH + step, column - half, Cursor.row + dy) & ~(-2 << (2 * half));
    if (dy === 0) sources &= ~(1 << half);
    if (sources === 0) continue;
    standAt(column - half + nearestBit(sources, half), Cursor.row + dy, step, step + 1);
    runTo(column, Cursor.row);
    if (nearContact() === Infinity && legIsPassable()) return true;
  }
  return false;
}

/** Adds to the cells reached after `step` those that a step from or to a doubtful one leads to. */
export function stepInDoubt(step: i32): void {
  const reached = REACH + step + 1;
  sift(WORK, WORK, WORK, EXCEPT);
  widen(WORK, REACH + step);
  sift(WORK, WORK, DOUBTFUL, WITHIN);
  sift(DOUBTFUL, DOUBTFUL, REACH + step, WITHIN);
  widen(WORK, DOUBTFUL);
  sift(WORK, WORK, OPEN, WITHIN);
  sift(WORK, WORK, reached, EXCEPT);
  for (walk(WORK); nextCell(); ) if (isArrivedAt(step)) put(reached, Cursor.column, Cursor.row);
}

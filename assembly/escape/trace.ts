// Backward through time: from the planes of reachable cells to one calm route, made of long rests and short runs.
import { minInt, toFloat } from "../primitives/math.ts";
import { Cursor, nextCell, walk } from "./cursor.ts";
import { has, Lattice, REACH, SAFE, WITHIN } from "./lattice.ts";
import { gatherHazards, legContact, nearContact } from "./oncoming.ts";
import { runTo, standAt } from "./places.ts";
import { sift } from "./planes.ts";
import { STRIDE } from "./query.ts";
import { prepend } from "./route.ts";
import { LastGasp } from "./search.ts";
import { legIsPassable } from "./walls.ts";

/** The most steps in a run: enough to cross a bullet's path, not only to flee along it. */
const LONGEST_RUN: i32 = 4;
/** Steps of rest that it is worth giving up to run one cell less. */
const TRAVEL_COST: f64 = 0.1;

/** How far back the trace has come. */
class Backtrack {
  static column: i32 = 0;
  static row: i32 = 0;
  static step: i32 = 0;
}

/** Starts the trace at the cell that has been reachable for longest at `step`, the nearest home of several. */
function settle(step: i32): void {
  let lasting = REACH + step;
  for (let since = step - 1; since >= 0; since--) {
    const longer = SAFE + (since & 1);
    if (sift(longer, lasting, REACH + since, WITHIN) === 0) break;
    lasting = longer;
  }
  let nearest = Infinity;
  for (walk(lasting); nextCell(); ) {
    const dx = toFloat(Cursor.column - Lattice.homeColumn);
    const dy = toFloat(Cursor.row - Lattice.homeRow);
    if (dx * dx + dy * dy >= nearest) continue;
    nearest = dx * dx + dy * dy;
    Backtrack.column = Cursor.column;
    Backtrack.row = Cursor.row;
  }
  Backtrack.step = step;
}

/** The step from which a cell has been reachable without a break, up to `step`. */
function restingSince(column: i32, row: i32, step: i32): i32 {
  while (step > 0 && has(REACH + step - 1, column, row)) step--;
  return step;
}

/** Moves the trace back along the clear run that leads from the longest rest. False if rounding has left none. */
function runBack(): bool {
  const column = Backtrack.column;
  const row = Backtrack.row;
  const step = Backtrack.step;
  const longest = minInt(LONGEST_RUN, step);
  standAt(column, row, step - longest, step);
  gatherHazards(STRIDE * longest + 3);
  let least = Infinity;
  for (let steps = 1; steps <= longest; steps++) {
    for (let dy = -STRIDE; dy <= STRIDE; dy++) {
      for (let dx = -STRIDE; dx <= STRIDE; dx++) {
        const fromColumn = column + steps * dx;
        const fromRow = row + steps * dy;
        const square = dx * dx + dy * dy;
        if (square > STRIDE * STRIDE || !has(REACH + step - steps, fromColumn, fromRow)) continue;
        const travel = toFloat(steps) * Math.sqrt(toFloat(square));
        const cost = toFloat(restingSince(fromColumn, fromRow, step - steps)) + TRAVEL_COST * travel;
        if (cost >= least) continue;
        standAt(fromColumn, fromRow, step - steps, step);
        runTo(column, row);
        if (nearContact() < Infinity || !legIsPassable()) continue;
        least = cost;
        Backtrack.column = fromColumn;
        Backtrack.row = fromRow;
        Backtrack.step = step - steps;
      }
    }
  }
  return least < Infinity;
}

/** Traces a route through the `survived` steps, and gives its first contact, or -1 for no route. */
export function trace(survived: i32): f64 {
  settle(survived);
  let contact = Infinity;
  if (survived < Lattice.steps) {
    standAt(Backtrack.column, Backtrack.row, survived, survived + 1);
    contact = legContact();
    if (LastGasp.contact > contact + 1e-9 * Lattice.tick) {
      contact = LastGasp.contact;
      Backtrack.column = LastGasp.column;
      Backtrack.row = LastGasp.row;
      runTo(LastGasp.toColumn, LastGasp.toRow);
    }
    prepend();
  }
  while (Backtrack.step > 0) {
    const since = restingSince(Backtrack.column, Backtrack.row, Backtrack.step);
    standAt(Backtrack.column, Backtrack.row, since, Backtrack.step);
    prepend();
    if (since < Backtrack.step && legContact() === Infinity) Backtrack.step = since;
    else if (!runBack()) return -1;
  }
  return contact;
}

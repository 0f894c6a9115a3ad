// A hash map from the cells of an endless lattice to whole numbers, so that memory follows the crowd and not its extent.
// Columns and rows are whole f64s. A map is its capacity and its count, then a column, a row and a value for each slot.
import { toFloat } from "../../primitives/math.ts";
import { allocF64, type F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";

export const ABSENT: i32 = -1;

const CAPACITY: i32 = 0;
const COUNT: i32 = 1;
const SLOTS: i32 = 2;
const VALUE: i32 = 2;
const SLOT_SIZE: i32 = 3;

/** Powers of the plastic number, whose multiples spread a block of cells most evenly round a circle. */
const PER_COLUMN: f64 = 0.7548776662466927;
const PER_ROW: f64 = 0.5698402909980532;
/** Columns and rows are taken modulo this, which keeps a fraction in their products. */
const PERIOD: f64 = 16777216;

export function newCellMap(capacity: i32): F64 {
  const map = allocF64(SLOTS + SLOT_SIZE * capacity);
  map.fill(toFloat(ABSENT), SLOTS, SLOTS + SLOT_SIZE * capacity);
  map[CAPACITY] = toFloat(capacity);
  map[COUNT] = 0;
  return map;
}

// @inline
function wrapped(index: f64): f64 {
  return index - PERIOD * Math.floor(index / PERIOD);
}

/** The slot that holds a cell, or the empty one that would. */
// @inline
function slotOf(map: F64, column: f64, row: f64): i32 {
  const turns = PER_COLUMN * wrapped(column) + PER_ROW * wrapped(row);
  let slot = SLOTS + SLOT_SIZE * nearestInt((turns - Math.floor(turns)) * (map[CAPACITY] - 1));
  while (map[slot + VALUE] >= 0 && (map[slot] !== column || map[slot + 1] !== row)) {
    slot = slot > SLOTS ? slot - SLOT_SIZE : SLOTS + SLOT_SIZE * (nearestInt(map[CAPACITY]) - 1);
  }
  return slot;
}

// @inline
export function cellValue(map: F64, column: f64, row: f64): i32 {
  return nearestInt(map[slotOf(map, column, row) + VALUE]);
}

/** Gives a cell a value that is not negative, and returns the map to use from now on. */
export function withCell(map: F64, column: f64, row: f64, value: i32): F64 {
  const slot = slotOf(map, column, row);
  if (map[slot + VALUE] < 0) map[COUNT] += 1;
  map[slot] = column;
  map[slot + 1] = row;
  map[slot + VALUE] = toFloat(value);
  if (3 * map[COUNT] <= map[CAPACITY]) return map;
  const capacity = nearestInt(map[CAPACITY]);
  let larger = newCellMap(4 * capacity);
  for (let at = SLOTS; at < SLOTS + SLOT_SIZE * capacity; at += SLOT_SIZE) {
    if (map[at + VALUE] >= 0) larger = withCell(larger, map[at], map[at + 1], nearestInt(map[at + VALUE]));
  }
  return larger;
}

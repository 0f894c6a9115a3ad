// A hash map from the cells of an endless lattice to numbers, so that memory follows the crowd and not its extent.
// A map is its mask and its count, then a column, a row and a value for each slot.
import { allocI32, type I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";

export const ABSENT: i32 = -1;

const MASK: i32 = 0;
const COUNT: i32 = 1;
const VALUE: i32 = 2;
/** The header takes up one slot too. */
const SLOT_SIZE: i32 = 4;

/** Columns and rows repeat after so many, which keeps them within an i32: 2³⁰. */
const PERIOD: f64 = 1073741824;

/** The column or row whose centre is nearest to a coordinate, which is measured in cells. */
// @inline
export function cellOf(coordinate: f64): i32 {
  return nearestInt(coordinate - PERIOD * Math.trunc(coordinate * (1 / PERIOD)));
}

/** It has room for so many cells before it grows. */
export function newCellMap(cells: i32): I32 {
  let capacity = 64;
  while (capacity < 4 * cells) capacity *= 2;
  const map = allocI32(SLOT_SIZE * (capacity + 1));
  map.fill(ABSENT, SLOT_SIZE, SLOT_SIZE * (capacity + 1));
  map[MASK] = capacity - 1;
  map[COUNT] = 0;
  return map;
}

/** The slot that holds a cell, or the empty one that would. The odd factors spread a block of cells evenly. */
// @inline
function slotOf(map: I32, column: i32, row: i32): i32 {
  let hash = (((column & 32767) * 1597) ^ (column >> 15)) + (((row & 32767) * 28657) ^ (row >> 15));
  let slot = SLOT_SIZE * (1 + (hash & map[MASK]));
  while (((map[slot] ^ column) | (map[slot + 1] ^ row)) !== 0 && map[slot + VALUE] !== ABSENT) {
    slot = SLOT_SIZE * (1 + (++hash & map[MASK]));
  }
  return slot;
}

// @inline
export function cellValue(map: I32, column: i32, row: i32): i32 {
  return map[slotOf(map, column, row) + VALUE];
}

/** Gives a cell a value that is not negative, and returns the map to use from now on. */
export function withCell(map: I32, column: i32, row: i32, value: i32): I32 {
  const slot = slotOf(map, column, row);
  if (map[slot + VALUE] === ABSENT) map[COUNT]++;
  map[slot] = column;
  map[slot + 1] = row;
  map[slot + VALUE] = value;
  if (2 * map[COUNT] <= map[MASK]) return map;
  let larger = newCellMap(2 * map[COUNT]);
  for (let at = SLOT_SIZE; at <= SLOT_SIZE * (map[MASK] + 1); at += SLOT_SIZE) {
    if (map[at + VALUE] !== ABSENT) larger = withCell(larger, map[at], map[at + 1], map[at + VALUE]);
  }
  return larger;
}

import { BLUR, ROUNDING, VANISHING } from "../../geometry/tolerances.ts";
import { countIf, maxOf, minOf, toInt } from "../../primitives/math.ts";
import type { I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_END, THREAT_RADIUS, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { BOTTOM, Cells, FOOTPRINT_SIZE, LEFT, MOVER, RIGHT, TOP } from "./cells.ts";
import { Extent } from "./extent.ts";

export class ColumnRange {
  static least: f64 = NaN;
  static greatest: f64 = NaN;
}

/** Sets the `ColumnRange` to that of a field of a table that is not empty. */
export function measureColumn(table: Table, field: i32): void {
  const values = table.values;
  const start = table.start(field);
  const end = start + (table.mask(field) === 0 ? 1 : table.count);
  let least = values[start];
  let greatest = least;
  for (let k = start + 1; k < end; k++) {
    least = minOf(least, values[k]);
    greatest = maxOf(greatest, values[k]);
  }
  ColumnRange.least = least;
  ColumnRange.greatest = greatest;
}

/** As `traceFootprints`, from a table that is not empty, with rows for movers. It may write one past those it counts. */
export function traceRows(threats: Table, horizon: f64, footprints: I32): i32 {
  const { minX, minY, maxX, maxY, speed } = Extent;
  const perLength = Cells.perLength;
  const room = Extent.radius + ROUNDING * (Math.abs(minX) + Math.abs(minY));
  let count = 0;
  for (let row = 0; row < threats.count; row++) {
    const start = threats.at(THREAT_START, row);
    const from = maxOf(0, start);
    const to = minOf(horizon, threats.at(THREAT_END, row));
    if (from > to) continue;
    const x = threats.at(THREAT_X, row) - minX;
    const y = threats.at(THREAT_Y, row) - minY;
    const vx = threats.at(THREAT_VX, row);
    const vy = threats.at(THREAT_VY, row);
    const reach = threats.at(THREAT_RADIUS, row) + room;
    // The blur also covers a speed that its mover will take as 0.
    const travel = (Math.abs(vx) + Math.abs(vy) + VANISHING / BLUR) * (to + Math.abs(start));
    const pad = reach + BLUR * (Math.abs(x) + Math.abs(y) + (travel + (reach + speed * to)));
    const early = pad + speed * from;
    const late = pad + speed * to;
    const startX = x + vx * (from - start);
    const startY = y + vy * (from - start);
    const endX = x + vx * (to - start);
    const endY = y + vy * (to - start);
    const left = maxOf(0, minOf(startX - early, endX - late));
    const right = minOf(maxX - minX, maxOf(startX + early, endX + late));
    const top = maxOf(0, minOf(startY - early, endY - late));
    const bottom = minOf(maxY - minY, maxOf(startY + early, endY + late));
    if (left > right || top > bottom) continue;
    const at = FOOTPRINT_SIZE * count++;
    footprints[at + LEFT] = toInt(left * perLength);
    footprints[at + TOP] = toInt(top * perLength);
    footprints[at + RIGHT] = toInt(right * perLength);
    footprints[at + BOTTOM] = toInt(bottom * perLength);
    footprints[at + MOVER] = row;
  }
  return count;
}

export function clearWords(words: I32, count: i32): void {
  words.fill(0, 0, count);
}

/** Marks the `columns` of those of the 4 words from `word` on that have a bit in `rows`. */
export function markPatch(bits: I32, word: i32, columns: i32, rows: i32): void {
  for (let k = 0; k < 4; k++) bits[word + k] |= columns & -((rows >> k) & 1);
}

/** A bit for each of the 4 words from `word` on that has a mark in `columns`. */
export function markedRows(bits: I32, word: i32, columns: i32): i32 {
  let rows = 0;
  for (let k = 0; k < 4; k++) rows |= countIf((bits[word + k] & columns) !== 0) << k;
  return rows;
}

/** Lists the rows that stand on a mark, and the numbers of those bits (marks.ts). Both lists have 4 to spare. */
export function listMarked(table: Table, bits: I32, into: I32, cells: I32): i32 {
  const { perLength, rows } = Cells;
  const { minX, minY } = Extent;
  let count = 0;
  for (let row = 0; row < table.count; row++) {
    const across = toInt((table.at(THREAT_X, row) - minX) * perLength);
    const word = (across >> 5) * rows + toInt((table.at(THREAT_Y, row) - minY) * perLength);
    into[count] = row;
    cells[count] = (word << 5) + (across & 31);
    count += (bits[word] >> (across & 31)) & 1;
  }
  return count;
}

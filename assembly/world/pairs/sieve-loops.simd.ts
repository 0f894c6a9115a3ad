import { BLUR, ROUNDING, VANISHING } from "../../geometry/tolerances.ts";
import { add, greatestLane, leastLane, mul, splat, sub, wholeParts } from "../../primitives/f64x2.simd.ts";
import { allocI32, type I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_END, THREAT_RADIUS, THREAT_START, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { Cells, FOOTPRINT_SIZE, MOVER } from "./cells.ts";
import { Extent } from "./extent.ts";

export class ColumnRange {
  static least: f64 = NaN;
  static greatest: f64 = NaN;
}

export function measureColumn(table: Table, field: i32): void {
  const values = table.values;
  let k = table.start(field);
  const end = k + (table.mask(field) === 0 ? 1 : table.count);
  let least = values.vector(k);
  let greatest = least;
  do {
    const a = values.vector(k);
    const b = values.vector(k + 2);
    least = f64x2.pmin(least, f64x2.pmin(a, b));
    greatest = f64x2.pmax(greatest, f64x2.pmax(a, b));
    k += 4;
  } while (k < end);
  ColumnRange.least = leastLane(least);
  ColumnRange.greatest = greatestLane(greatest);
}

export function traceRows(threats: Table, horizon: f64, footprints: I32): i32 {
  const total = threats.count;
  const zero = splat(0);
  const latest = splat(horizon);
  const minX = splat(Extent.minX);
  const minY = splat(Extent.minY);
  const width = splat(Extent.maxX - Extent.minX);
  const height = splat(Extent.maxY - Extent.minY);
  const perLength = splat(Cells.perLength);
  const room = splat(Extent.radius + ROUNDING * (Math.abs(Extent.minX) + Math.abs(Extent.minY)));
  const speed = splat(Extent.speed);
  let count = 0;
  let row = 0;
  do {
    const start = threats.pair(THREAT_START, row);
    const from = f64x2.pmax(zero, start);
    const to = f64x2.pmin(latest, threats.pair(THREAT_END, row));
    const x = sub(threats.pair(THREAT_X, row), minX);
    const y = sub(threats.pair(THREAT_Y, row), minY);
    const vx = threats.pair(THREAT_VX, row);
    const vy = threats.pair(THREAT_VY, row);
    const life = add(to, f64x2.abs(start));
    const reach = add(threats.pair(THREAT_RADIUS, row), room);
    const travel = mul(add(add(f64x2.abs(vx), f64x2.abs(vy)), splat(VANISHING / BLUR)), life);
    const extent = add(add(f64x2.abs(x), f64x2.abs(y)), add(travel, add(reach, mul(speed, to))));
    const pad = add(reach, mul(splat(BLUR), extent));
    const early = add(pad, mul(speed, from));
    const late = add(pad, mul(speed, to));
    const startX = add(x, mul(vx, sub(from, start)));
    const endX = add(x, mul(vx, sub(to, start)));
    const left = f64x2.pmax(zero, f64x2.pmin(sub(startX, early), sub(endX, late)));
    const right = f64x2.pmin(width, f64x2.pmax(add(startX, early), add(endX, late)));
    const startY = add(y, mul(vy, sub(from, start)));
    const endY = add(y, mul(vy, sub(to, start)));
    const top = f64x2.pmax(zero, f64x2.pmin(sub(startY, early), sub(endY, late)));
    const bottom = f64x2.pmin(height, f64x2.pmax(add(startY, early), add(endY, late)));
    const kept = i64x2.bitmask(v128.and(f64x2.le(from, to), v128.and(f64x2.le(left, right), f64x2.le(top, bottom))));
    const near = wholeParts(mul(left, perLength), mul(top, perLength));
    const far = wholeParts(mul(right, perLength), mul(bottom, perLength));
    footprints.putVector(FOOTPRINT_SIZE * count, v128.shuffle<i32>(near, far, 0, 2, 4, 6));
    footprints[FOOTPRINT_SIZE * count + MOVER] = row;
    count += kept & 1;
    footprints.putVector(FOOTPRINT_SIZE * count, v128.shuffle<i32>(near, far, 1, 3, 5, 7));
    footprints[FOOTPRINT_SIZE * count + MOVER] = row + 1;
    count += (kept >> 1) & i32(row + 1 < total);
    row += 2;
  } while (row < total);
  return count;
}

export function clearWords(words: I32, count: i32): void {
  memory.fill(changetype<usize>(words), 0, count << 2);
}

// @inline
export function markPatch(bits: I32, word: i32, columns: i32, rows: i32): void {
  // Each bit of `rows` goes to the sign of a byte, which then fills a lane.
  const signs = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(i32x4.splat(rows * 0x10204080)));
  bits.putVector(word, v128.or(bits.vector(word), v128.and(i32x4.splat(columns), i32x4.shr_s(signs, 31))));
}

// @inline
export function markedRows(bits: I32, word: i32, columns: i32): i32 {
  return 15 ^ i32x4.bitmask(i32x4.eq(v128.and(bits.vector(word), i32x4.splat(columns)), i32x4.splat(0)));
}

/** Rows whose cells are found in one loop and looked up in the next, few enough to stay in the nearest cache. */
const BLOCK: i32 = 512;

/** Writes the numbers of the bits of rows `first..last`, and of up to 3 more. */
function locateRows(table: Table, first: i32, last: i32, block: I32): void {
  const values = table.values;
  const startX = table.start(THREAT_X);
  const startY = table.start(THREAT_Y);
  const maskX = table.mask(THREAT_X);
  const maskY = table.mask(THREAT_Y);
  const minX = splat(Extent.minX);
  const minY = splat(Extent.minY);
  const perLength = splat(Cells.perLength);
  const laterRows = i32x4.splat(Cells.rows - 1);
  let row = first;
  do {
    const x = startX + (row & maskX);
    const y = startY + (row & maskY);
    const across = wholeParts(
      mul(sub(values.vector(x), minX), perLength),
      mul(sub(values.vector(x, 2), minX), perLength),
    );
    const down = wholeParts(
      mul(sub(values.vector(y), minY), perLength),
      mul(sub(values.vector(y, 2), minY), perLength),
    );
    // `across` itself counts one row of each strip before its own.
    const words = i32x4.add(i32x4.mul(i32x4.shr_s(across, 5), laterRows), down);
    block.putVector(row - first, i32x4.add(i32x4.shl(words, 5), across));
    row += 4;
  } while (row < last);
}

// @inline
function markOf(bits: I32, cell: i32): i32 {
  return (bits[cell >> 5] >> cell) & 1;
}

export function listMarked(table: Table, bits: I32, into: I32, cells: I32): i32 {
  const block = allocI32(BLOCK);
  let count = 0;
  for (let first = 0; first < table.count; first += BLOCK) {
    const length = min(BLOCK, table.count - first);
    locateRows(table, first, first + length, block);
    let end = count;
    let k = 0;
    do {
      into[end] = k;
      end += markOf(bits, block[k]);
      into[end] = k + 1;
      end += markOf(bits, block[k + 1]);
      into[end] = k + 2;
      end += markOf(bits, block[k + 2]);
      into[end] = k + 3;
      end += markOf(bits, block[k + 3]);
      k += 4;
    } while (k < length);
    // The padding repeats the last row.
    for (; count < end && into[count] < length; count++) {
      cells[count] = block[into[count]];
      into[count] += first;
    }
  }
  return count;
}

// One level of the broad phase: a grid over some agents, with the agents and movers of each cell.
import { VANISHING } from "../geometry/tolerances.ts";
import { maxInt, maxOf, toFloat, toInt } from "../primitives/math.ts";
import { allocI32, type I32 } from "../primitives/memory.ts";
import { GROUP_SIZE } from "./filter.ts";
import { AGENT_SIZE, Extent, Records, X, Y } from "./records.ts";

// A mover's footprint is the box of cells from which an agent can reach it.
export const LEFT: i32 = 0;
export const TOP: i32 = 1;
export const RIGHT: i32 = 2;
export const BOTTOM: i32 = 3;
export const MOVER: i32 = 4;
export const FOOTPRINT_SIZE: i32 = 5;

/** Cells are merged until a mover lies in no more than this many on average, which bounds the memory. */
const CELLS_PER_MOVER: f64 = 10;

/** Square cells over the `Extent`. */
export class Grid {
  static perLength: f64 = NaN;
  static columns: i32 = 0;
  static rows: i32 = 0;
  /** 2 to this power of those cells, each way, are merged into one. */
  static shift: i32 = 0;
}

/** Merges cells until the footprints cover few enough, and returns how many they then cover. */
export function coarsen(footprints: I32, count: i32): i32 {
  let covered: f64 = 0;
  for (Grid.shift = 0; ; Grid.shift++) {
    const shift = Grid.shift;
    covered = 0;
    for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
      const across = (footprints[at + RIGHT] >> shift) - (footprints[at + LEFT] >> shift) + 1;
      covered += toFloat(across * ((footprints[at + BOTTOM] >> shift) - (footprints[at + TOP] >> shift) + 1));
    }
    if (covered <= CELLS_PER_MOVER * toFloat(count)) break;
    Grid.columns = (Grid.columns + 1) >> 1;
    Grid.rows = (Grid.rows + 1) >> 1;
  }
  return toInt(covered);
}

/** Turns counts into the sums of those before them. */
function accumulate(counts: I32, length: i32): void {
  let sum = 0;
  for (let k = 0; k < length; k++) {
    const count = counts[k];
    counts[k] = sum;
    sum += count;
  }
}

/** Lists each cell's movers, in their old order, and leaves in `ends` where each cell's list ends. */
export function binMovers(footprints: I32, count: i32, binned: I32, ends: I32): void {
  const shift = Grid.shift;
  const columns = Grid.columns;
  const rows = Grid.rows;
  // Counted by the corners of each box and a running sum, which costs the same for a box of any size.
  const stride = columns + 1;
  const corners = allocI32(stride * (rows + 1));
  corners.fill(0, 0, stride * (rows + 1));
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT] >> shift;
    const right = (footprints[at + RIGHT] >> shift) + 1;
    const top = stride * (footprints[at + TOP] >> shift);
    const bottom = stride * ((footprints[at + BOTTOM] >> shift) + 1);
    corners[top + left]++;
    corners[top + right]--;
    corners[bottom + left]--;
    corners[bottom + right]++;
  }
  for (let row = 0; row < rows; row++) {
    let inRow = 0;
    for (let column = 0; column < columns; column++) {
      const cell = row * columns + column;
      inRow += corners[row * stride + column];
      ends[cell] = inRow + (row > 0 ? ends[cell - columns] : 0);
    }
  }
  accumulate(ends, columns * rows);
  for (let at = 0; at < FOOTPRINT_SIZE * count; at += FOOTPRINT_SIZE) {
    const left = footprints[at + LEFT] >> shift;
    const right = footprints[at + RIGHT] >> shift;
    const bottom = columns * (footprints[at + BOTTOM] >> shift);
    const mover = footprints[at + MOVER];
    for (let row = columns * (footprints[at + TOP] >> shift); row <= bottom; row += columns) {
      for (let cell = row + left; cell <= row + right; cell++) {
        const end = ends[cell];
        binned[end] = mover;
        ends[cell] = end + 1;
      }
    }
  }
}

/** Lists each cell's agents, and leaves in `ends` where each cell's list ends. */
export function binAgents(order: I32, first: i32, last: i32, binned: I32, ends: I32): void {
  const agents = Records.agents;
  const cellOf = allocI32(last - first);
  ends.fill(0, 0, Grid.columns * Grid.rows);
  for (let k = first; k < last; k++) {
    const at = AGENT_SIZE * order[k];
    const column = toInt((agents[at + X] - Extent.minX) * Grid.perLength) >> Grid.shift;
    const row = toInt((agents[at + Y] - Extent.minY) * Grid.perLength) >> Grid.shift;
    cellOf[k - first] = row * Grid.columns + column;
    ends[row * Grid.columns + column]++;
  }
  accumulate(ends, Grid.columns * Grid.rows);
  for (let k = first; k < last; k++) {
    const cell = cellOf[k - first];
    binned[ends[cell]] = order[k];
    ends[cell]++;
  }
}

/** Sizes the `Grid` for `count` agents. False where one cell would hold them all. */
export function layGrid(count: i32): bool {
  const width = Extent.maxX - Extent.minX;
  const height = Extent.maxY - Extent.minY;
  const share = toFloat(GROUP_SIZE) / toFloat(count);
  const even = maxOf(Math.sqrt(width * height * share), maxOf(width, height) * share);
  // Agents nearer each other than their reach share most of their threats.
  const side = maxOf(even, Extent.meanReach / 2);
  if (side < VANISHING) return false;
  Grid.perLength = 1 / side;
  Grid.columns = toInt(width * Grid.perLength) + 1;
  Grid.rows = toInt(height * Grid.perLength) + 1;
  return maxInt(Grid.columns, Grid.rows) > 1;
}

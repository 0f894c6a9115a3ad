// Sorts agents into small groups, each with only the movers that can reach it. A grid is laid over the agents
// themselves, and a crowded cell gets a grid of its own, so the cost does not depend on how far apart things are.
import { maxInt, maxOf, minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocI32, type I32, mark, release } from "../primitives/memory.ts";
import { marginFor, reachOf } from "./agents.ts";
import { decideGroup } from "./decide.ts";
import { GROUP_SIZE } from "./filter.ts";
import {
  AGENT_SIZE,
  Extent,
  FROM,
  MOVER_SIZE,
  RADIUS,
  Records,
  ROUNDING,
  SPEED,
  TO,
  VANISHING,
  VX,
  VY,
  X,
  Y,
} from "./records.ts";
import { Rules } from "./state.ts";

/** With this few movers, sorting them costs more than testing them. */
const FEW_MOVERS: i32 = 16;
/** Only agents spread over dozens of orders of magnitude get this deep. */
const DEEPEST: i32 = 48;
/** Cells are merged until a mover lies in no more than this many on average, which bounds the memory. */
const CELLS_PER_MOVER: f64 = 10;

/** Square cells over the `Extent`. */
class Grid {
  static perLength: f64 = NaN;
  static columns: i32 = 0;
  static rows: i32 = 0;
  /** 2 to this power of those cells, each way, are merged into one. */
  static shift: i32 = 0;
}

/** The part of a mover's life that is under consideration. */
class Span {
  static from: f64 = NaN;
  static to: f64 = NaN;
}

/** Sets the `Extent` to that of the agents `order[first..last)`. */
export function measure(order: I32, first: i32, last: i32): void {
  const agents = Records.agents;
  let minX: f64 = Infinity;
  let minY: f64 = Infinity;
  let maxX: f64 = -Infinity;
  let maxY: f64 = -Infinity;
  let radius: f64 = 0;
  let speed: f64 = 0;
  let reach: f64 = 0;
  for (let k = first; k < last; k++) {
    const at = AGENT_SIZE * order[k];
    minX = minOf(minX, agents[at + X]);
    maxX = maxOf(maxX, agents[at + X]);
    minY = minOf(minY, agents[at + Y]);
    maxY = maxOf(maxY, agents[at + Y]);
    radius = maxOf(radius, agents[at + RADIUS]);
    speed = maxOf(speed, agents[at + SPEED]);
    reach += reachOf(order[k]);
  }
  Extent.minX = minX;
  Extent.minY = minY;
  Extent.maxX = maxX;
  Extent.maxY = maxY;
  Extent.radius = radius + marginFor(radius);
  Extent.speed = speed;
  Extent.meanReach = reach / toFloat(last - first);
}

/** Narrows the `Span` to when `offset + velocity * t` lies within `pad` of [0, size]. */
function clipSpan(offset: f64, velocity: f64, size: f64, pad: f64): void {
  if (velocity === 0) return;
  const enter = (-pad - offset) / velocity;
  const leave = (size + pad - offset) / velocity;
  Span.from = maxOf(Span.from, minOf(enter, leave));
  Span.to = minOf(Span.to, maxOf(enter, leave));
}

/**
 * Writes the box of cells from which an agent can reach each mover, as left, top, right, bottom and the mover.
 * Returns how many movers have such a box.
 */
function traceFootprints(list: I32, first: i32, last: i32, footprints: I32): i32 {
  const movers = Records.movers;
  const width = Extent.maxX - Extent.minX;
  const height = Extent.maxY - Extent.minY;
  const perLength = Grid.perLength;
  let count = 0;
  for (let k = first; k < last; k++) {
    const at = MOVER_SIZE * list[k];
    const x = movers[at + X] - Extent.minX;
    const y = movers[at + Y] - Extent.minY;
    const vx = movers[at + VX];
    const vy = movers[at + VY];
    let from = movers[at + FROM];
    let to = movers[at + TO];
    const travel = (Math.abs(vx) + Math.abs(vy)) * to;
    const radius = (movers[at + RADIUS] + Extent.radius) * (1 + ROUNDING);
    const pad = radius + ROUNDING * (Math.abs(x) + Math.abs(y) + travel + Extent.speed * to);
    if (2 * travel > width + height) {
      Span.from = from;
      Span.to = to;
      clipSpan(x, vx, width, pad + Extent.speed * to);
      clipSpan(y, vy, height, pad + Extent.speed * to);
      if (Span.from > Span.to) continue;
      from = Span.from;
      to = Span.to;
    }
    const early = pad + Extent.speed * from;
    const late = pad + Extent.speed * to;
    const left = maxOf(0, minOf(x + vx * from - early, x + vx * to - late));
    const right = minOf(width, maxOf(x + vx * from + early, x + vx * to + late));
    const top = maxOf(0, minOf(y + vy * from - early, y + vy * to - late));
    const bottom = minOf(height, maxOf(y + vy * from + early, y + vy * to + late));
    if (left > right || top > bottom) continue;
    footprints[5 * count] = toInt(left * perLength);
    footprints[5 * count + 1] = toInt(top * perLength);
    footprints[5 * count + 2] = toInt(right * perLength);
    footprints[5 * count + 3] = toInt(bottom * perLength);
    footprints[5 * count + 4] = list[k];
    count++;
  }
  return count;
}

/** Merges cells until the footprints cover few enough, and returns how many they then cover. */
function coarsen(footprints: I32, count: i32): i32 {
  let covered: f64 = 0;
  for (Grid.shift = 0; ; Grid.shift++) {
    const shift = Grid.shift;
    covered = 0;
    for (let at = 0; at < 5 * count; at += 5) {
      const across = (footprints[at + 2] >> shift) - (footprints[at] >> shift) + 1;
      covered += toFloat(across * ((footprints[at + 3] >> shift) - (footprints[at + 1] >> shift) + 1));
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
function binMovers(footprints: I32, count: i32, binned: I32, ends: I32): void {
  const shift = Grid.shift;
  const columns = Grid.columns;
  const rows = Grid.rows;
  // Counted by the corners of each box and a running sum, which costs the same for a box of any size.
  const stride = columns + 1;
  const corners = allocI32(stride * (rows + 1));
  corners.fill(0, 0, stride * (rows + 1));
  for (let at = 0; at < 5 * count; at += 5) {
    const left = footprints[at] >> shift;
    const right = (footprints[at + 2] >> shift) + 1;
    const top = stride * (footprints[at + 1] >> shift);
    const bottom = stride * ((footprints[at + 3] >> shift) + 1);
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
  for (let at = 0; at < 5 * count; at += 5) {
    const left = footprints[at] >> shift;
    const right = footprints[at + 2] >> shift;
    const bottom = columns * (footprints[at + 3] >> shift);
    const mover = footprints[at + 4];
    for (let row = columns * (footprints[at + 1] >> shift); row <= bottom; row += columns) {
      for (let cell = row + left; cell <= row + right; cell++) {
        const end = ends[cell];
        binned[end] = mover;
        ends[cell] = end + 1;
      }
    }
  }
}

/** Lists each cell's agents, and leaves in `ends` where each cell's list ends. */
function binAgents(order: I32, first: i32, last: i32, binned: I32, ends: I32): void {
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
function layGrid(count: i32): bool {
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

/** Moves the agents that reach much further than most to the front, and returns where they end. */
function partitionByReach(order: I32, first: i32, last: i32): i32 {
  let end = first;
  if (Extent.radius + Extent.speed * Rules.horizon <= 4 * Extent.meanReach) return end;
  for (let k = first; k < last; k++) {
    const agent = order[k];
    if (reachOf(agent) <= 1.5 * Extent.meanReach) continue;
    order[k] = order[end];
    order[end++] = agent;
  }
  return end;
}

/** Decides for the agents `order[first..last)`, whom only the movers `list[from..to)` can reach. */
export function visit(order: I32, first: i32, last: i32, list: I32, from: i32, to: i32, depth: i32): void {
  if (first === last) return;
  measure(order, first, last);
  const divisible = last - first > 2 * GROUP_SIZE && to - from > FEW_MOVERS && depth < DEEPEST;
  // One agent that reaches far must not widen the search for the rest.
  const split = divisible ? partitionByReach(order, first, last) : first;
  if (split > first && split < last) {
    visit(order, first, split, list, from, to, depth + 1);
    visit(order, split, last, list, from, to, depth + 1);
  } else if (divisible && layGrid(last - first)) {
    visitCells(order, first, last, list, from, to, depth + 1);
  } else {
    decideGroup(order, first, last, list, from, to);
  }
}

function visitCells(order: I32, first: i32, last: i32, list: I32, from: i32, to: i32, depth: i32): void {
  const top = mark();
  const footprints = allocI32(5 * (to - from));
  const count = traceFootprints(list, from, to, footprints);
  const movers = allocI32(coarsen(footprints, count));
  const cells = Grid.columns * Grid.rows;
  const moverEnds = allocI32(cells);
  const agents = allocI32(last - first);
  const agentEnds = allocI32(cells);
  binMovers(footprints, count, movers, moverEnds);
  binAgents(order, first, last, agents, agentEnds);
  for (let cell = 0; cell < cells; cell++) {
    const agentStart = cell > 0 ? agentEnds[cell - 1] : 0;
    visit(agents, agentStart, agentEnds[cell], movers, cell > 0 ? moverEnds[cell - 1] : 0, moverEnds[cell], depth);
  }
  release(top);
}

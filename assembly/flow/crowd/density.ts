// The share of the ground that agents cover, and which way they are heading, at the nodes of a lattice. Each agent is
// spread over the four nodes round it, so that both change smoothly. Only the tiles of nodes that have agents exist.
import { FULL_TURN } from "../../geometry/angles.ts";
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { extended } from "../records.ts";
import { ABSENT, cellValue, newCellMap, withCell } from "./cell-map.ts";

/** In the crowd's radii: enough to average over several agents. */
const SPACING: f64 = 4;
/** Nodes along a tile's side. */
const TILE: f64 = 4;

export const COVER: i32 = 0;
/** The cover, times the unit heading. */
export const FLOW_X: i32 = 1;
export const FLOW_Y: i32 = 2;
const NODE_SIZE: i32 = 3;
const ROW_SIZE: i32 = 12;
const TILE_SIZE: i32 = 48;

export class Density {
  static spacing: f64 = NaN;
  static perLength: f64 = NaN;
  /** The tiles. The first is empty, and stands for all that do not exist. */
  static nodes: F64 = NO_F64;
  static tiles: F64 = NO_F64;
}

function addTile(): i32 {
  const tile = endOf(Density.nodes);
  Density.nodes = extended(Density.nodes, TILE_SIZE);
  Density.nodes.fill(0, tile, tile + TILE_SIZE);
  return tile;
}

export function clearDensity(unit: f64, count: i32): void {
  Density.spacing = SPACING * unit;
  Density.perLength = 1 / Density.spacing;
  Density.nodes = newList(1024 + 2 * count);
  Density.tiles = newCellMap(64 + (count >> 3));
  addTile();
}

// @inline
function nodeOf(column: f64, row: f64, creates: bool): i32 {
  const tileColumn = Math.floor(column / TILE);
  const tileRow = Math.floor(row / TILE);
  let tile = cellValue(Density.tiles, tileColumn, tileRow);
  if (tile === ABSENT) {
    if (!creates) return FIRST;
    tile = addTile();
    Density.tiles = withCell(Density.tiles, tileColumn, tileRow, tile);
  }
  return tile + NODE_SIZE * nearestInt(column - TILE * tileColumn + TILE * (row - TILE * tileRow));
}

/** Where the node nearest to a point is in `Density.nodes`. */
// @inline
export function nodeNear(x: f64, y: f64): i32 {
  return nodeOf(Math.floor(x * Density.perLength + 0.5), Math.floor(y * Density.perLength + 0.5), false);
}

// @inline
export function coverOf(radius: f64): f64 {
  const share = radius * Density.perLength;
  return 0.5 * FULL_TURN * share * share;
}

/** How much of an agent at (x, y) goes to the node nearest to another point. */
// @inline
export function shareNear(x: f64, y: f64, toX: f64, toY: f64): f64 {
  const columns = Math.abs(Math.floor(toX * Density.perLength + 0.5) - x * Density.perLength);
  const rows = Math.abs(Math.floor(toY * Density.perLength + 0.5) - y * Density.perLength);
  return maxOf(1 - columns, 0) * maxOf(1 - rows, 0);
}

// @inline
function addAt(node: i32, cover: f64, headingX: f64, headingY: f64): void {
  const nodes = Density.nodes;
  nodes[node + COVER] += cover;
  nodes[node + FLOW_X] += cover * headingX;
  nodes[node + FLOW_Y] += cover * headingY;
}

// @inline
export function deposit(x: f64, y: f64, radius: f64, headingX: f64, headingY: f64): void {
  const column = Math.floor(x * Density.perLength);
  const row = Math.floor(y * Density.perLength);
  const right = x * Density.perLength - column;
  const upper = coverOf(radius) * (y * Density.perLength - row);
  const lower = coverOf(radius) - upper;
  const sameColumn = column - TILE * Math.floor(column / TILE) < TILE - 1;
  const sameRow = row - TILE * Math.floor(row / TILE) < TILE - 1;
  const below = nodeOf(column, row, true);
  const above = sameRow ? below + ROW_SIZE : nodeOf(column, row + 1, true);
  addAt(below, lower * (1 - right), headingX, headingY);
  addAt(above, upper * (1 - right), headingX, headingY);
  addAt(sameColumn ? below + NODE_SIZE : nodeOf(column + 1, row, true), lower * right, headingX, headingY);
  addAt(sameColumn ? above + NODE_SIZE : nodeOf(column + 1, row + 1, true), upper * right, headingX, headingY);
}

/** The cover at a point, between the nodes. */
export function coverAt(x: f64, y: f64): f64 {
  let cover: f64 = 0;
  for (let corner = 0; corner < 4; corner++) {
    const nodeX = x + ((corner & 1) === 0 ? -0.5 : 0.5) * Density.spacing;
    const nodeY = y + ((corner & 2) === 0 ? -0.5 : 0.5) * Density.spacing;
    cover += shareNear(x, y, nodeX, nodeY) * Density.nodes[nodeNear(nodeX, nodeY) + COVER];
  }
  return cover;
}

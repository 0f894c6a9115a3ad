// The crowd seen from afar. A squad is the agents in one square of a lattice that make for one beacon. Only the squares
// that have agents exist. Places are given as (u, v), in which the squares' centres are the whole numbers.
import { FULL_TURN } from "../../geometry/angles.ts";
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxInt, toFloat } from "../../primitives/math.ts";
import { type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { ABSENT, cellOf, cellValue, newCellMap, withCell } from "../cell-map.ts";
import { extended } from "../records.ts";

/** A square's side, in the crowd's radii: enough to average over several agents. */
const SIDE_LENGTH: f64 = 10;

/** These three are for the whole square, in its first squad: the share of it that agents cover, and that times their headings. */
const COVER: i32 = 0;
const FLOW_X: i32 = 1;
const FLOW_Y: i32 = 2;
/** The square's next squad, or 0. */
const NEXT: i32 = 3;
export const SQUAD_BEACON: i32 = 4;
export const MEMBERS: i32 = 5;
/** From here on, sums over the members: of their cover, place, unit heading, and of the way that they march. */
export const OWN_COVER: i32 = 6;
export const CENTRE_X: i32 = 7;
export const CENTRE_Y: i32 = 8;
export const HEADING_X: i32 = 9;
export const HEADING_Y: i32 = 10;
export const MARCH_X: i32 = 11;
export const MARCH_Y: i32 = 12;
export const SQUAD_SIZE: i32 = 13;

/** The first in the list is empty, and stands for all squads and squares that do not exist. */
export const NO_SQUAD: i32 = FIRST;

export class Squads {
  static side: f64 = NaN;
  static perLength: f64 = NaN;
  static list: F64 = NO_F64;
  /** Each square's first squad. */
  static squares: I32 = NO_I32;
}

function addSquad(beacon: i32): i32 {
  const squad = endOf(Squads.list);
  Squads.list = extended(Squads.list, SQUAD_SIZE);
  Squads.list.fill(0, squad, squad + SQUAD_SIZE);
  Squads.list[squad + SQUAD_BEACON] = toFloat(beacon);
  return squad;
}

export function clearSquads(unit: f64, count: i32): void {
  Squads.side = SIDE_LENGTH * unit;
  Squads.perLength = 1 / Squads.side;
  Squads.list = newList(256 + 4 * count);
  Squads.squares = newCellMap(count >> 3);
  addSquad(0);
}

/** Adds an agent to its square and its squad, and returns the squad. */
// @inline
export function enlist(
  x: f64,
  y: f64,
  radius: f64,
  beacon: i32,
  headingX: f64,
  headingY: f64,
  marchX: f64,
  marchY: f64,
): i32 {
  const column = cellOf(x * Squads.perLength);
  const row = cellOf(y * Squads.perLength);
  let square = cellValue(Squads.squares, column, row);
  if (square === ABSENT) {
    square = addSquad(beacon);
    Squads.squares = withCell(Squads.squares, column, row, square);
  }
  let squad = square;
  while (nearestInt(Squads.list[squad + SQUAD_BEACON]) !== beacon) {
    if (Squads.list[squad + NEXT] === 0) {
      const added = addSquad(beacon);
      Squads.list[squad + NEXT] = toFloat(added);
    }
    squad = nearestInt(Squads.list[squad + NEXT]);
  }
  const list = Squads.list;
  const cover = 0.5 * FULL_TURN * (radius * Squads.perLength) * (radius * Squads.perLength);
  list[square + COVER] += cover;
  list[square + FLOW_X] += cover * headingX;
  list[square + FLOW_Y] += cover * headingY;
  list[squad + MEMBERS] += 1;
  list[squad + OWN_COVER] += cover;
  list[squad + CENTRE_X] += x;
  list[squad + CENTRE_Y] += y;
  list[squad + HEADING_X] += headingX;
  list[squad + HEADING_Y] += headingY;
  list[squad + MARCH_X] += marchX;
  list[squad + MARCH_Y] += marchY;
  return squad;
}

// @inline
function squareAt(u: f64, v: f64): i32 {
  return maxInt(cellValue(Squads.squares, cellOf(u), cellOf(v)), NO_SQUAD);
}

/** The cover of the square at a place, counting each agent by how far it goes along a unit heading. */
// @inline
export function flowAt(u: f64, v: f64, headingX: f64, headingY: f64): f64 {
  const square = squareAt(u, v);
  return Squads.list[square + FLOW_X] * headingX + Squads.list[square + FLOW_Y] * headingY;
}

/** The cover at a place, blended between the four squares round it. */
export function coverAt(u: f64, v: f64): f64 {
  let cover: f64 = 0;
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(u) + toFloat(corner & 1);
    const row = Math.floor(v) + toFloat(corner >> 1);
    cover += (1 - Math.abs(u - column)) * (1 - Math.abs(v - row)) * Squads.list[squareAt(column, row) + COVER];
  }
  return cover;
}

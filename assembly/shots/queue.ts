// Shooters take their turns leaf by leaf of the targets' tree, so that those in a row need the same few targets.

import { toFloat } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import type { Table } from "../primitives/table.ts";
import { takeUp } from "./muzzle.ts";
import { Orders } from "./orders.ts";
import {
  SHOOTER_FACING_X,
  SHOOTER_LAST_TARGET,
  SHOOTER_SELF,
  SHOOTER_SIZE,
  SHOOTER_X,
  SHOOTER_Y,
  TARGET_X,
} from "./slots.ts";
import { Targets, targetIn } from "./targets.ts";
import { axisOf, firstOf, highChild, lastOf, least, NODE_SIZE, Tree } from "./tree.ts";

export class Queue {
  /** Each row's turn. */
  static turns: I32 = NO_I32;
  /** For each node of the first tree, the turn after those of its own shooters and all earlier nodes'. */
  static ends: I32 = NO_I32;
  /** The fields in which shooters differ, and their values, turn by turn. */
  static fields: I32 = NO_I32;
  static fieldCount: i32 = 0;
  static values: F64 = NO_F64;
  /** The record of the shooter whose turn it is. */
  static record: F64 = NO_F64;
}

/** The leaf of the first tree that a place belongs to. */
function leafAt(x: f64, y: f64): i32 {
  let node = 0;
  for (let axis = axisOf(0); axis >= 0; axis = axisOf(node)) {
    const high = highChild(node);
    node = (axis === TARGET_X ? x : y) >= least(high, axis) ? high : node + NODE_SIZE;
  }
  return node;
}

/** Each shooter's leaf, by row. */
function findLeaves(shooters: Table): I32 {
  // Mostly a shooter is a target too, whose leaf is known.
  const known = allocI32(Targets.count);
  known.fill(0, 0, Targets.count);
  for (let node = 0; node < Tree.end; node += NODE_SIZE) {
    if (axisOf(node) < 0) known.fill(node, firstOf(node), lastOf(node));
  }
  const leaves = allocI32(shooters.count);
  for (let row = 0; row < shooters.count; row++) {
    const self = targetIn(nearestInt(shooters.at(SHOOTER_SELF, row)));
    const leaf = self < 0 ? 0 : known[self >> 3];
    leaves[row] = leaf > 0 ? leaf : leafAt(shooters.at(SHOOTER_X, row), shooters.at(SHOOTER_Y, row));
  }
  return leaves;
}

/** A shooter's field, in which a row of the targets becomes that target. */
// @inline
function fieldOf(shooters: Table, field: i32, row: i32): f64 {
  const value = shooters.at(field, row);
  return field === SHOOTER_SELF || field === SHOOTER_LAST_TARGET ? toFloat(targetIn(nearestInt(value))) : value;
}

/** Copies the shooters in order of row, so that their misses of the cache overlap and the turns have none. */
function lineUp(shooters: Table): void {
  const fields = allocI32(SHOOTER_SIZE);
  const end = Orders.facing ? SHOOTER_SIZE : SHOOTER_FACING_X;
  let count = 0;
  Queue.record = allocF64(SHOOTER_SIZE);
  for (let field = 0; field < end; field++) {
    Queue.record[field] = fieldOf(shooters, field, 0);
    if (shooters.mask(field) !== 0) fields[count++] = field;
  }
  const values = allocF64(count * shooters.count);
  for (let row = 0; row < shooters.count; row++) {
    const at = count * Queue.turns[row];
    for (let k = 0; k < count; k++) values[at + k] = fieldOf(shooters, fields[k], row);
  }
  Queue.fields = fields;
  Queue.fieldCount = count;
  Queue.values = values;
}

/** Sorts the shooters by leaf, by counting. */
export function formQueue(shooters: Table): void {
  const turns = findLeaves(shooters);
  const nodes = Tree.end >> 4;
  const ends = allocI32(nodes + 1);
  ends.fill(0, 0, nodes + 1);
  for (let row = 0; row < shooters.count; row++) ends[(turns[row] >> 4) + 1]++;
  for (let node = 1; node < nodes; node++) ends[node] += ends[node - 1];
  for (let row = 0; row < shooters.count; row++) turns[row] = ends[turns[row] >> 4]++;
  Queue.turns = turns;
  Queue.ends = ends;
  lineUp(shooters);
}

/** Makes a turn's shooter the one in hand. */
// @inline
export function callUp(turn: i32): void {
  const count = Queue.fieldCount;
  for (let k = 0; k < count; k++) Queue.record[Queue.fields[k]] = Queue.values[count * turn + k];
  takeUp(Queue.record);
}

// Shooters take their turns leaf by leaf of the targets' tree, so that those in a row need the same few targets.

import { minInt } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import type { Table } from "../primitives/table.ts";
import { Orders } from "./orders.ts";
import { SHOOTER_FACING_X, SHOOTER_SELF, SHOOTER_SIZE, SHOOTER_X, SHOOTER_Y, TARGET_X } from "./slots.ts";
import { Targets } from "./targets.ts";
import { axisOf, firstOf, highChild, lastOf, least, NODE_SIZE, Tree } from "./tree.ts";

/** Shooters are fetched this many at a time, so that their misses of the cache overlap. A power of two. */
const SQUAD: i32 = 64;

export class Queue {
  /** The row and the leaf of each turn. */
  static rows: I32 = NO_I32;
  static leaves: I32 = NO_I32;
  /** The records of the squad whose turn it is. */
  static squad: F64 = NO_F64;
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
    if (axisOf(node) < 0) for (let k = firstOf(node); k < lastOf(node); k++) known[Tree.order[k] >> 3] = node;
  }
  const leaves = allocI32(shooters.count);
  for (let row = 0; row < shooters.count; row++) {
    const self = nearestInt(shooters.at(SHOOTER_SELF, row));
    const leaf = self < 0 ? 0 : known[self];
    leaves[row] = leaf > 0 ? leaf : leafAt(shooters.at(SHOOTER_X, row), shooters.at(SHOOTER_Y, row));
  }
  return leaves;
}

/** Sorts the shooters by leaf, by counting. */
export function formQueue(shooters: Table): void {
  const leaves = findLeaves(shooters);
  const nodes = Tree.end >> 4;
  const starts = allocI32(nodes + 1);
  starts.fill(0, 0, nodes + 1);
  for (let row = 0; row < shooters.count; row++) starts[(leaves[row] >> 4) + 1]++;
  for (let node = 1; node < nodes; node++) starts[node] += starts[node - 1];
  Queue.rows = allocI32(shooters.count);
  Queue.leaves = allocI32(shooters.count);
  Queue.squad = allocF64(SQUAD * SHOOTER_SIZE);
  for (let row = 0; row < shooters.count; row++) {
    const turn = starts[leaves[row] >> 4]++;
    Queue.rows[turn] = row;
    Queue.leaves[turn] = leaves[row];
  }
}

// @inline
function fieldCount(): i32 {
  return Orders.facing ? SHOOTER_SIZE : SHOOTER_FACING_X;
}

/** Puts one shooter's record at the start of `Queue.squad`, once all turns are over. */
export function recall(shooters: Table, row: i32): void {
  for (let field = 0; field < fieldCount(); field++) Queue.squad[field] = shooters.at(field, row);
}

function fetchSquad(shooters: Table, first: i32): void {
  const values = shooters.values;
  const rows = Queue.rows;
  const squad = Queue.squad;
  const count = minInt(SQUAD, shooters.count - first);
  for (let field = 0; field < fieldCount(); field++) {
    const start = shooters.start(field);
    const mask = shooters.mask(field);
    if (mask === 0 && first > 0) continue;
    for (let k = 0; k < count; k++) squad[SHOOTER_SIZE * k + field] = values[start + (rows[first + k] & mask)];
  }
}

/** Where in `Queue.squad` the record of a turn's shooter lies. Turns come in order. */
// @inline
export function callUp(shooters: Table, turn: i32): i32 {
  const place = turn & (SQUAD - 1);
  if (place === 0) fetchSquad(shooters, turn);
  return SHOOTER_SIZE * place;
}

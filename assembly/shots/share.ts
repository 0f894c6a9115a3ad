// With `share`, damage is dealt as shots are chosen, and a target whose health is spent is struck off.

import { maxOf } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Effort } from "./effort.ts";
import { TARGET_HEALTH, TARGET_PRIORITY, TARGET_SIZE } from "./slots.ts";
import { NO_TARGET, rowOf, strikeOff, Targets, targetIn } from "./targets.ts";
import {
  axisOf,
  callReserves,
  firstOf,
  greatest,
  highChild,
  lastOf,
  least,
  lowerPriority,
  NODE_SIZE,
  Tree,
} from "./tree.ts";

class Ledger {
  /** By the target's row. */
  static dealt: F64 = NO_F64;
}

/** Strikes off the targets that have no health to begin with. The trees are not planted yet. */
export function openLedger(targets: Table): void {
  Ledger.dealt = allocF64(targets.count);
  Ledger.dealt.fill(0, 0, targets.count);
  for (let at = 0; at < TARGET_SIZE * Targets.count; at += TARGET_SIZE) {
    if (targets.at(TARGET_HEALTH, rowOf(at)) <= 0) strikeOff(at);
  }
}

/** Lowers the priorities of the nodes that hold a target which had `priority` until it was struck off. */
function retire(node: i32, at: i32, priority: f64): void {
  const axis = axisOf(node);
  let best = NO_TARGET;
  if (axis < 0) {
    callReserves(node);
    for (let k = firstOf(node); k < lastOf(node); k++)
      best = maxOf(best, Targets.records[Tree.order[k] + TARGET_PRIORITY]);
  } else {
    const low = node + NODE_SIZE;
    const high = highChild(node);
    const value = axis === TARGET_PRIORITY ? priority : Targets.records[at + axis];
    if (value <= greatest(low, axis)) retire(low, at, priority);
    if (value >= least(high, axis)) retire(high, at, priority);
    best = maxOf(greatest(low, TARGET_PRIORITY), greatest(high, TARGET_PRIORITY));
  }
  lowerPriority(node, best);
}

export function deal(targets: Table, row: i32, damage: f64): void {
  Ledger.dealt[row] += damage;
  if (Ledger.dealt[row] < targets.at(TARGET_HEALTH, row)) return;
  const at = targetIn(row);
  const priority = Targets.records[at + TARGET_PRIORITY];
  strikeOff(at);
  retire(Effort.enemyRoot, at, priority);
}

// Over a long flight a target's velocity moves the aim as much as its place does, and the search wants a tree that is
// parted by both. These estimates choose the tree, and so only the speed of the search.
import { minOf } from "../primitives/math.ts";
import type { Table } from "../primitives/table.ts";
import { SHOOTER_RANGE, SHOOTER_SHOT_SPEED, SHOOTER_TEAM, TARGET_TEAM, TARGET_X, TARGET_Y } from "./state.ts";
import { axisOf, greatest, least, NODE_SIZE, Tree } from "./tree.ts";

/** Armies stand apart when their centres are further apart than this many leaves are wide. */
const FAR_APART: f64 = 8;
const FEW_TARGETS: i32 = 256;

/** The mean of a field over some of the rows that are, or are not, of a team. Both tables keep these fields alike. */
function mean(table: Table, field: i32, team: f64, allied: bool): f64 {
  let sum: f64 = 0;
  let count: f64 = 0;
  // An odd stride, since teams often alternate.
  for (let row = 0; row < table.count; row += (table.count >> 10) | 1) {
    if ((table.at(TARGET_TEAM, row) === team) !== allied) continue;
    sum += table.at(field, row);
    count++;
  }
  return sum / count;
}

/** Of a leaf from the middle of the tree. */
function leafWidth(): f64 {
  let node = (Tree.end >> 5) << 4;
  while (axisOf(node) >= 0) node += NODE_SIZE;
  return greatest(node, TARGET_X) - least(node, TARGET_X);
}

/** The typical seconds of flight, if the first shooter's side stands apart from its enemies; else 0. */
export function standOffTime(shooters: Table, targets: Table): f64 {
  if (targets.count < FEW_TARGETS) return 0;
  const team = shooters.at(SHOOTER_TEAM, 0);
  const x = mean(targets, TARGET_X, team, false) - mean(shooters, TARGET_X, team, true);
  const y = mean(targets, TARGET_Y, team, false) - mean(shooters, TARGET_Y, team, true);
  const distance = minOf(Math.sqrt(x * x + y * y), shooters.at(SHOOTER_RANGE, 0));
  const time = distance / shooters.at(SHOOTER_SHOT_SPEED, 0);
  return distance > FAR_APART * leafWidth() && time < Infinity ? time : 0;
}

import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import type { Table } from "../../assembly/primitives/table.ts";
import { takeUp } from "../../assembly/shots/muzzle.ts";
import { useOrders } from "../../assembly/shots/orders.ts";
import { reserveScreen, Screen } from "../../assembly/shots/screen.ts";
import { darken, isDark, wipe } from "../../assembly/shots/screen-loops.ts";
import { Bullet } from "../../assembly/shots/shot.ts";
import { girthFor, reserveSieves, Sieve, Sieves, takeSieve } from "../../assembly/shots/sieve.ts";
import { arrangeTargets, packTargets, rowOf } from "../../assembly/shots/targets.ts";
import { firstOf, lastOf, plantTree, reserveTrees, Tree } from "../../assembly/shots/tree.ts";

export { faultyField } from "../../assembly/primitives/table.ts";
export { measure } from "../../assembly/shots/bounds.ts";
export { leastKey, listBelow, listSquare, rangeNeighbours } from "../../assembly/shots/near-loops.ts";
export { projectNodes, projectTargets } from "../../assembly/shots/projection-loops.ts";
export { nextKey, siftNodes, siftTargets } from "../../assembly/shots/sieve-loops.ts";
export { rowOf };

/** The shooter has a screen of `bins`, whose middle depth is a flight of 2 s. */
export function setScene(options: F64, shooter: F64, targets: Table, bins: i32): void {
  useOrders(options);
  takeUp(shooter);
  // As many shooters as targets, so that all are packed.
  packTargets(targets, targets);
  reserveTrees();
  plantTree(0, false);
  arrangeTargets(Tree.order, targets.count);
  reserveSieves(1, 0);
  reserveScreen();
  Screen.time = 2;
  Screen.bins = bins;
}

/** Draws allies' keys on an empty screen, and copies its bins. */
export function draw(keys: I32, count: i32, into: I32): void {
  wipe(Screen.depths, Screen.bins);
  darken(Screen.depths, Screen.bins, keys, count);
  for (let bin = 0; bin <= Screen.bins; bin++) into[bin] = Screen.depths[bin];
}

export function areDark(from: i32, to: i32, depth: i32): bool {
  return isDark(Screen.depths, from, to, depth);
}

export function launch(vx: f64, vy: f64, delay: f64, time: f64): void {
  Bullet.vx = vx;
  Bullet.vy = vy;
  Bullet.delay = delay;
  Bullet.time = time;
}

/** Takes up a node's sieve, and returns its girth for the last launch. */
export function take(node: i32): f64 {
  return girthFor(takeSieve(node));
}

export function listItems(into: I32): i32 {
  for (let k = 0; k < Sieve.count; k++) into[k] = Sieves.items[Sieve.first + k];
  return Sieve.count;
}

export function listRows(node: i32, into: I32): i32 {
  for (let k = firstOf(node); k < lastOf(node); k++) into[k - firstOf(node)] = rowOf(Tree.order[k]);
  return lastOf(node) - firstOf(node);
}

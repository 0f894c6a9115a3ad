import { lowestBit } from "../../assembly/primitives/math.ts";
import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import type { Table } from "../../assembly/primitives/table.ts";
import { takeUp } from "../../assembly/shots/muzzle.ts";
import { useOrders } from "../../assembly/shots/orders.ts";
import { Bullet } from "../../assembly/shots/shot.ts";
import {
  beginSifting,
  firstDiscOf,
  MESH,
  reserveSieves,
  Sieves,
  sift,
  takeLikeliest,
} from "../../assembly/shots/sieve.ts";
import { packTargets } from "../../assembly/shots/targets.ts";
import { countIn, plantTree, reserveTrees } from "../../assembly/shots/tree.ts";

export { faultyField } from "../../assembly/primitives/table.ts";
export { widen } from "../../assembly/shots/bounds.ts";
export { leastKey, listBelow, listSquare, rangeNeighbours } from "../../assembly/shots/near-loops.ts";
export { darken, isDark, project } from "../../assembly/shots/screen-loops.ts";
export { leastRemoteness, siftNodes, siftTargets } from "../../assembly/shots/sieve-loops.ts";

export function setScene(options: F64, shooter: F64, targets: Table): void {
  useOrders(options);
  takeUp(shooter, 0);
  packTargets(targets);
  reserveTrees();
  plantTree(0);
  reserveSieves(0);
}

function markIn(node: i32, marks: I32): void {
  const small = countIn(node) <= MESH;
  for (let bits = sift(node, small); bits !== 0; bits &= bits - 1) {
    if (small) marks[Sieves.items[firstDiscOf(node) + lowestBit(bits)] >> 3] = 1;
    else markIn(Sieves.items[firstDiscOf(node) + takeLikeliest(node)], marks);
  }
}

/** Marks the rows of the targets that a flight may touch. */
export function markTouched(vx: f64, vy: f64, delay: f64, time: f64, marks: I32): void {
  Bullet.vx = vx;
  Bullet.vy = vy;
  Bullet.delay = delay;
  Bullet.time = time;
  beginSifting(0);
  markIn(0, marks);
}

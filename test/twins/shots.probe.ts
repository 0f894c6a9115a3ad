import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import type { Table } from "../../assembly/primitives/table.ts";
import { takeUp } from "../../assembly/shots/muzzle.ts";
import { useOrders } from "../../assembly/shots/orders.ts";
import { Bullet } from "../../assembly/shots/shot.ts";
import { firstDiscOf, reserveSieves, Sieves, sift } from "../../assembly/shots/sieve.ts";
import { packTargets } from "../../assembly/shots/targets.ts";
import { plantTree, reserveTrees } from "../../assembly/shots/tree.ts";

export { faultyField } from "../../assembly/primitives/table.ts";
export { widen } from "../../assembly/shots/bounds.ts";
export { leastKey, listBelow, listSquare, rangeNeighbours } from "../../assembly/shots/near-loops.ts";
export { darken, isDark, project } from "../../assembly/shots/screen-loops.ts";
export { siftDiscs } from "../../assembly/shots/sieve-loops.ts";

export function setScene(options: F64, shooter: F64, targets: Table): void {
  useOrders(options);
  takeUp(shooter, 0);
  packTargets(targets);
  reserveTrees();
  plantTree(0);
  reserveSieves();
}

/** Marks the rows of up to 32 targets that a flight may touch. */
export function siftTargets(vx: f64, vy: f64, delay: f64, time: f64, marks: I32): void {
  Bullet.vx = vx;
  Bullet.vy = vy;
  Bullet.delay = delay;
  Bullet.time = time;
  const bits = sift(0);
  for (let bit = 0; bit < 32; bit++) if ((bits >> bit) & 1) marks[Sieves.items[firstDiscOf(0) + bit] >> 3] = 1;
}

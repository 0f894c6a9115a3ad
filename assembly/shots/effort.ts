// The first tree parts targets by place alone. Once searches prove long, two more are planted, which part the teams first.
// Enemies are then sought in one that parts them by velocity too, since over a long flight that moves the aim as much as
// a place does; allies are sought in the other. That changes only the speed of the searches.
import { toFloat } from "../primitives/math.ts";
import { reserveCulprits } from "./culprits.ts";
import { Bullet } from "./shot.ts";
import { reserveSieves } from "./sieve.ts";
import { Targets } from "./targets.ts";
import { plantTree } from "./tree.ts";

/** The trees are worth planting for searches that will open this many nodes for each target. */
const WORTH_PLANTING: f64 = 4;
/** That is foretold only once they have opened this many. */
const TELLING: f64 = 0.25;

export class Effort {
  /** Nodes that were opened. */
  static nodes: f64 = NaN;
  /** Shots that were checked for allies, and their seconds of flight in all. */
  static flights: f64 = NaN;
  static time: f64 = NaN;
  /** The roots of the trees to search. */
  static enemyRoot: i32 = 0;
  static allyRoot: i32 = 0;
}

export function resetEffort(): void {
  Effort.nodes = 0;
  Effort.flights = 1;
  Effort.time = 0;
  Effort.enemyRoot = 0;
  Effort.allyRoot = 0;
}

// @inline
export function countNodes(count: f64): void {
  Effort.nodes += count;
}

// @inline
export function countFlight(): void {
  Effort.flights++;
  Effort.time += Bullet.time;
}

/** Plants the trees if the shooters who are `left` will need them, to judge by those who are `done`. */
export function reviewEffort(done: i32, left: i32): void {
  const each = Effort.nodes / toFloat(Targets.count);
  if (Effort.enemyRoot > 0 || !(each > TELLING && each * toFloat(left) > WORTH_PLANTING * toFloat(done))) return;
  Effort.enemyRoot = plantTree(Effort.time / Effort.flights, true);
  Effort.allyRoot = plantTree(0, false);
  reserveSieves(2, reserveCulprits());
}

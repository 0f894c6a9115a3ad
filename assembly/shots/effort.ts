// The first tree parts targets by place. Over a long flight a target's velocity moves the aim as much as its place
// does, so once searches prove long, a second tree is planted that parts them by both. That changes only their speed.
import { reserveCulprits } from "./culprits.ts";
import { Bullet } from "./shot.ts";
import { reserveSieves } from "./sieve.ts";
import { Targets } from "./targets.ts";
import { plantTree } from "./tree.ts";

export class Effort {
  static nodes: i32 = 0;
  /** Shots that were checked for allies, and their seconds of flight in all. */
  static flights: f64 = NaN;
  static time: f64 = NaN;
  /** Of the tree to search. */
  static root: i32 = 0;
  static allyRoot: i32 = 0;
}

export function resetEffort(): void {
  Effort.nodes = 0;
  Effort.flights = 1;
  Effort.time = 0;
  Effort.root = 0;
  Effort.allyRoot = 0;
}

// @inline
export function countNodes(count: i32): void {
  Effort.nodes += count;
}

// @inline
export function countFlight(): void {
  Effort.flights++;
  Effort.time += Bullet.time;
}

/** Plants the second tree if it is time to. No search is under way. */
// @inline
export function reviewEffort(): void {
  if (Effort.root > 0 || Effort.nodes >> 1 <= Targets.count) return;
  Effort.root = plantTree(Effort.time / Effort.flights, true);
  Effort.allyRoot = plantTree(0, false);
  reserveSieves(2, reserveCulprits());
}

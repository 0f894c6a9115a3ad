// The first tree parts targets by place. Over a long flight a target's velocity moves the aim as much as its place
// does, so once searches prove long, a second tree is planted that parts them by both. That changes only their speed.
import { Bullet } from "./shot.ts";
import { clearSieves } from "./sieve.ts";
import { Targets } from "./targets.ts";
import { plantTree } from "./tree.ts";

class Effort {
  static nodes: i32 = 0;
  /** Shots that were checked for allies, and their seconds of flight in all. */
  static flights: f64 = NaN;
  static time: f64 = NaN;
  static root: i32 = 0;
}

export function resetEffort(): void {
  Effort.nodes = 0;
  Effort.flights = 1;
  Effort.time = 0;
  Effort.root = 0;
}

// @inline
export function countNode(): void {
  Effort.nodes++;
}

// @inline
export function countFlight(): void {
  Effort.flights++;
  Effort.time += Bullet.time;
}

/** The root of the tree to search next. */
export function rootToSearch(): i32 {
  if (Effort.root === 0 && Effort.nodes >> 1 > Targets.count) {
    Effort.root = plantTree(Effort.time / Effort.flights);
    clearSieves();
  }
  return Effort.root;
}

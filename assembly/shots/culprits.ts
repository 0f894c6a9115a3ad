// Shooters in a row try the same few wanted targets, so an ally that has stopped one shot at a target often stops
// another. The last such culprits of each target are kept on a roster, which is tried before the tree. It only saves work.

import { minInt } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { putTarget, takeDiscs } from "./sieve.ts";
import { Targets } from "./targets.ts";

/** Targets share this many rosters, by their offsets. A power of two. */
const ROSTERS: i32 = 512;
/** The most culprits on a roster. A power of two. */
const ROSTER: i32 = 32;
/** Among fewer targets than this, the tree is as quick. */
const FEWEST_TARGETS: i32 = 1024;

class Culprits {
  /** How many each roster has been given. The newest replaces the oldest. */
  static counts: I32 = NO_I32;
}

// @inline
export function keepsCulprits(): bool {
  return Targets.count >= FEWEST_TARGETS;
}

/** Returns how many discs they need. Theirs are the first of the `Sieves`, measured from the middle of all targets. */
export function reserveCulprits(): i32 {
  const rosters = keepsCulprits() ? ROSTERS : 0;
  Culprits.counts = allocI32(rosters);
  Culprits.counts.fill(0, 0, rosters);
  return ROSTER * rosters;
}

// @inline
function rosterOf(target: i32): i32 {
  return (target >> 3) & (ROSTERS - 1);
}

export function noteCulprit(target: i32, ally: i32): void {
  const disc = ROSTER * rosterOf(target) + (Culprits.counts[rosterOf(target)]++ & (ROSTER - 1));
  putTarget(disc, 0, ally);
}

/** Makes a target's roster the `Sieve`. False if it is of no use. */
// @inline
export function takeRoster(target: i32): bool {
  const count = minInt(ROSTER, Culprits.counts[rosterOf(target)]);
  return count > 0 && takeDiscs(0, ROSTER * rosterOf(target), count);
}

// Shooters in a row try the same few wanted targets, so an ally that has stopped one shot at a target often stops
// another. The last such culprits of each target are kept on a roster, which is tried before the tree. It only saves work.

import { minInt } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { Bullet } from "./shot.ts";
import { MESH, middleOf, putDisc, Sieves } from "./sieve.ts";
import { siftTargets } from "./sieve-loops.ts";
import { TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";

/** Targets share this many rosters, by row. A power of two. */
const ROSTERS: i32 = 512;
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
  return MESH * rosters;
}

// @inline
function rosterOf(target: i32): i32 {
  return (target >> 3) & (ROSTERS - 1);
}

export function noteCulprit(target: i32, ally: i32): void {
  const disc = MESH * rosterOf(target) + (Culprits.counts[rosterOf(target)]++ & (MESH - 1));
  Sieves.items[disc] = ally;
  putDisc(disc, 0, Targets.records, ally, ally);
}

/** A bit for each of a target's culprits that is near the `Bullet`'s line. Rounding may leave one out. */
// @inline
export function siftCulprits(target: i32): i32 {
  const count = minInt(MESH, Culprits.counts[rosterOf(target)]);
  if (count === 0) return 0;
  const x = middleOf(0, TARGET_X) - Muzzle.x + Bullet.vx * Bullet.delay;
  const y = middleOf(0, TARGET_Y) - Muzzle.y + Bullet.vy * Bullet.delay;
  return ~(-2 << (count - 1)) & siftTargets(MESH * rosterOf(target), count, x, y, Muzzle.radius);
}

// @inline
export function culpritOf(target: i32, place: i32): i32 {
  return Sieves.items[MESH * rosterOf(target) + place];
}

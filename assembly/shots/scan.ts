// The search of a shooter whom allies hem in. The enemies' sieves are held against the screen, and only the few nodes and
// targets that show through it are looked at, from the nearest outwards.

import { countIf, maxOf, minInt } from "../primitives/math.ts";
import { allocI32, type I32, mark, release } from "../primitives/memory.ts";
import { wallCount } from "../world/walls/query.ts";
import { consider } from "./consider.ts";
import { countNodes, Effort } from "./effort.ts";
import { Muzzle } from "./muzzle.ts";
import { Orders } from "./orders.ts";
import { BIN_BITS, DEPTH_SHIFT, PLACE_SHIFT } from "./projection.ts";
import { projectNodes, projectTargets } from "./projection-loops.ts";
import { appraise, appraiseBeyond, couldWin, holdsOnlyAllies, isCutOff, Prospect } from "./prospect.ts";
import { depthOf, isArcScreened, Screen } from "./screen.ts";
import { BestShot } from "./shot.ts";
import { isBlock, MESH, Sieve, Sieves, takeSieve } from "./sieve.ts";
import { nextKey } from "./sieve-loops.ts";
import { TARGET_TEAM } from "./slots.ts";
import { axisOf, firstOf, highChild, NODE_SIZE, Tree } from "./tree.ts";

/** A guess at how much longer than the best a better shot could fly. */
const GRACE: f64 = 1.02;
/** Projecting a sieve costs as much as opening this many nodes. */
const SIEVE_EFFORT: f64 = 4;

class Horizon {
  /** No target with this key or a higher one is in range and can beat the best shot. */
  static key: i32 = 0;
}

// @inline
function keyAfter(time: f64): i32 {
  return (depthOf(time) + 1) << DEPTH_SHIFT;
}

function drawHorizon(): void {
  const time = GRACE * BestShot.time;
  Horizon.key = keyAfter(Muzzle.range / Muzzle.speed);
  if (time === Infinity) return;
  appraiseBeyond(Effort.enemyRoot, Tree.topSpeed, maxOf(0, Muzzle.speed - Tree.topSpeed) * time, time, time);
  if (!couldWin(Prospect.score, time)) Horizon.key = minInt(Horizon.key, keyAfter(time));
}

// @inline
function placeOf(key: i32): i32 {
  return (key >> PLACE_SHIFT) & (MESH - 1);
}

/** Writes the keys of a node's sieve, and returns how many. Those of one that is out of scale are never screened. */
// @inline
function projectSieve(node: i32, small: bool, keys: I32): i32 {
  if (!takeSieve(node)) for (let k = 0; k < Sieve.count; k++) keys[k] = k << PLACE_SHIFT;
  else if (small) projectTargets(false, keys);
  else projectNodes(keys);
  return Sieve.count;
}

/** Drops the keys that the screen hides, without a branch, and returns how many are left. */
// @inline
function dropHidden(keys: I32, count: i32): i32 {
  const depths = Screen.depths;
  let kept = 0;
  for (let k = 0; k < count; k++) {
    const key = keys[k];
    keys[kept] = key;
    kept += countIf(depths[key & BIN_BITS] >= key >> DEPTH_SHIFT);
  }
  return kept;
}

function scanBlock(block: i32, keys: I32): void {
  for (let count = projectSieve(block, true, keys), key = -1, strokes = -1; ; ) {
    // Each shot that is tried may darken the screen.
    if (strokes !== Screen.strokes) count = dropHidden(keys, count);
    if (count === 0) return;
    strokes = Screen.strokes;
    key = nextKey(keys, count, key);
    if (key >= Horizon.key) return;
    const best = BestShot.target;
    consider(Tree.order[firstOf(block) + placeOf(key)]);
    if (BestShot.target !== best) drawHorizon();
  }
}

function scanDescendants(node: i32, keys: I32): void {
  const count = projectSieve(node, false, keys);
  const first = Sieve.first;
  for (let key = nextKey(keys, count, -1); key < Horizon.key; key = nextKey(keys, count, key)) {
    const depth = key >> DEPTH_SHIFT;
    if (depth === 0 || !isArcScreened(key & BIN_BITS, keys[MESH + placeOf(key)], depth))
      scanNode(Sieves.items[first + placeOf(key)]);
  }
}

/** Until there is a shot to beat, only walls and options can add much to what a node's key has told. */
// @inline
function isRuledOut(node: i32): bool {
  if (BestShot.target < 0 && wallCount() === 0 && !Orders.facing && Orders.minHitChance === 0) return false;
  appraise(node);
  return !couldWin(Prospect.score, Prospect.time) || isCutOff(node, Prospect.time, Prospect.touch);
}

function scanNode(node: i32): void {
  if (!isBlock(node) && axisOf(node) === TARGET_TEAM) {
    scanNode(node + NODE_SIZE);
    scanNode(highChild(node));
    return;
  }
  if (holdsOnlyAllies(node) || isRuledOut(node)) return;
  countNodes(SIEVE_EFFORT);
  const top = mark();
  const keys = allocI32(2 * MESH);
  if (isBlock(node)) scanBlock(node, keys);
  else scanDescendants(node, keys);
  release(top);
}

/** Improves `BestShot` until no target does better. */
export function scan(): void {
  drawHorizon();
  scanNode(Effort.enemyRoot);
}

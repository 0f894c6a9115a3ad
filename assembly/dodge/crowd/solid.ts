// Keeps bodies solid. Each of two agents may close only its share of the gap between them within a step, and the shares
// add up to 1, so neither needs to know what the other decides. Standing always keeps to that.

import { SLACK } from "../../geometry/tolerances.ts";
import { countIf, maxOf, minOf } from "../../primitives/math.ts";
import { constrainTrial, keepPlanes, Planes, pushPlane } from "../half-planes.ts";
import { Girth, pushFaces } from "../obstacles.ts";
import { Rules } from "../rules.ts";
import { Move, Self, Trial } from "../state.ts";
import { Encounters, encounterAt, GAP, HEFT, Neighbours, SHARE, TOUCHING, TOWARDS_X, TOWARDS_Y } from "./state.ts";

/** One that flees may press this far into another, as a share of the touching distance. That tells it to make room. */
const JOSTLE: f64 = 0.25;
/** One that is pressed may press the next this much as far, so that room is made along a chain and the overlap fades. */
const PASSED_ON: f64 = 0.8;
/** Bodies that overlap by more than this were put there by the game. */
const ENTANGLED: f64 = 0.3;
/** One that is entangled with so many is in a heap, and would never get out if it could pass none of them. */
const HEAP: i32 = 3;
/** The planes that a projection may take up. Two decide it, and it seldom tries more than four. */
const MOST_CUTS: i32 = 12;

/** It runs before a body that the game moves at no more than this share of its top speed, and has the rest to step aside. */
const FLIGHT: f64 = 0.7;
/** The `HEFT` of one twentieth of the mass, and how much of the slowing it takes for such a one. The rest frees a wedge. */
const TRIFLING: f64 = -0.9;
const WAITED: f64 = 0.6;
/** It closes this share of its gap to a wall, so that rounding does not end the run before the step does. */
const NEARLY: f64 = 0.999;

/** The agent's close encounters. Depths are shares of the touching distance. */
export class Squeeze {
  /** Its deepest overlap. */
  static depth: f64 = NaN;
  /** Overlaps deeper than this do not hold it. */
  static deepestHeld: f64 = NaN;
  /** How deep it may press. */
  static leeway: f64 = NaN;
  /** The square of the speed that it was last confined to. */
  static speed2: f64 = NaN;
}

// @inline
export function measureSqueeze(): void {
  const pairs = Encounters.pairs;
  let deepest: f64 = 0;
  let entangled = 0;
  for (let k = 0; k < Neighbours.closeCount; k++) {
    const at = encounterAt(k);
    if (pairs[at + GAP] >= 0) continue;
    const depth = -pairs[at + GAP] / pairs[at + TOUCHING];
    deepest = maxOf(deepest, depth);
    entangled += countIf(depth > ENTANGLED);
  }
  Squeeze.depth = deepest;
  Squeeze.speed2 = 0;
  Squeeze.deepestHeld = entangled < HEAP ? Infinity : ENTANGLED;
  Squeeze.leeway = PASSED_ON * minOf(deepest, JOSTLE);
}

/** How far the agent may close on the neighbour at `at` within the step. */
// @inline
function closingLimit(at: i32): f64 {
  const pairs = Encounters.pairs;
  return maxOf(0, pairs[at + SHARE]) + maxOf(0, Squeeze.leeway * pairs[at + TOUCHING] + minOf(0, pairs[at + GAP])) / 2;
}

/** Where the encounter lies that the trial closes on most beyond its limit, or -1. */
function worstContact(): i32 {
  const pairs = Encounters.pairs;
  const runX = Trial.vx * Rules.step;
  const runY = Trial.vy * Rules.step;
  let worst = -1;
  let most = SLACK * Self.speed * Rules.step;
  for (let k = 0; k < Neighbours.closeCount; k++) {
    const at = encounterAt(k);
    const excess = pairs[at + TOWARDS_X] * runX + pairs[at + TOWARDS_Y] * runY - closingLimit(at);
    if (excess <= most || -pairs[at + GAP] > Squeeze.deepestHeld * pairs[at + TOUCHING]) continue;
    most = excess;
    worst = at;
  }
  return worst;
}

/** Adds to the trial what keeps the agent ahead of the bodies that the game drives into it. */
// @inline
export function keepAhead(): void {
  const pairs = Encounters.pairs;
  for (let k = 0; k < Neighbours.closeCount; k++) {
    const at = encounterAt(k);
    if (pairs[at + SHARE] >= 0) continue;
    const x = pairs[at + TOWARDS_X];
    const y = pairs[at + TOWARDS_Y];
    const excess = maxOf(0, x * Trial.vx + y * Trial.vy + minOf(-pairs[at + SHARE] / Rules.step, FLIGHT * Self.speed));
    Trial.vx -= excess * x;
    Trial.vy -= excess * y;
  }
}

/** Slows the trial to what its far lighter neighbours allow. They will clear its way, and sliding off them would turn it. */
// @inline
export function waitForTheLight(): void {
  const pairs = Encounters.pairs;
  for (let k = 0; k < Neighbours.closeCount; k++) {
    const at = encounterAt(k);
    if (pairs[at + HEFT] > TRIFLING) continue;
    const closing = (pairs[at + TOWARDS_X] * Trial.vx + pairs[at + TOWARDS_Y] * Trial.vy) * Rules.step;
    if (closing <= closingLimit(at)) continue;
    const cut = 1 - WAITED * (1 - closingLimit(at) / closing);
    Trial.vx *= cut;
    Trial.vy *= cut;
  }
}

/** Stacks a plane for each wall within a step, which lets the agent use up its gap to that wall. */
// @inline
export function pushWallPlanes(): void {
  if (!Neighbours.walled && !Girth.nearBounds) return;
  pushFaces(Rules.step);
  for (let at = 2; at < 3 * Planes.count; at += 3) {
    Planes.values[at] = -(NEARLY * maxOf(0, Planes.values[at])) / Rules.step;
  }
}

/** Moves the trial, which is within top speed, to the nearest velocity that its neighbours and the stacked planes allow. */
export function confineTrial(): void {
  const pairs = Encounters.pairs;
  const walls = Planes.count;
  const goalX = Trial.vx;
  const goalY = Trial.vy;
  if (walls > 0) constrainTrial(0, walls);
  for (let worst = worstContact(); worst >= 0; worst = worstContact()) {
    if (Planes.count === walls + MOST_CUTS) {
      Trial.vx = 0;
      Trial.vy = 0;
      break;
    }
    pushPlane(-pairs[worst + TOWARDS_X], -pairs[worst + TOWARDS_Y], -closingLimit(worst) / Rules.step);
    Trial.vx = goalX;
    Trial.vy = goalY;
    constrainTrial(0, Planes.count);
  }
  keepPlanes(walls);
  Squeeze.speed2 = Trial.vx * Trial.vx + Trial.vy * Trial.vy;
}

/** Whether the `Move` presses too far into a neighbour. If so, the trial is the nearest velocity that does not. */
// @inline
export function keepSolid(): bool {
  if (Neighbours.closeCount === 0) return false;
  Trial.vx = Move.vx;
  Trial.vy = Move.vy;
  // It flees a threat, or a wall that it lies across has sped it up.
  const dodges = Move.vx !== Self.wishX || Move.vy !== Self.wishY;
  if (dodges || Move.vx * Move.vx + Move.vy * Move.vy > Squeeze.speed2) Squeeze.leeway = JOSTLE;
  if (worstContact() < 0) return false;
  pushWallPlanes();
  confineTrial();
  keepPlanes(0);
  return true;
}

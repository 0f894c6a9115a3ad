// A depth buffer of the allies round the shooter: for each bearing of the muzzle, how soon a shot is sure to be stopped.
// Once allies have spoilt a few shots, the blocks of allies along each further shot are drawn. It only saves work.

import { bearing } from "../geometry/angles.ts";
import { lengthOf } from "../geometry/segment.ts";
import { countIf, maxInt, minInt, toFloat } from "../primitives/math.ts";
import { allocI32, allocU8, type I32, NO_I32, NO_U8, type U8 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Muzzle } from "./muzzle.ts";
import { DEEPEST, EARLY, FASTEST } from "./projection.ts";
import { projectTargets } from "./projection-loops.ts";
import { darken, isDark, wipe } from "./screen-loops.ts";
import { BestShot, Bullet } from "./shot.ts";
import { MESH, Sieve, Sieves, takeSieve } from "./sieve.ts";
import { TARGET_PRIORITY, TARGET_SIZE, TARGET_TEAM, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";
import { greatest, least, mostNodes, Tree } from "./tree.ts";
import { Turret } from "./turret.ts";

const FEWEST_BINS: i32 = 4096;
const MOST_BINS: i32 = 16384;
/** Loops may run over this many bins past the last. */
export const OVERRUN: i32 = 32;
/** Vector loops load their masks from past the bins, where this many bytes of 255 follow as many of 0. */
const MASK: i32 = 48;
/** Where the bytes of 255 begin. */
export const EDGE: i32 = MOST_BINS + 4 * OVERRUN + MASK;
/** The depth of a bin that no ally shades. */
export const OPEN: i32 = 255;

/** A screen pays only for a shooter who loses this many shots to allies. */
const PATIENCE: i32 = 2;
/** The same with a range, which leaves fewer enemies to rule out. */
const RANGED_PATIENCE: i32 = 4;
/** The same where sure shots are ranked by priority, since the few that are worth trying then lie all round. */
const RANKED_PATIENCE: i32 = 128;
/**
 * Shooters come in order of place, so each begins with a screen where many before it have needed one. Each of those adds
 * this to a wariness that falls by 1 a shooter, and it takes more than one of them.
 */
const ALARM: i32 = 3;
/** A shooter who loses more shots than this leaves finer bins to the next, and one who loses half as many coarser. */
const MANY_STOPS: i32 = 12;

export class Screen {
  /** The seconds of flight that lie halfway through the depths; 0 while the shooter has no screen. */
  static time: f64 = NaN;
  /** Bins in a full turn. One more follows, since bearings are rounded to the nearest. */
  static bins: i32 = 0;
  static depths: U8 = NO_U8;
  /** For each node, the number of the last screen that it was drawn in. */
  static drawnIn: I32 = NO_I32;
  static serial: i32 = 0;
  /** Rises with each block that is drawn. */
  static strokes: i32 = 0;
  static keys: I32 = NO_I32;
}

/** The shots that allies have spoilt. */
class Setbacks {
  /** The shooter's own. */
  static count: i32 = 0;
  /** How far the last would have flown. */
  static flight: f64 = NaN;
  static wariness: i32 = 0;
}

export function reserveScreen(): void {
  Screen.time = 0;
  Screen.bins = FEWEST_BINS;
  Screen.depths = allocU8(EDGE + MASK);
  Screen.depths.fill(0, EDGE - MASK, EDGE);
  Screen.depths.fill(255, EDGE, EDGE + MASK);
  Screen.drawnIn = allocI32(mostNodes());
  Screen.drawnIn.fill(0, 0, mostNodes());
  Screen.serial = 0;
  Screen.strokes = 0;
  Screen.keys = allocI32(2 * MESH);
  Setbacks.wariness = 0;
}

// @inline
export function clearScreen(): void {
  if (Screen.time > 0 && Setbacks.count > MANY_STOPS) Screen.bins = minInt(2 * Screen.bins, MOST_BINS);
  else if (2 * Setbacks.count < MANY_STOPS) Screen.bins = maxInt(Screen.bins >> 1, FEWEST_BINS);
  Screen.time = 0;
  Setbacks.count = 0;
  Setbacks.wariness = maxInt(Setbacks.wariness - 1, 0);
}

/** Whether the best shot is sure, so that only the few targets of higher priority are worth trying. */
// @inline
export function isRanked(): bool {
  return greatest(0, TARGET_PRIORITY) > BestShot.priority && BestShot.chance === 1;
}

/** Whether the screen can show most targets, to judge by eight. */
function areMostSlow(): bool {
  const fastest = FASTEST * Muzzle.speed;
  if (Tree.topSpeed < fastest) return true;
  let slow = 0;
  for (let k = 0; k < 8; k++) {
    const at = TARGET_SIZE * ((k * Targets.count) >> 3);
    slow += countIf(lengthOf(Targets.records[at + TARGET_VX], Targets.records[at + TARGET_VY]) < fastest);
  }
  return 2 * slow > 8;
}

function startScreen(): void {
  // What stops a shot says nothing of one that is launched at another time.
  if (Screen.time > 0 || Turret.slew > 0) return;
  if ((isRanked() && Setbacks.count < RANKED_PATIENCE) || !areMostSlow()) return;
  Screen.time = Setbacks.flight / Muzzle.speed;
  Screen.serial++;
  wipe(Screen.depths, Screen.bins);
}

/** Starts a screen if the shooters before have needed theirs. */
// @inline
export function expectStops(): void {
  if (Setbacks.wariness >= ALARM) startScreen();
}

/** Notes that an ally has stopped the `Bullet`, and once that is worth it starts a screen whose depths suit that shot. */
export function countStop(): void {
  const patience = Muzzle.range < Infinity ? RANGED_PATIENCE : PATIENCE;
  if (++Setbacks.count < patience) return;
  Setbacks.flight = Bullet.time * Muzzle.speed;
  if (Setbacks.count === patience) Setbacks.wariness = minInt(Setbacks.wariness + ALARM, 5 * ALARM);
  startScreen();
}

/** Rubs out the keys of the `Sieve`'s targets that are in no shot's way. */
function spareOthers(): void {
  for (let k = 0; k < Sieve.count; k++) {
    const at = Sieves.items[Sieve.first + k];
    if (at !== Muzzle.self && Targets.records[at + TARGET_TEAM] === Muzzle.team) continue;
    Screen.keys[k] = 0;
    Screen.keys[MESH + k] = 0;
  }
}

/** Whether the shooter's own body is off its muzzle, where it would be drawn. */
// @inline
function isAstray(): bool {
  const at = Muzzle.self;
  return at >= 0 && (Targets.records[at + TARGET_X] !== Muzzle.x || Targets.records[at + TARGET_Y] !== Muzzle.y);
}

function drawBlock(block: i32): void {
  if (!takeSieve(block)) return;
  projectTargets(true, Screen.keys);
  if (least(block, TARGET_TEAM) < greatest(block, TARGET_TEAM) || isAstray()) spareOthers();
  Screen.strokes++;
  darken(Screen.depths, Screen.bins, Screen.keys, Sieve.count);
}

/** Draws a block that may hold allies, unless it is there already. */
// @inline
export function drawAllies(block: i32): void {
  if (Screen.drawnIn[block >> 4] === Screen.serial) return;
  Screen.drawnIn[block >> 4] = Screen.serial;
  drawBlock(block);
}

// @inline
export function binsPerQuarter(): f64 {
  return toFloat(Screen.bins >> 2);
}

// @inline
export function depthOf(time: f64): i32 {
  return nearestInt(DEEPEST - (DEEPEST * Screen.time) / (time + Screen.time));
}

/** Whether the allies that have been drawn stop the `Bullet`. */
export function isFlightScreened(): bool {
  const angle = bearing(Bullet.vx, Bullet.vy);
  return angle >= 0 && Screen.depths[nearestInt(angle * binsPerQuarter())] < depthOf(EARLY * Bullet.time);
}

/** Whether the bins anticlockwise from `first` up to `end` are all nearer than `depth`. */
// @inline
export function isArcScreened(first: i32, end: i32, depth: i32): bool {
  if (first < end) return isDark(Screen.depths, first, end, depth);
  return isDark(Screen.depths, first, Screen.bins + 1, depth) && isDark(Screen.depths, 0, end, depth);
}

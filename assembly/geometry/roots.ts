// Every root of the `Pursuit`, found down its ladder, so that no close pair can be stepped over.
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64 } from "../primitives/memory.ts";
import { grazes, LOB, measure, Pursuit, Rung } from "./pursuit.ts";

/** Each even level keeps its roots at this many times its number. */
const LEVEL_ROOM: i32 = 16;
/** The length of an array for `findRoots`. */
export const ROOTS_SIZE: i32 = 128;
/** After a step of this share of the time, the next would be lost in rounding. */
const SETTLED: f64 = 1e-10;

/**
 * The one root between two times at which a level's signs differ. Each step goes to the root of the parabola that
 * touches the level, which triples the correct digits; where steps stall, it halves what is left.
 */
function rootBetween(level: i32, from: f64, to: f64): f64 {
  let early = from;
  let late = to;
  let time = from;
  let allowed: f64 = Infinity;
  measure(level, time);
  const sign = Rung.value < 0 ? -1.0 : 1.0;
  while (true) {
    const gap = sign * Rung.value;
    if (gap === 0) return time;
    if (gap < 0) late = time;
    else early = time;
    const steepness = Math.sqrt(maxOf(Rung.slope * Rung.slope - 2 * Rung.value * Rung.bend, 0));
    const closing = steepness - sign * Rung.slope;
    const step = (2 * gap) / closing;
    const trusted = closing > 0 && closing < Infinity;
    if (trusted && Math.abs(step) <= SETTLED * time) return minOf(maxOf(time + step, early), late);
    if (trusted && Math.abs(step) < allowed && time + step > early && time + step < late) {
      allowed = 0.75 * Math.abs(step);
      time += step;
    } else {
      allowed = Infinity;
      time = early + 0.5 * (late - early);
      if (time === early || time === late) return time;
    }
    measure(level, time);
  }
}

// @inline
function differ(a: f64, b: f64): bool {
  return a !== 0 && b !== 0 && a < 0 !== b < 0;
}

/** Where in (from, to] a level turns back, which it does at most once there, or Infinity. */
export function turnBetween(level: i32, from: f64, to: f64): f64 {
  measure(level + 1, from);
  const atFrom = Rung.value;
  measure(level + 1, to);
  return Rung.value === 0 ? to : differ(atFrom, Rung.value) ? rootBetween(level + 1, from, to) : Infinity;
}

/** Lists the roots of a lob's level 2, which is the quadratic a t² + 2 b t + c, and returns how many. */
// @inline
function inflectLob(roots: F64): i32 {
  const a = 1.5 * (Pursuit.ax * Pursuit.ax + Pursuit.ay * Pursuit.ay + Pursuit.az * Pursuit.az);
  measure(1, 0);
  const b = 0.5 * Rung.bend;
  const c = Rung.slope;
  const root = Math.sqrt(b * b - a * c);
  const sum = b < 0 ? root - b : -root - b;
  roots[2 * LEVEL_ROOM] = minOf(sum / a, c / sum);
  roots[2 * LEVEL_ROOM + 1] = maxOf(sum / a, c / sum);
  return root > 0 ? 2 : 0;
}

/**
 * Between roots of the level two above, a level turns back at most once. So it has one root where its ends differ in
 * sign, and the turn need be found only where they do not.
 */
function findRootsOf(level: i32, from: f64, to: f64, most: i32, roots: F64): i32 {
  let bends = 0;
  if (Pursuit.top === LOB) bends = inflectLob(roots);
  else if (level + 2 < Pursuit.top) bends = findRootsOf(level + 2, from, to, ROOTS_SIZE, roots);
  const first = LEVEL_ROOM * level;
  let count = 0;
  let start = from;
  measure(level, from);
  let atStart = Rung.value;
  let headsAway = atStart * Rung.slope > 0;
  if (atStart === 0) roots[first + count++] = from;
  for (let k = 0; k <= bends && count < most; k++) {
    const end = k < bends ? minOf(roots[first + 2 * LEVEL_ROOM + k], to) : to;
    if (!(end > start)) continue;
    measure(level, end);
    const atEnd = Rung.value;
    const slopeAtEnd = Rung.slope;
    const turn = headsAway || differ(atStart, atEnd) ? Infinity : turnBetween(level, start, end);
    if (turn < end) {
      measure(level, turn);
      const atTurn = level === 0 && grazes(turn) ? 0 : Rung.value;
      if (atTurn === 0 && turn > start) roots[first + count++] = turn;
      else if (differ(atStart, atTurn)) roots[first + count++] = rootBetween(level, start, turn);
      start = turn;
      atStart = atTurn;
    }
    if (atEnd === 0) roots[first + count++] = end;
    else if (differ(atStart, atEnd) && count < most) roots[first + count++] = rootBetween(level, start, end);
    start = end;
    atStart = atEnd;
    headsAway = atEnd * slopeAtEnd > 0;
  }
  return count < most ? count : most;
}

/** Lists the first `most` roots in [from, to], ascending, at the start of `roots`, and returns how many. */
// @inline
export function findRoots(from: f64, to: f64, most: i32, roots: F64): i32 {
  return findRootsOf(0, from, to, most, roots);
}

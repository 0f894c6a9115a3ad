// The velocity nearest a goal, within top speed and some half-planes: a linear program in two unknowns.
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import { Self, Trial } from "./state.ts";

export const MOST_FACES: i32 = 16;
/** Giving way stacks faces and up to 12 planes of neighbours, and a slide adds a few. */
const MOST_PLANES: i32 = 3 * MOST_FACES;
const RELAXING_ROUNDS: i32 = 6;
/** Planes whose normals differ by less than this angle are parallel. */
const PARALLEL: f64 = 1e-13;

/** A stack of half-planes, each a unit normal and a bound: normal · velocity >= bound. */
export class Planes {
  static values: F64 = NO_F64;
  static count: i32 = 0;
  static goalX: f64 = NaN;
  static goalY: f64 = NaN;
  /** The planes from `firstSoft` on are moved back by `give`. */
  static firstSoft: i32 = 0;
  static give: f64 = NaN;
}

export function reservePlanes(): void {
  Planes.values = allocF64(3 * MOST_PLANES);
  Planes.count = 0;
}

/** Drops all but the first `count`. */
// @inline
export function keepPlanes(count: i32): void {
  Planes.count = count;
}

// @inline
export function pushPlane(normalX: f64, normalY: f64, bound: f64): void {
  const at = 3 * Planes.count;
  Planes.values[at] = normalX;
  Planes.values[at + 1] = normalY;
  Planes.values[at + 2] = bound;
  Planes.count++;
}

/** How far the trial's velocity lies outside the planes from `first` up to `last`, at worst. */
// @inline
export function excessOver(first: i32, last: i32): f64 {
  const planes = Planes.values;
  let worst: f64 = 0;
  for (let at = 3 * first; at < 3 * last; at += 3) {
    worst = maxOf(worst, planes[at + 2] - (planes[at] * Trial.vx + planes[at + 1] * Trial.vy));
  }
  return worst;
}

// @inline
function boundOf(plane: i32): f64 {
  return Planes.values[3 * plane + 2] - (plane < Planes.firstSoft ? 0 : Planes.give);
}

/** Puts the trial on the edge of `plane`, nearest the goal and within the planes from `first` up to it. */
function settleOnEdge(first: i32, plane: i32): bool {
  const planes = Planes.values;
  const normalX = planes[3 * plane];
  const normalY = planes[3 * plane + 1];
  const bound = boundOf(plane);
  const chord = Self.speed * Self.speed - bound * bound;
  if (chord < 0) return false;
  let high = Math.sqrt(chord);
  let low = -high;
  for (let other = first; other < plane; other++) {
    const rate = planes[3 * other + 1] * normalX - planes[3 * other] * normalY;
    const need = boundOf(other) - bound * (planes[3 * other] * normalX + planes[3 * other + 1] * normalY);
    if (rate > PARALLEL) low = maxOf(low, need / rate);
    else if (rate < -PARALLEL) high = minOf(high, need / rate);
    else if (need > PARALLEL * Self.speed) return false;
  }
  if (low > high) return false;
  const along = minOf(maxOf(low, Planes.goalY * normalX - Planes.goalX * normalY), high);
  Trial.vx = bound * normalX - along * normalY;
  Trial.vy = bound * normalY + along * normalX;
  return true;
}

function solve(first: i32): bool {
  const planes = Planes.values;
  Trial.vx = Planes.goalX;
  Trial.vy = Planes.goalY;
  for (let plane = first; plane < Planes.count; plane++) {
    const inside = planes[3 * plane] * Trial.vx + planes[3 * plane + 1] * Trial.vy >= boundOf(plane);
    if (!inside && !settleOnEdge(first, plane)) return false;
  }
  return true;
}

/**
 * Moves the trial's velocity to the nearest one within the planes from `first` on. Where there is none, those from
 * `firstSoft` on all give way by about the least that will do. The others allow standing.
 */
export function constrainTrial(first: i32, firstSoft: i32): void {
  Planes.goalX = Trial.vx;
  Planes.goalY = Trial.vy;
  Planes.firstSoft = firstSoft;
  Planes.give = 0;
  if (solve(first)) return;
  let vx: f64 = 0;
  let vy: f64 = 0;
  let tooLittle: f64 = 0;
  let enough: f64 = 0;
  for (let plane = firstSoft; plane < Planes.count; plane++) enough = maxOf(enough, Planes.values[3 * plane + 2]);
  enough += enough / 16;
  for (let round = 0; round <= RELAXING_ROUNDS; round++) {
    Planes.give = round === 0 ? enough : (tooLittle + enough) / 2;
    if (solve(first)) {
      enough = Planes.give;
      vx = Trial.vx;
      vy = Trial.vy;
    } else {
      tooLittle = Planes.give;
    }
  }
  Trial.vx = vx;
  Trial.vy = vy;
}

import { BLUR } from "../../geometry/tolerances.ts";
import { maxOf } from "../../primitives/math.ts";
import { type F64, type I32, NO_F64 } from "../../primitives/memory.ts";
import { RADIUS, SEEKER_SIZE, SPEED } from "../records.ts";

/** Those for whom movers are sought. */
export class Seekers {
  static records: F64 = NO_F64;
  static horizon: f64 = NaN;
  /** Each keeps a margin of this share of its radius, plus `margin`. */
  static marginShare: f64 = NaN;
  static margin: f64 = NaN;
  /** Seekers may seek each other too. In a list, seeker `k` is then the number `firstListed + k`, after all movers. */
  static firstListed: i32 = 0;
  /** It stands for a still disc of the radius `halos[k]`, which matters to those that can reach it in `lead` seconds. */
  static halos: F64 = NO_F64;
  static lead: f64 = NaN;
}

/** Register: the box round some seekers' centres, and what they can reach from it: `radius + speed * t` by time t. */
export class Extent {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
  /** Margin included. */
  static radius: f64 = NaN;
  static speed: f64 = NaN;
  /** Their mean reach at the horizon. */
  static meanReach: f64 = NaN;
}

export function useSeekers(records: F64, horizon: f64, marginShare: f64, margin: f64): void {
  Seekers.records = records;
  Seekers.horizon = horizon;
  Seekers.marginShare = marginShare;
  Seekers.margin = margin;
  Seekers.firstListed = 0x7fffffff;
}

export function useHalos(halos: F64, lead: f64, firstListed: i32): void {
  Seekers.halos = halos;
  Seekers.lead = lead;
  Seekers.firstListed = firstListed;
}

/** Where the movers end in `list[from..to)`, and the seekers begin. */
export function endOfMovers(list: I32, from: i32, to: i32): i32 {
  while (to > from && list[to - 1] >= Seekers.firstListed) to--;
  return to;
}

// @inline
export function marginFor(radius: f64): f64 {
  return Seekers.marginShare * radius + Seekers.margin;
}

/** How far from where it stands a seeker can be touched within the horizon. */
// @inline
export function reachOf(seeker: i32): f64 {
  const radius = Seekers.records[SEEKER_SIZE * seeker + RADIUS];
  return radius + marginFor(radius) + Seekers.records[SEEKER_SIZE * seeker + SPEED] * Seekers.horizon;
}

/** Covers the rounding of any place within `reach` of the `Extent`. */
export function blurOfPlaces(reach: f64): f64 {
  return BLUR * (maxOf(-Extent.minX, Extent.maxX) + maxOf(-Extent.minY, Extent.maxY) + reach);
}

/** Makes the `Extent` that of one seeker, which needs no record. */
export function extendRound(x: f64, y: f64, radius: f64, speed: f64): void {
  Extent.minX = x;
  Extent.minY = y;
  Extent.maxX = x;
  Extent.maxY = y;
  Extent.radius = radius;
  Extent.speed = speed;
}

// The line in hand, which is the leg, and the spans of it that things rule out or cut.

import { close } from "../geometry/gaps.ts";
import { lengthOf } from "../geometry/segment.ts";
import { append, newList } from "../primitives/list.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { Leg } from "./leg.ts";

/** Lists of rays hold x, y and these: a unit heading, a length that may be 0 or Infinity, and a tag of the list's own. */
export const RAY_UX: i32 = 2;
export const RAY_UY: i32 = 3;
export const RAY_LENGTH: i32 = 4;
export const RAY_TAG: i32 = 5;
export const RAY_SIZE: i32 = 6;

export class Spans {
  /** What is left of the leg, as distances along it. */
  static gaps: F64 = NO_F64;
  static low: f64 = NaN;
  static high: f64 = NaN;
}

export function reserveSpans(): void {
  Spans.gaps = newList(64);
}

export function appendRay(rays: F64, x: f64, y: f64, ux: f64, uy: f64, length: f64, tag: f64): F64 {
  return append(append(append(rays, x, y), ux, uy), length, tag);
}

export function distanceToRay(rays: F64, at: i32, x: f64, y: f64): f64 {
  const dx = x - rays[at];
  const dy = y - rays[at + 1];
  const along = minOf(maxOf(dx * rays[at + RAY_UX] + dy * rays[at + RAY_UY], 0), rays[at + RAY_LENGTH]);
  return lengthOf(dx - along * rays[at + RAY_UX], dy - along * rays[at + RAY_UY]);
}

// @inline
export function alongLeg(x: f64, y: f64): f64 {
  return (x - Leg.x) * Leg.ux + (y - Leg.y) * Leg.uy;
}

// @inline
export function leftOfLeg(x: f64, y: f64): f64 {
  return (y - Leg.y) * Leg.ux - (x - Leg.x) * Leg.uy;
}

export function closeSpan(from: f64, to: f64): void {
  Spans.gaps = close(Spans.gaps, from, to);
}

/** Cuts the leg where a circle crosses the line that runs `aside` to its left. */
export function cutByCircle(x: f64, y: f64, radius: f64, aside: f64): void {
  const left = leftOfLeg(x, y) - aside;
  if (Math.abs(left) >= radius || radius === Infinity) return;
  const half = Math.sqrt(radius * radius - left * left);
  const along = alongLeg(x, y);
  closeSpan(along - half, along - half);
  closeSpan(along + half, along + half);
}

/** Cuts the leg where a ray crosses the line that runs `aside` to its left. */
export function cutByRay(rays: F64, at: i32, aside: f64): void {
  const ux = rays[at + RAY_UX];
  const uy = rays[at + RAY_UY];
  const reach = (aside - leftOfLeg(rays[at], rays[at + 1])) / (uy * Leg.ux - ux * Leg.uy);
  if (!(reach >= 0 && reach <= rays[at + RAY_LENGTH])) return;
  const along = alongLeg(rays[at] + reach * ux, rays[at + 1] + reach * uy);
  if (along > 0 && along < Leg.length) closeSpan(along, along);
}

function include(from: f64, to: f64): void {
  Spans.low = minOf(Spans.low, from);
  Spans.high = maxOf(Spans.high, to);
}

function includeDisc(along: f64, left: f64, radius: f64, aside: f64): void {
  const miss = maxOf(maxOf(left - maxOf(aside, 0), minOf(aside, 0) - left), 0);
  if (miss >= radius) return;
  const half = Math.sqrt(radius * radius - miss * miss);
  include(along - half, along + half);
}

/** Closes the places from which a step of `aside` to the left comes within `radius` of a ray. */
export function closeCapsule(x: f64, y: f64, ux: f64, uy: f64, length: f64, radius: f64, aside: f64): void {
  const along = alongLeg(x, y);
  const left = leftOfLeg(x, y);
  const forward = ux * Leg.ux + uy * Leg.uy;
  const leftward = uy * Leg.ux - ux * Leg.uy;
  Spans.low = Infinity;
  Spans.high = -Infinity;
  includeDisc(along, left, radius, aside);
  if (length < Infinity) includeDisc(along + length * forward, left + length * leftward, radius, aside);
  else if (leftward === 0 && Spans.low < Infinity) include(forward * Infinity, forward * Infinity);
  // Each of the capsule's two sides, against the line at each end of the step.
  for (let k = 0; k < (aside === 0 ? 2 : 4); k++) {
    const offset = (k & 1) === 0 ? radius : -radius;
    const reach = ((k < 2 ? 0.0 : aside) - left - offset * forward) / leftward;
    const crossing = along + reach * forward - offset * leftward;
    if (reach >= 0 && reach <= length && leftward !== 0) include(crossing, crossing);
  }
  if (Spans.low < Spans.high) closeSpan(Spans.low, Spans.high);
}

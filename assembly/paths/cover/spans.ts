// The line in hand, which is the leg, and the spans of it that things rule out or cut.

import { close, openGaps } from "../../geometry/gaps.ts";
import { Away, lengthOf } from "../../geometry/segment.ts";
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { Walls } from "../../world/walls/state.ts";
import { distanceFromWall } from "../../world/walls/touch.ts";
import { nextWall } from "../../world/walls/tree/walk.ts";
import { centreX, centreY } from "../circles.ts";
import { depthFrom, inwardX, inwardY } from "../confines.ts";
import { alongLeg, firstWall, Leg, leftOfLeg } from "../leg.ts";
import { RAY_LENGTH, RAY_UX, RAY_UY } from "../rays.ts";
import { berthOf, slackAt, slackBeside, slackOfEnd } from "../traveller.ts";

export class Spans {
  /** What is left of the leg, as distances along it. */
  static gaps: F64 = NO_F64;
  static low: f64 = NaN;
  static high: f64 = NaN;
}

export function reserveSpans(): void {
  Spans.gaps = newList(64);
}

export function openSpan(length: f64): void {
  openGaps(Spans.gaps, 0, length);
}

function closeSpan(from: f64, to: f64): void {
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

function closeTowardsEnd(end: i32, x: f64, y: f64, radius: f64, aside: f64): void {
  const walls = Walls.segments;
  const dx = walls[2 * end] - walls[2 * (end ^ 1)];
  const dy = walls[2 * end + 1] - walls[2 * (end ^ 1) + 1];
  const scale = dx !== 0 || dy !== 0 ? 1 / lengthOf(dx, dy) : 0.0;
  closeCapsule(x, y, dx * scale, dy * scale, lengthOf(walls[2 * end] - x, walls[2 * end + 1] - y), radius, aside);
}

/** Closes the places where a disc that would `keep` a distance, or its step of `aside` to the left, meets a wall or a bound. */
export function closeByWalls(keep: f64, aside: f64): void {
  const slack = slackAt(Leg.x, Leg.y);
  for (let side = 0; side < 4; side++) {
    const stepsOut = minOf(aside * (inwardY(side) * Leg.ux - inwardX(side) * Leg.uy), 0);
    const lacking = berthOf(keep, slack) + 2 * slack - depthFrom(side, Leg.x, Leg.y) - stepsOut;
    const inward = inwardX(side) * Leg.ux + inwardY(side) * Leg.uy;
    if (inward !== 0 || lacking > 0) {
      closeSpan(inward < 0 ? lacking / inward : -Infinity, inward > 0 ? lacking / inward : Infinity);
    }
  }
  for (let wall = firstWall(keep + Math.abs(aside)); wall >= 0 && endOf(Spans.gaps) > FIRST; wall = nextWall()) {
    // A wall is measured from its nearest point, since its ends may be too far out to be exact.
    const distance = distanceFromWall(wall, Leg.x, Leg.y);
    const end = Away.end;
    const x = end < 0 ? Leg.x - distance * Away.x : centreX(2 * wall + end);
    const y = end < 0 ? Leg.y - distance * Away.y : centreY(2 * wall + end);
    const blur = slack + (end < 0 ? slackBeside(wall, x, y) : slackOfEnd(2 * wall + end));
    if (end !== 0) closeTowardsEnd(2 * wall, x, y, berthOf(keep, blur) + 2 * blur, aside);
    if (end !== 1) closeTowardsEnd(2 * wall + 1, x, y, berthOf(keep, blur) + 2 * blur, aside);
  }
}

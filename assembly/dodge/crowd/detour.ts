// The way round agents that stand fixed. Avoiding them one by one would lead into the notch between two, and stay there.

import { firstContact } from "../../geometry/contact.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocI32, type I32, mark, NO_I32, release } from "../../primitives/memory.ts";
import { Bounds } from "../../world/bounds.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, VY, X, Y } from "../../world/records.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { timeToWall } from "../../world/walls/query.ts";
import { Self } from "../state.ts";
import { isFixed, locate, Other, Own } from "./encounter.ts";
import { isBehindWall, Neighbours } from "./neighbours.ts";

/** Seconds. A detour begins this long before the wish would run into one. */
const DETOUR_TIME: f64 = 1;
/** It passes at this many times the touching distance, so as not to scrape along. */
const CLEARANCE: f64 = 1.02;

/** The rows of the fixed agents in sight. */
class Posts {
  static rows: I32 = NO_I32;
  static count: i32 = 0;
}

/** The first free direction on one side of the wish, a unit vector. */
class Opening {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

// @inline
function standsFixed(row: i32): bool {
  const at = SEEKER_SIZE * row;
  return isFixed(row) && Seekers.records[at + VX] === 0 && Seekers.records[at + VY] === 0;
}

/** When the wish first runs into a fixed agent; `DETOUR_TIME` if not before then. */
// @inline
function timeToPost(): f64 {
  const agents = Seekers.records;
  let first = DETOUR_TIME;
  for (let k = 0; k < Neighbours.heededCount; k++) {
    if (!standsFixed(Neighbours.heeded[k])) continue;
    const at = SEEKER_SIZE * Neighbours.heeded[k];
    const x = Self.x - agents[at + X];
    const y = Self.y - agents[at + Y];
    if (x * Self.wishX + y * Self.wishY >= 0) continue;
    first = minOf(first, firstContact(x, y, Self.wishX, Self.wishY, Self.radius + agents[at + RADIUS], 0, first));
  }
  return first;
}

/** Whether walls or the bounds leave no room to pass the `Other` on the side that (x, y) points to. */
function isWalled(x: f64, y: f64): bool {
  const postX = Self.x + Other.towardsX * Other.distance;
  const postY = Self.y + Other.towardsY * Other.distance;
  const passX = postX + x * Other.touch;
  const passY = postY + y * Other.touch;
  const inset = minOf(minOf(passX - Bounds.minX, Bounds.maxX - passX), minOf(passY - Bounds.minY, Bounds.maxY - passY));
  return inset < Self.radius || timeToWall(postX, postY, x, y, Other.touch + Self.radius, 0, STOPS_AGENTS) < Infinity;
}

/** Turns the `Opening` from the wish past each post in its way: left for a `side` of 1. Returns what that side costs. */
function findOpening(side: f64): f64 {
  const headingX = Self.wishX / Own.wishSpeed;
  const headingY = Self.wishY / Own.wishSpeed;
  Opening.x = headingX;
  Opening.y = headingY;
  // A post that has been passed is swapped to the front, and the rest are gone through again.
  let passed = 0;
  for (let k = 0; k < Posts.count; k++) {
    const row = Posts.rows[k];
    locate(row);
    const x = Other.towardsX;
    const y = Other.towardsY;
    const sin = minOf(1, (CLEARANCE * Other.touch) / Other.distance);
    const cos = Math.sqrt(1 - sin * sin);
    if (x * Opening.x + y * Opening.y <= cos) continue;
    Opening.x = x * cos - side * y * sin;
    Opening.y = y * cos + side * x * sin;
    if (isWalled(-side * headingY, side * headingX) || isWalled(-side * Opening.y, side * Opening.x)) return Infinity;
    if (side * (headingX * Opening.y - headingY * Opening.x) < 0) return Infinity;
    Posts.rows[k] = Posts.rows[passed];
    Posts.rows[passed] = row;
    k = passed++;
  }
  // Favouring the way that it already moves keeps the agent from dithering between the sides.
  return -(Opening.x * (Self.wishX + 2 * Self.vx) + Opening.y * (Self.wishY + 2 * Self.vy));
}

/** Turns the wish towards the better side of the fixed agents in its way, the more fully the nearer they are. */
export function detour(): void {
  const time = timeToPost();
  if (time === DETOUR_TIME) return;
  const top = mark();
  Posts.rows = allocI32(Neighbours.noticedCount);
  Posts.count = 0;
  for (let k = 0; k < Neighbours.noticedCount; k++) {
    const row = Neighbours.noticed[k];
    if (standsFixed(row) && !isBehindWall(SEEKER_SIZE * row)) Posts.rows[Posts.count++] = row;
  }
  const left = findOpening(1);
  const leftX = Opening.x;
  const leftY = Opening.y;
  const right = findOpening(-1);
  release(top);
  if (minOf(left, right) === Infinity) return;
  // From afar it turns only a little, since its goal may lie short of them.
  const kept = maxOf(0, (HOLD * time) / DETOUR_TIME - HOLD_FROM);
  const x = (left < right ? leftX : Opening.x) * Own.wishSpeed + kept * Self.wishX;
  const y = (left < right ? leftY : Opening.y) * Own.wishSpeed + kept * Self.wishY;
  const scale = Own.wishSpeed / Math.sqrt(x * x + y * y);
  if (scale === Infinity) return;
  Self.wishX = x * scale;
  Self.wishY = y * scale;
}
const HOLD: f64 = 3;
const HOLD_FROM: f64 = 0.2;

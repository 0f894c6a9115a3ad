// The way round agents that stand fixed. Avoiding them one by one would lead into the notch between two, and stay there.

import { firstContact } from "../../geometry/contact.ts";
import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { depthInBounds } from "../../world/bounds.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, X, Y } from "../../world/records.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { timeToWall, wallCount } from "../../world/walls/query.ts";
import { Self, WISH_X, WISH_Y } from "../state.ts";
import { isFixed } from "./bodies.ts";
import { dropScreened, furthestOf, listScreens } from "./screens.ts";
import { Neighbours, Own } from "./state.ts";

/** Seconds. A detour begins this long before the wish would run into one. */
const DETOUR_TIME: f64 = 1;
/**
 * The agent's goal may lie short of them. So its turn gives up no more than this share of its progress, and less
 * as it slows, until it is within three times these seconds: one that eases into its goal never gets that near.
 */
const FAR_TURN: f64 = 0.3;
const UPON: f64 = 0.037;
/** It passes at this many times the touching distance, so as not to scrape along. */
const CLEARANCE: f64 = 1.02;

/** The first free direction on one side of the wish, a unit vector. */
class Opening {
  static x: f64 = NaN;
  static y: f64 = NaN;
}

/** When the wish first runs into one of the posts; `DETOUR_TIME` if not before then. */
function timeToPost(count: i32): f64 {
  const agents = Seekers.records;
  let first = DETOUR_TIME;
  for (let k = 0; k < count; k++) {
    const at = SEEKER_SIZE * Neighbours.spare[k];
    const x = Self.x - agents[at + X];
    const y = Self.y - agents[at + Y];
    if (x * Self.wishX + y * Self.wishY >= 0) continue;
    first = minOf(first, firstContact(x, y, Self.wishX, Self.wishY, Self.radius + agents[at + RADIUS], 0, first));
  }
  return first;
}

/** Lists the posts, the fixed agents in sight, in `Neighbours.spare`, and returns how many. */
function listPosts(): i32 {
  let count = 0;
  for (let k = 0; k < Neighbours.noticedCount; k++) {
    const row = Neighbours.noticed[k];
    const still =
      Seekers.records[SEEKER_SIZE * row + WISH_X] === 0 && Seekers.records[SEEKER_SIZE * row + WISH_Y] === 0;
    if (still && isFixed(row)) Neighbours.spare[count++] = row;
  }
  const walled = count > 0 && wallCount() > 0 && listScreens(Math.sqrt(furthestOf(Neighbours.spare, count)));
  return walled ? dropScreened(Neighbours.spare, count) : count;
}

/** Whether walls or the bounds leave no room to pass the post at `at` on the side that the unit (x, y) points to. */
function isWalled(at: i32, x: f64, y: f64): bool {
  const agents = Seekers.records;
  const touch = agents[at + RADIUS] + Self.radius;
  const passX = agents[at + X] + x * touch;
  const passY = agents[at + Y] + y * touch;
  if (depthInBounds(passX, passY) < Self.radius) return true;
  return timeToWall(agents[at + X], agents[at + Y], x, y, touch + Self.radius, 0, STOPS_AGENTS) < Infinity;
}

/** Turns the `Opening` from the wish past each post in its way: left for a `side` of 1. Returns what that side costs. */
function findOpening(count: i32, side: f64): f64 {
  const agents = Seekers.records;
  const posts = Neighbours.spare;
  const headingX = Self.wishX / Own.wishSpeed;
  const headingY = Self.wishY / Own.wishSpeed;
  Opening.x = headingX;
  Opening.y = headingY;
  // A post that has been passed is swapped to the front, and the rest are gone through again.
  let passed = 0;
  for (let k = 0; k < count; k++) {
    const row = posts[k];
    const at = SEEKER_SIZE * row;
    const x = agents[at + X] - Self.x;
    const y = agents[at + Y] - Self.y;
    const distance2 = x * x + y * y;
    const aside = minOf(CLEARANCE * (agents[at + RADIUS] + Self.radius), Math.sqrt(distance2));
    const along = Math.sqrt(maxOf(0, distance2 - aside * aside));
    if (x * Opening.x + y * Opening.y <= along + VANISHING) continue;
    Opening.x = (x * along - side * y * aside) / distance2;
    Opening.y = (y * along + side * x * aside) / distance2;
    if (side * (headingX * Opening.y - headingY * Opening.x) < 0) return Infinity;
    if (isWalled(at, -side * headingY, side * headingX) || isWalled(at, -side * Opening.y, side * Opening.x))
      return Infinity;
    posts[k] = posts[passed];
    posts[passed] = row;
    k = passed++;
  }
  // Favouring the way that it already moves keeps the agent from dithering between the sides.
  return -(Opening.x * (Self.wishX + 2 * Self.vx) + Opening.y * (Self.wishY + 2 * Self.vy));
}

/** Turns the wish towards the better side of the fixed agents in its way. False if it leaves it as it is. */
export function detour(): bool {
  const count = listPosts();
  const time = timeToPost(count);
  if (time === DETOUR_TIME) return false;
  const left = findOpening(count, 1);
  const leftCos = Opening.x * Self.wishX + Opening.y * Self.wishY;
  const right = findOpening(count, -1);
  if (minOf(left, right) === Infinity) return false;
  const needed = (left < right ? leftCos : Opening.x * Self.wishX + Opening.y * Self.wishY) / Own.wishSpeed;
  // One that is working its way along a row has left its wish behind, and goes on.
  const following = Self.vx * Self.wishX + Self.vy * Self.wishY < 0;
  const cos = following ? needed : maxOf(needed, minOf(1 - FAR_TURN * Own.zeal, time / UPON - 2));
  const sin = Math.sqrt(maxOf(0, 1 - cos * cos)) * (left < right ? 1.0 : -1.0);
  const wishX = Self.wishX;
  Self.wishX = wishX * cos - Self.wishY * sin;
  Self.wishY = Self.wishY * cos + wishX * sin;
  return true;
}

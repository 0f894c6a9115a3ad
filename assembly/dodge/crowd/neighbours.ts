// The agents that the agent in hand has to keep clear of.

import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, VY, X, Y } from "../../world/records.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { timeToWall, wallCount } from "../../world/walls/query.ts";
import { Self } from "../state.ts";
import { Bodies, CLOSE, fastestOf, noticeOf } from "./bodies.ts";
import { Candidates, loadCandidates } from "./candidates.ts";
import { reservePenalties } from "./compromise.ts";
import { reserveContacts } from "./solid.ts";
import { listWithinReach } from "./within-reach.ts";

/** An agent steers by only so many: those behind them must get past them first. Solidity has no such cap. */
export const MOST_HEEDED: i32 = 8;
const BERTH: f64 = 1.5;
const COURSE_TIME: f64 = 2;

/** Lists of agent rows. */
export class Neighbours {
  /** All that it notices, itself and any behind walls included. */
  static noticed: I32 = NO_I32;
  static noticedCount: i32 = 0;
  /** Those that it steers by, nearest first. */
  static heeded: I32 = NO_I32;
  static gaps: F64 = NO_F64;
  static heededCount: i32 = 0;
  /** All that it could touch within the step. */
  static touchable: I32 = NO_I32;
  static touchableCount: i32 = 0;
}

/** Prepares for a group whose neighbours are among the movers `list[from..to)`. */
export function loadNeighbours(list: I32, from: i32, to: i32): void {
  loadCandidates(list, from, to);
  Neighbours.noticed = Candidates.found;
  Neighbours.heeded = allocI32(MOST_HEEDED);
  Neighbours.gaps = allocF64(MOST_HEEDED);
  Neighbours.touchable = allocI32(to - from);
  reserveContacts(to - from);
  reservePenalties(MOST_HEEDED);
}

/** Whether a wall that stops agents lies between the agent and the one whose record is at `at`. */
// @inline
export function isBehindWall(at: i32): bool {
  if (wallCount() === 0) return false;
  const x = Seekers.records[at + X] - Self.x;
  const y = Seekers.records[at + Y] - Self.y;
  return timeToWall(Self.x, Self.y, x, y, 1, 0, STOPS_AGENTS) < Infinity;
}

// @inline
function nears(x: f64, y: f64, vx: f64, vy: f64, reach: f64): bool {
  const time = minOf(maxOf(0, (x * vx + y * vy) / (vx * vx + vy * vy)), COURSE_TIME);
  return (x - vx * time) * (x - vx * time) + (y - vy * time) * (y - vy * time) < reach * reach;
}

export function findNeighbours(): void {
  const agents = Seekers.records;
  const heeded = Neighbours.heeded;
  const gaps = Neighbours.gaps;
  Candidates.ownReach = Self.radius + noticeOf(SEEKER_SIZE * Self.row);
  Neighbours.noticedCount = listWithinReach();
  Neighbours.touchableCount = 0;
  let kept = 0;
  for (let k = 0; k < Neighbours.noticedCount; k++) {
    const row = Neighbours.noticed[k];
    const at = SEEKER_SIZE * row;
    const x = agents[at + X] - Self.x;
    const y = agents[at + Y] - Self.y;
    const touch = Self.radius + agents[at + RADIUS];
    if (row === Self.row || touch === 0) continue;
    const gap = Math.sqrt(x * x + y * y) - touch;
    const touchable = gap < (Self.speed + fastestOf(at)) * Bodies.step;
    if (!touchable) {
      if (kept === MOST_HEEDED && gap >= gaps[kept - 1]) continue;
      const vx = agents[at + VX];
      const vy = agents[at + VY];
      if (
        gap >= CLOSE * touch &&
        !nears(x, y, (Self.wishX + Self.vx) / 2 - vx, (Self.wishY + Self.vy) / 2 - vy, BERTH * touch)
      )
        continue;
    }
    if (isBehindWall(at)) continue;
    if (touchable) Neighbours.touchable[Neighbours.touchableCount++] = row;
    if (kept === MOST_HEEDED && gap >= gaps[kept - 1]) continue;
    if (kept < MOST_HEEDED) kept++;
    let place = kept - 1;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
      gaps[place] = gaps[place - 1];
      heeded[place] = heeded[place - 1];
    }
    gaps[place] = gap;
    heeded[place] = row;
  }
  Neighbours.heededCount = kept;
}

export function forgetNeighbours(): void {
  Neighbours.noticedCount = 0;
  Neighbours.heededCount = 0;
  Neighbours.touchableCount = 0;
}

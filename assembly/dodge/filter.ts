// Picks out, from a group's threats, those that matter to the agent in hand. A filter may keep a harmless threat but
// never drops a harmful one, and the search gives the same answer either way; so the twins need not agree.

import { lengthOf } from "../geometry/segment.ts";
import { BLUR, VANISHING } from "../geometry/tolerances.ts";
import { allocF64, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { Movers } from "../world/hazards/movers.ts";
import { Extent } from "../world/pairs/extent.ts";
import { FROM, MOVER_SIZE, RADIUS, TO, VX, VY, X, Y } from "../world/records.ts";
import { Rules } from "./rules.ts";
import { Self } from "./state.ts";

/** Agents to a group. Larger groups cost less to form and more to filter. */
export const GROUP_SIZE: i32 = 6;

class Suspects {
  static count: i32 = 0;
  /** Its threats' movers are `list[from..)`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
  static slacks: F64 = NO_F64;
}

/** Makes the movers `list[from..to)` the threats of the group that the `Extent` describes. */
export function loadGroup(list: I32, from: i32, to: i32): void {
  const movers = Movers.records;
  const slacks = allocF64(to - from);
  const { minX, minY } = Extent;
  const horizon = Rules.horizon;
  const size = Extent.maxX - minX + (Extent.maxY - minY) + Extent.radius + Extent.speed * horizon;
  for (let k = from; k < to; k++) {
    const at = MOVER_SIZE * list[k];
    const offset = Math.abs(movers[at + X] - minX) + Math.abs(movers[at + Y] - minY);
    const travel = (Math.abs(movers[at + VX]) + Math.abs(movers[at + VY])) * horizon;
    const scale = offset + travel + movers[at + RADIUS] + size;
    slacks[k - from] = BLUR * scale * scale;
  }
  Suspects.slacks = slacks;
  Suspects.count = to - from;
  Suspects.list = list;
  Suspects.from = from;
}

/** By arithmetic where that is accurate enough, since comparisons here would mostly be mispredicted. */
function clampTime(time: f64, from: f64, to: f64): f64 {
  if (Math.abs(time) < 1000 * to) return (from + to + Math.abs(time - from) - Math.abs(time - to)) / 2;
  return time > to ? to : from;
}

/** True only if holding the wish for the whole horizon is safe, margin and all. */
export function surelyClear(): bool {
  const movers = Movers.records;
  const { list, from, count, slacks } = Suspects;
  const { x: selfX, y: selfY } = Self;
  const { wishX: runX, wishY: runY } = Self;
  const radius = Self.radius + Self.margin;
  for (let k = 0; k < count; k++) {
    const at = MOVER_SIZE * list[from + k];
    const x = movers[at + X] - selfX;
    const y = movers[at + Y] - selfY;
    const vx = movers[at + VX] - runX;
    const vy = movers[at + VY] - runY;
    const reach = movers[at + RADIUS] + radius;
    const allowed = reach * reach + slacks[k];
    const miss = x * vy - y * vx;
    const speed2 = vx * vx + vy * vy;
    if (miss * miss > allowed * speed2 + VANISHING * VANISHING) continue;
    const time = clampTime(-(x * vx + y * vy) / speed2, movers[at + FROM], movers[at + TO]);
    const nearX = x + vx * time;
    const nearY = y + vy * time;
    if (nearX * nearX + nearY * nearY <= allowed) return false;
  }
  return true;
}

/**
 * Lists the movers that may touch the agent on its wish, wherever it stops. A threat's line meets the run's
 * at the time `crossing / sweep`, and the agent gets there at `arrival / sweep`. That place must lie ahead of the agent,
 * within the threat's life, and be reached before the threat has gone by: each give or take the touching distance.
 */
export function listInWayOfWish(into: I32): i32 {
  const movers = Movers.records;
  const { list, from, count, slacks } = Suspects;
  const { x: selfX, y: selfY, wishX: runX, wishY: runY } = Self;
  const pace = lengthOf(runX, runY);
  const radius = Self.radius + Self.margin;
  const perTime = 1 / Rules.horizon;
  let found = 0;
  for (let k = 0; k < count; k++) {
    const mover = list[from + k];
    const at = MOVER_SIZE * mover;
    const x = movers[at + X] - selfX;
    const y = movers[at + Y] - selfY;
    const vx = movers[at + VX];
    const vy = movers[at + VY];
    const touch = movers[at + RADIUS] + radius;
    const sweep = vx * runY - vy * runX;
    const sign = 1 - 2 * Number(sweep < 0);
    const crossing = sign * (runX * y - runY * x);
    const arrival = sign * (vx * y - vy * x);
    const width = touch * (Math.abs(vx) + Math.abs(vy)) + slacks[k] * perTime;
    const give = touch * pace + slacks[k] * perTime;
    const behind = Number(arrival + width < 0);
    const spent = Number(crossing - give > sign * sweep * movers[at + TO]);
    const gone = Number(arrival - width > crossing + give);
    into[found] = mover;
    found += 1 - (behind | spent | gone);
  }
  return found;
}

/**
 * The same for its present velocity, with those that may touch the wish if that is held for the whole horizon. One at a
 * time, those two tests cost more than they save.
 */
export function listInWayOfDash(into: I32): i32 {
  return listReachable(into);
}

/** Lists the movers that come within the agent's growing reach. Returns how many. */
export function listReachable(into: I32): i32 {
  const movers = Movers.records;
  const { list, from, count, slacks } = Suspects;
  const { x: selfX, y: selfY, speed } = Self;
  const radius = Self.radius + Self.margin;
  let found = 0;
  for (let k = 0; k < count; k++) {
    const mover = list[from + k];
    const at = MOVER_SIZE * mover;
    const x = movers[at + X] - selfX;
    const y = movers[at + Y] - selfY;
    const vx = movers[at + VX];
    const vy = movers[at + VY];
    const touch = movers[at + RADIUS] + radius;
    // A threat that is slower than the agent is most within reach at its end.
    const faster = vx * vx + vy * vy - speed * speed;
    const to = movers[at + TO];
    const time = faster > 0 ? clampTime((touch * speed - x * vx - y * vy) / faster, movers[at + FROM], to) : to;
    const nearX = x + vx * time;
    const nearY = y + vy * time;
    const reach = touch + speed * time;
    into[found] = mover;
    found += Number(nearX * nearX + nearY * nearY <= reach * reach + slacks[k]);
  }
  return found;
}

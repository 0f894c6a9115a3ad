// Picks out, from a group's threats, those that matter to the agent in hand. A filter may keep a harmless threat but
// never drops a harmful one, and the search gives the same answer either way; so the twins need not agree.
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { Extent, FROM, MOVER_SIZE, RADIUS, Records, TO, VX, VY, X, Y } from "./records.ts";
import { Rules, Self, Trial } from "./state.ts";

/** Agents to a group. Larger groups cost less to form and more to filter. */
export const GROUP_SIZE: i32 = 8;

/** Bounds the rounding of a squared distance, as a share of the squares of the lengths in it. */
const TOLERANCE: f64 = 1e-13;
/** Takes the place of the team in the group's copy of a mover. */
const SLACK: i32 = 5;

class Group {
  static threats: F64 = NO_F64;
  static count: i32 = 0;
  /** Their movers are `list[from..)`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
}

/** Makes the movers `list[from..to)` the threats of the group that the `Extent` describes. */
export function loadGroup(list: I32, from: i32, to: i32): void {
  const movers = Records.movers;
  const threats = allocF64(MOVER_SIZE * (to - from));
  const size = Extent.maxX - Extent.minX + (Extent.maxY - Extent.minY) + Extent.radius + Extent.speed * Rules.horizon;
  for (let k = from; k < to; k++) {
    const source = MOVER_SIZE * list[k];
    const at = MOVER_SIZE * (k - from);
    for (let field = 0; field < MOVER_SIZE; field++) threats[at + field] = movers[source + field];
    const offset = Math.abs(threats[at + X] - Extent.minX) + Math.abs(threats[at + Y] - Extent.minY);
    const travel = (Math.abs(threats[at + VX]) + Math.abs(threats[at + VY])) * Rules.horizon;
    const scale = offset + travel + threats[at + RADIUS] + size;
    threats[at + SLACK] = TOLERANCE * scale * scale;
  }
  Group.threats = threats;
  Group.count = to - from;
  Group.list = list;
  Group.from = from;
}

/** True only if holding the trial's velocity for the whole horizon is safe, margin and all. */
export function surelyClear(): bool {
  const threats = Group.threats;
  const selfX = Self.x;
  const selfY = Self.y;
  const radius = Self.radius + Self.margin;
  const runX = Trial.vx;
  const runY = Trial.vy;
  for (let at = 0, end = MOVER_SIZE * Group.count; at < end; at += MOVER_SIZE) {
    const x = threats[at + X] - selfX;
    const y = threats[at + Y] - selfY;
    const vx = threats[at + VX] - runX;
    const vy = threats[at + VY] - runY;
    const reach = threats[at + RADIUS] + radius;
    const allowed = reach * reach + threats[at + SLACK];
    const miss = x * vy - y * vx;
    const speed2 = vx * vx + vy * vy;
    if (miss * miss > allowed * speed2) continue;
    const time = minOf(maxOf(threats[at + FROM], -(x * vx + y * vy) / speed2), threats[at + TO]);
    const nearX = x + vx * time;
    const nearY = y + vy * time;
    if (nearX * nearX + nearY * nearY <= allowed) return false;
  }
  return true;
}

/** Lists the movers that come within the agent's growing reach. Returns how many. */
export function listReachable(into: I32): i32 {
  const threats = Group.threats;
  const selfX = Self.x;
  const selfY = Self.y;
  const radius = Self.radius + Self.margin;
  const speed = Self.speed;
  let count = 0;
  for (let k = 0; k < Group.count; k++) {
    const at = MOVER_SIZE * k;
    const x = threats[at + X] - selfX;
    const y = threats[at + Y] - selfY;
    const vx = threats[at + VX];
    const vy = threats[at + VY];
    const touch = threats[at + RADIUS] + radius;
    // A threat that is slower than the agent is most within reach at its end.
    const faster = vx * vx + vy * vy - speed * speed;
    const to = threats[at + TO];
    const time = faster > 0 ? minOf(maxOf(threats[at + FROM], (touch * speed - x * vx - y * vy) / faster), to) : to;
    const nearX = x + vx * time;
    const nearY = y + vy * time;
    const reach = touch + speed * time;
    if (nearX * nearX + nearY * nearY <= reach * reach + threats[at + SLACK])
      into[count++] = Group.list[Group.from + k];
  }
  return count;
}

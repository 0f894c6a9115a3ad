// Bounds and walls, as the agent in hand meets them.
import { maxOf } from "../primitives/math.ts";
import { MOST_PLANES, Planes, pushPlane } from "./half-planes.ts";
import { Rules, Self, Trial } from "./state.ts";

/** A velocity within this angle of an obstacle's face runs along it. */
const GRAZING: f64 = 1e-12;

/** What ended the last run measured. */
export class Blocker {
  /** Points from its nearest place to the agent. */
  static normalX: f64 = 0;
  static normalY: f64 = 0;
  static gap: f64 = 0;
  /** Whether the agent lies across anything, this or not. */
  static overlapped: bool = false;
}

/** Gaps and overlaps below this are rounding. */
// @inline
function tolerance(): f64 {
  return 1e-11 * (Self.radius + Self.speed * Rules.longest) + 1e-15 * (Math.abs(Self.x) + Math.abs(Self.y));
}

// @inline
function meetFace(normalX: f64, normalY: f64, gap: f64): void {
  if (gap < -tolerance()) Blocker.overlapped = true;
  const closing = -(normalX * Trial.vx + normalY * Trial.vy);
  const room = maxOf(0, gap);
  if (room >= closing * Trial.limit || closing <= GRAZING * Self.speed) return;
  Trial.limit = room / closing;
  Blocker.normalX = normalX;
  Blocker.normalY = normalY;
  Blocker.gap = room;
}

/** Sets `Trial.limit` to how long its velocity can be held without going into an obstacle, or further into one. */
export function measureRun(): void {
  Trial.limit = Rules.longest;
  Blocker.overlapped = false;
  const reach = Self.radius + Self.speed * Rules.longest;
  if (Self.x - Rules.minX < reach) meetFace(1, 0, Self.x - Rules.minX - Self.radius);
  if (Rules.maxX - Self.x < reach) meetFace(-1, 0, Rules.maxX - Self.x - Self.radius);
  if (Self.y - Rules.minY < reach) meetFace(0, 1, Self.y - Rules.minY - Self.radius);
  if (Rules.maxY - Self.y < reach) meetFace(0, -1, Rules.maxY - Self.y - Self.radius);
}

/** Adds a plane for each obstacle nearer than `range`: its normal, with the gap to it in place of a bound. */
export function pushFaces(range: f64): void {
  pushFace(1, 0, Self.x - Rules.minX - Self.radius, range);
  pushFace(-1, 0, Rules.maxX - Self.x - Self.radius, range);
  pushFace(0, 1, Self.y - Rules.minY - Self.radius, range);
  pushFace(0, -1, Rules.maxY - Self.y - Self.radius, range);
}

function pushFace(normalX: f64, normalY: f64, gap: f64, range: f64): void {
  if (gap <= range + tolerance() && Planes.count < MOST_PLANES) pushPlane(normalX, normalY, gap);
}

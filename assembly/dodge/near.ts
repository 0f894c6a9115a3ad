// The threats that can reach the agent in hand, placed relative to it. They are stored two to a block, field by
// field, so that WASM loads a field of both at once; an odd count is padded with a repeat of the last.
import { KEPT_CLEARANCE } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { Self } from "./state.ts";

export const NEAR_X: i32 = 0;
export const NEAR_Y: i32 = 2;
export const NEAR_VX: i32 = 4;
export const NEAR_VY: i32 = 6;
export const NEAR_FROM: i32 = 8;
export const NEAR_TO: i32 = 10;
/** The distance between centres at which it touches the agent, and the same with the margin. */
export const TOUCH: i32 = 12;
export const ROOM: i32 = 14;
/** 1 over its speed. */
export const PER_SPEED: i32 = 16;
/** The stopping times that it forbids on the trial's heading. */
export const SHADOW_FROM: i32 = 18;
export const SHADOW_TO: i32 = 20;
export const PAIR_SIZE: i32 = 22;

/** Register. */
export class Near {
  static pairs: F64 = NO_F64;
  static count: i32 = 0;
  /** Their movers. */
  static movers: I32 = NO_I32;
  /** Only the first `imminent` of them can touch the agent by the time `soon`. */
  static imminent: i32 = 0;
  static soon: f64 = NaN;
  /** Which distance the tests go by: `ROOM` or `TOUCH`. */
  static reach: i32 = 0;
  /** The greatest `PER_SPEED` times `ROOM`: how long the slowest of them takes to move by its own reach. */
  static dwell: f64 = NaN;
}

export function reserveNear(count: i32): void {
  Near.pairs = allocF64(PAIR_SIZE * ((count >> 1) + 1));
  Near.movers = allocI32(count + 1);
}

/** Where the fields of near threat `k` count from. */
// @inline
export function nearAt(k: i32): i32 {
  return PAIR_SIZE * (k >> 1) + (k & 1);
}

/** Narrows the room of the threats that the agent is already too close to. True if one of them touches it. */
export function yieldMargins(): bool {
  const near = Near.pairs;
  let touching = false;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    if (near[at + NEAR_FROM] > 0) continue;
    const distance2 = near[at + NEAR_X] * near[at + NEAR_X] + near[at + NEAR_Y] * near[at + NEAR_Y];
    const touch = near[at + TOUCH];
    if (distance2 <= touch * touch) touching = true;
    near[at + ROOM] = minOf(near[at + ROOM], touch + KEPT_CLEARANCE * maxOf(0, Math.sqrt(distance2) - touch));
    if ((k & 1) === 0 && k === Near.count - 1) near[at + 1 + ROOM] = near[at + ROOM];
  }
  return touching;
}

/** Moves to the front of `Near.movers` those that might touch the agent by `Near.soon`. Gather them again after. */
export function putImminentFirst(): void {
  const near = Near.pairs;
  Near.imminent = 0;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const reach = near[at + TOUCH] + (Self.speed + 1 / near[at + PER_SPEED]) * Near.soon;
    if (near[at + NEAR_X] * near[at + NEAR_X] + near[at + NEAR_Y] * near[at + NEAR_Y] > 1.001 * reach * reach) continue;
    const mover = Near.movers[k];
    Near.movers[k] = Near.movers[Near.imminent];
    Near.movers[Near.imminent] = mover;
    Near.imminent++;
  }
}

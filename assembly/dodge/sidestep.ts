// Points the fan: along the agent's course, and away from the threat that spoils its wish.

import { minOf } from "../primitives/math.ts";
import { anchorFan, Fan, leadWith } from "./fan.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, ROOM } from "./near.ts";
import { Self } from "./state.ts";

/** An agent whose wish and velocity average less than this share of its top speed has no course of its own. */
const AIMLESS: f64 = 0.1;

/** The way out of the culprit's line: square to it, on the side that the agent is on. */
class Sidestep {
  static x: f64 = NaN;
  static y: f64 = NaN;
  /** 1 if that is to the left of the culprit's motion, else -1. */
  static side: f64 = NaN;
  /** Where the culprit is in `Near.pairs`. */
  static culprit: i32 = 0;
}

/** The culprit is the threat that is deepest in the agent's room when the wish is spoiled. */
function findSidestep(): void {
  const near = Near.pairs;
  const time = Self.wishSpoiled;
  const run = minOf(time, Self.wishLimit);
  let culprit = 0;
  let offsetX: f64 = 0;
  let offsetY: f64 = 0;
  let least: f64 = Infinity;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = Self.wishX * run - near[at + NEAR_X] - near[at + NEAR_VX] * time;
    const y = Self.wishY * run - near[at + NEAR_Y] - near[at + NEAR_VY] * time;
    const excess = x * x + y * y - near[at + ROOM] * near[at + ROOM];
    if (excess < least && time >= near[at + NEAR_FROM] && time <= near[at + NEAR_TO]) {
      least = excess;
      culprit = at;
      offsetX = x;
      offsetY = y;
    }
  }
  const running = time <= Self.wishLimit;
  const passX = near[culprit + NEAR_VX] - (running ? Self.wishX : 0);
  const passY = near[culprit + NEAR_VY] - (running ? Self.wishY : 0);
  const still = passX === 0 && passY === 0;
  Sidestep.culprit = culprit;
  Sidestep.side = passX * offsetY - passY * offsetX < 0 ? -1 : 1;
  Sidestep.x = still ? offsetX : -Sidestep.side * passY;
  Sidestep.y = still ? offsetY : Sidestep.side * passX;
}

/** Anchors the fan midway between the wish and the present velocity. False if the agent is going nowhere. */
export function anchorOnCourse(): bool {
  const x = (Self.wishX + Self.vx) / 2;
  const y = (Self.wishY + Self.vy) / 2;
  if (x * x + y * y < AIMLESS * AIMLESS * Self.speed * Self.speed) return false;
  anchorFan(x, y);
  return true;
}

/** Puts the side of the sidestep first. The anchor's own heading does not need this. */
export function chooseHand(): void {
  findSidestep();
  leadWith(Fan.anchorX * Sidestep.y - Fan.anchorY * Sidestep.x < 0 ? -1 : 1);
}

/** Anchors the fan on the sidestep. Backing off along with the culprit comes first, since it buys time. */
export function anchorAside(): void {
  findSidestep();
  anchorFan(Sidestep.x, Sidestep.y);
  leadWith(-Sidestep.side);
}

/** Where the threat that spoils the wish is in `Near.pairs`. */
export function findCulprit(): i32 {
  findSidestep();
  return Sidestep.culprit;
}

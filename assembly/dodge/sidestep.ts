// Points the fan, by way of the threat that spoils the wish.
import { minOf } from "../primitives/math.ts";
import { anchorFan, Fan } from "./fan.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, ROOM } from "./near.ts";
import { testPlan } from "./plan.ts";
import { Self, Trial } from "./state.ts";

/** An agent whose wish and velocity average less than this share of its top speed has no direction of its own. */
const AIMLESS: f64 = 0.1;

/** The near threat that is deepest in the agent's room at `Trial.contact`; -1 if none is live then. */
function findCulprit(): i32 {
  const near = Near.pairs;
  const time = Trial.contact;
  const run = minOf(time, Trial.stop);
  let culprit = -1;
  let least: f64 = Infinity;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = near[at + NEAR_X] + near[at + NEAR_VX] * time - Trial.vx * run;
    const y = near[at + NEAR_Y] + near[at + NEAR_VY] * time - Trial.vy * run;
    const excess = x * x + y * y - near[at + ROOM] * near[at + ROOM];
    if (excess < least && time >= near[at + NEAR_FROM] && time <= near[at + NEAR_TO]) {
      least = excess;
      culprit = at;
    }
  }
  return culprit;
}

/** Anchors the fan midway between wish and present velocity, with the side away from the culprit's line first. */
export function aimFan(): void {
  const midX = (Self.wishX + Self.vx) / 2;
  const midY = (Self.wishY + Self.vy) / 2;
  Trial.vx = Self.wishX;
  Trial.vy = Self.wishY;
  Trial.stop = Self.wishLimit;
  testPlan();
  const at = findCulprit();
  anchorFan(midX, midY);
  Fan.hand = 1;
  if (at < 0) return;

  const near = Near.pairs;
  const run = minOf(Trial.contact, Trial.stop);
  const offsetX = Trial.vx * run - near[at + NEAR_X] - near[at + NEAR_VX] * Trial.contact;
  const offsetY = Trial.vy * run - near[at + NEAR_Y] - near[at + NEAR_VY] * Trial.contact;
  const running = Trial.contact < Trial.stop;
  const passX = near[at + NEAR_VX] - (running ? Trial.vx : 0);
  const passY = near[at + NEAR_VY] - (running ? Trial.vy : 0);
  const side: f64 = passX * offsetY - passY * offsetX < 0 ? -1 : 1;
  const still = passX === 0 && passY === 0;
  const awayX = still ? offsetX : -side * passY;
  const awayY = still ? offsetY : side * passX;
  if (midX * midX + midY * midY < AIMLESS * AIMLESS * Self.speed * Self.speed) {
    // Square to the culprit's line, and then backing off with it, which buys time.
    anchorFan(awayX, awayY);
    Fan.hand = -side;
  } else if (midX * awayY - midY * awayX < 0) {
    Fan.hand = -1;
  }
}

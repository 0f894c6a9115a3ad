import {
  listInWayOfDash,
  listInWayOfWish,
  listReachable,
  loadGroup,
  surelyClear,
} from "../../assembly/dodge/filter.ts";
import {
  castShadows,
  gatherNear,
  stepOutOfShadow,
  surelyStands,
  testRun,
  testStand,
} from "../../assembly/dodge/heading.ts";
import { Near, nearAt, ROOM, reserveNear, SHADOW_FROM, SHADOW_TO, TOUCH } from "../../assembly/dodge/near.ts";
import { Rules } from "../../assembly/dodge/rules.ts";
import { Self, Trial } from "../../assembly/dodge/state.ts";
import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import { Movers } from "../../assembly/world/hazards/movers.ts";
import { Extent, extendRound } from "../../assembly/world/pairs/extent.ts";

export { packRecords } from "../../assembly/dodge/pack-agents.ts";
export { faultyField } from "../../assembly/primitives/table.ts";
export { listInWayOfDash, listInWayOfWish, listReachable, surelyClear, surelyStands };

export function placeAgent(x: f64, y: f64, radius: f64, margin: f64, speed: f64): void {
  Self.x = x;
  Self.y = y;
  Self.radius = radius;
  Self.margin = margin;
  Self.speed = speed;
}

export function tryPlan(vx: f64, vy: f64, stop: f64, horizon: f64): void {
  Trial.vx = Self.wishX = vx;
  Trial.vy = Self.wishY = vy;
  Trial.stop = stop;
  Trial.horizon = horizon;
  Rules.horizon = horizon;
}

export function dash(vx: f64, vy: f64): void {
  Self.vx = vx;
  Self.vy = vy;
}

/** The agent's group reaches `spread` to the left of it, and above. */
export function formGroup(movers: F64, list: I32, from: i32, to: i32, spread: f64): void {
  Movers.records = movers;
  extendRound(Self.x, Self.y, Self.radius + Self.margin, Self.speed);
  Extent.minX -= spread;
  Extent.minY -= spread;
  loadGroup(list, from, to);
}

export function gather(movers: F64, count: i32, withMargin: bool): bool {
  Movers.records = movers;
  reserveNear(count);
  for (let k = 0; k < count; k++) Near.movers[k] = k;
  Near.count = count;
  Near.reach = withMargin ? ROOM : TOUCH;
  return gatherNear();
}

export function dwell(): f64 {
  return Near.dwell;
}

export function runContact(): f64 {
  testRun();
  return Trial.contact;
}

export function standContact(): f64 {
  testStand();
  return Trial.contact;
}

/** Writes each shadow's ends, and then the stop and the start of its gap after one step out of them. */
export function leaveShadows(out: F64): bool {
  castShadows();
  const clear = stepOutOfShadow();
  for (let k = 0; k < Near.count; k++) {
    out[2 * k] = Near.pairs[nearAt(k) + SHADOW_FROM];
    out[2 * k + 1] = Near.pairs[nearAt(k) + SHADOW_TO];
  }
  out[2 * Near.count] = Trial.stop;
  out[2 * Near.count + 1] = Trial.gapStart;
  return clear;
}

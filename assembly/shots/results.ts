// Shots are kept in order of turn, and go to their rows' columns last: that takes a miss of the cache for each shot, where
// writing them straight there would take one for each column.

import type { Batch } from "../primitives/batch.ts";
import { toFloat } from "../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Orders } from "./orders.ts";
import { BestShot } from "./shot.ts";
import {
  SHOT_DELAY,
  SHOT_HIT_CHANCE,
  SHOT_SIZE,
  SHOT_TARGET,
  SHOT_TIME,
  SHOT_VX,
  SHOT_VY,
  SHOT_X,
  SHOT_Y,
  TARGET_VX,
  TARGET_VY,
  TARGET_X,
  TARGET_Y,
} from "./slots.ts";
import { rowOf, Targets } from "./targets.ts";

class Volley {
  static shots: F64 = NO_F64;
}

export function reserveShots(count: i32): void {
  Volley.shots = allocF64(SHOT_SIZE * count);
}

/** Keeps the `BestShot` as that of a turn. */
// @inline
export function keepShot(turn: i32): void {
  const targets = Targets.records;
  const shots = Volley.shots;
  const at = BestShot.target;
  const to = SHOT_SIZE * turn;
  shots[to + SHOT_TARGET] = toFloat(at < 0 ? -1 : rowOf(at));
  shots[to + SHOT_VX] = BestShot.vx;
  shots[to + SHOT_VY] = BestShot.vy;
  shots[to + SHOT_X] = at < 0 ? 0 : targets[at + TARGET_X] + targets[at + TARGET_VX] * BestShot.time;
  shots[to + SHOT_Y] = at < 0 ? 0 : targets[at + TARGET_Y] + targets[at + TARGET_VY] * BestShot.time;
  shots[to + SHOT_TIME] = BestShot.time;
  shots[to + SHOT_HIT_CHANCE] = BestShot.chance;
  shots[to + SHOT_DELAY] = BestShot.delay;
}

/** The row that a turn's shot is at, or -1. */
// @inline
export function chosenRow(turn: i32): i32 {
  return nearestInt(Volley.shots[SHOT_SIZE * turn + SHOT_TARGET]);
}

// @inline
export function chosenChance(turn: i32): f64 {
  return Volley.shots[SHOT_SIZE * turn + SHOT_HIT_CHANCE];
}

export function writeShots(batch: Batch, turns: I32, count: i32): void {
  const shots = Volley.shots;
  const target = batch.i32(SHOT_TARGET);
  const vx = batch.f64(SHOT_VX);
  const vy = batch.f64(SHOT_VY);
  const x = batch.f64(SHOT_X);
  const y = batch.f64(SHOT_Y);
  const time = batch.f64(SHOT_TIME);
  const chance = batch.f64(SHOT_HIT_CHANCE);
  for (let row = 0; row < count; row++) {
    const at = SHOT_SIZE * turns[row];
    target[row] = chosenRow(turns[row]);
    vx[row] = shots[at + SHOT_VX];
    vy[row] = shots[at + SHOT_VY];
    x[row] = shots[at + SHOT_X];
    y[row] = shots[at + SHOT_Y];
    time[row] = shots[at + SHOT_TIME];
    chance[row] = shots[at + SHOT_HIT_CHANCE];
    if (Orders.facing) batch.f64(SHOT_DELAY)[row] = shots[at + SHOT_DELAY];
  }
}

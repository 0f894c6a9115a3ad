// The velocity that best trades a goal against some half-planes. As limits they would leave a dense crowd no velocity
// but 0, so they are penalties: it minimises |v - goal|² + Σ weight * (how far v lies outside)².

import { lowestBit } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { Trial } from "../state.ts";

const PENALTY_SIZE: i32 = 4;
const ROUNDS: i32 = 3;

/** Each is a unit normal, a bound and a weight, and asks that normal · velocity >= bound. */
class Penalties {
  static values: F64 = NO_F64;
  static count: i32 = 0;
}

/** For at most 31. */
export function reservePenalties(most: i32): void {
  Penalties.values = allocF64(PENALTY_SIZE * most);
}

// @inline
export function clearPenalties(): void {
  Penalties.count = 0;
}

// @inline
export function addPenalty(normalX: f64, normalY: f64, bound: f64, weight: f64): void {
  const at = PENALTY_SIZE * Penalties.count++;
  Penalties.values[at] = normalX;
  Penalties.values[at + 1] = normalY;
  Penalties.values[at + 2] = bound;
  Penalties.values[at + 3] = weight;
}

/** A bit for each penalty that the trial incurs. */
// @inline
function incurred(): i32 {
  const values = Penalties.values;
  let bits = 0;
  for (let k = 0; k < Penalties.count; k++) {
    const at = PENALTY_SIZE * k;
    bits |= (values[at] * Trial.vx + values[at + 1] * Trial.vy < values[at + 2] ? 1 : 0) << k;
  }
  return bits;
}

/** Takes the trial as the goal, and moves it nearly to the best velocity: least squares over the penalties incurred. */
export function compromise(): void {
  const values = Penalties.values;
  const goalX = Trial.vx;
  const goalY = Trial.vy;
  let active = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    // The last round drops none, so that the result cannot swing back across a plane that it has just met.
    const next = round < ROUNDS ? incurred() : incurred() | active;
    if (next === active) return;
    active = next;
    let xx: f64 = 1;
    let xy: f64 = 0;
    let yy: f64 = 1;
    let x = goalX;
    let y = goalY;
    for (let rest = active; rest !== 0; rest &= rest - 1) {
      const at = PENALTY_SIZE * lowestBit(rest);
      const weightX = values[at + 3] * values[at];
      const weightY = values[at + 3] * values[at + 1];
      xx += weightX * values[at];
      xy += weightX * values[at + 1];
      yy += weightY * values[at + 1];
      x += weightX * values[at + 2];
      y += weightY * values[at + 2];
    }
    const perDeterminant = 1 / (xx * yy - xy * xy);
    Trial.vx = (yy * x - xy * y) * perDeterminant;
    Trial.vy = (xx * y - xy * x) * perDeterminant;
  }
}

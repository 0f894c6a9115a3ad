// The velocity that best trades a goal against the encounters' half-planes. As limits they would leave a dense crowd no
// velocity but 0, so they are penalties: it minimises |v - goal|² + Σ weight * (how far v lies outside)².

import { countIf, minOf, toFloat } from "../../primitives/math.ts";
import { Trial } from "../state.ts";
import { BOUND, Encounters, encounterAt, NORMAL_X, NORMAL_Y, WEIGHT } from "./state.ts";

const ROUNDS: i32 = 3;

/** Takes the trial as the goal, and moves it nearly to the best velocity: least squares over the penalties incurred. */
// @inline
export function compromise(): void {
  const pairs = Encounters.pairs;
  const goalX = Trial.vx;
  const goalY = Trial.vy;
  let lastX = goalX;
  let lastY = goalY;
  for (let round = 1; round <= ROUNDS; round++) {
    const vx = Trial.vx;
    const vy = Trial.vy;
    // The last round keeps the penalties of the one before, so as not to swing back across a plane that it has just met.
    const alsoX = round < ROUNDS ? vx : lastX;
    const alsoY = round < ROUNDS ? vy : lastY;
    let xx: f64 = 1;
    let xy: f64 = 0;
    let yy: f64 = 1;
    let x = goalX;
    let y = goalY;
    for (let k = 0; k < Encounters.count; k++) {
      const at = encounterAt(k);
      const normalX = pairs[at + NORMAL_X];
      const normalY = pairs[at + NORMAL_Y];
      const bound = pairs[at + BOUND];
      const incurred = countIf(minOf(normalX * vx + normalY * vy, normalX * alsoX + normalY * alsoY) < bound);
      const weight = toFloat(incurred) * pairs[at + WEIGHT];
      xx += weight * normalX * normalX;
      xy += weight * normalX * normalY;
      yy += weight * normalY * normalY;
      x += weight * normalX * bound;
      y += weight * normalY * bound;
    }
    if (round === 1 && xx + yy === 2) return;
    const perDeterminant = 1 / (xx * yy - xy * xy);
    Trial.vx = (yy * x - xy * y) * perDeterminant;
    Trial.vy = (xx * y - xy * x) * perDeterminant;
    if (Trial.vx === vx && Trial.vy === vy) return;
    lastX = vx;
    lastY = vy;
  }
}

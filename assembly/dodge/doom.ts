import { maxOf, minOf } from "../primitives/math.ts";
import { NEAR_FROM, NEAR_TO, NEAR_VX, NEAR_VY, NEAR_X, NEAR_Y, Near, nearAt, TOUCH } from "./near.ts";
import { Self } from "./state.ts";

/** The time is sought for a slightly smaller threat, so that rounding cannot fail the check of it. */
const WELL_INSIDE: f64 = 0.9999;

export class Doom {
  /** No plan lasts longer than this; Infinity if that cannot be shown. */
  static time: f64 = NaN;
}

/** Finds when one threat first covers all that the agent can have reached: |offset + velocity t| <= touch - speed t. */
export function findDoom(): bool {
  const near = Near.pairs;
  const speed = Self.speed;
  Doom.time = Infinity;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = near[at + NEAR_X];
    const y = near[at + NEAR_Y];
    const vx = near[at + NEAR_VX];
    const vy = near[at + NEAR_VY];
    const touch = WELL_INSIDE * near[at + TOUCH];
    const excess = x * x + y * y - touch * touch;
    const closing = -(x * vx + y * vy) - touch * speed;
    // NaN where it never does, which `maxOf` passes over.
    const covers = excess / (closing + Math.sqrt(closing * closing - (vx * vx + vy * vy - speed * speed) * excess));
    const time = maxOf(near[at + NEAR_FROM], covers);
    const spare = near[at + TOUCH] - speed * time;
    const thenX = x + vx * time;
    const thenY = y + vy * time;
    const covered = spare > 0 && thenX * thenX + thenY * thenY < spare * spare;
    if (covered && time <= near[at + NEAR_TO]) Doom.time = minOf(Doom.time, time);
  }
  return Doom.time < Infinity;
}

// Loops of the screen. A key is the bin of a shot's bearing, with the depth of its flight in the low byte. Keys only
// save work, and their margins cover the rounding of either twin, so the twins need not agree on them.

import { minInt, toInt } from "../primitives/math.ts";
import type { I32, U8 } from "../primitives/memory.ts";
import { Muzzle } from "./muzzle.ts";
import { BINS, BLOCK } from "./screen.ts";
import { TARGET_RADIUS, TARGET_VX, TARGET_VY, TARGET_X, TARGET_Y } from "./slots.ts";
import { Targets } from "./targets.ts";

/**
 * Writes keys for shots that are led at discs, with lengths in `unit`s. An enemy's is for when a shot at its centre first
 * touches it. An ally has two, `BLOCK` apart, for shots just inside the right and left ends of its diameter.
 * Keys are 0 for a disc that is on the muzzle, nearly as fast as the shot, or out of all scale.
 */
export function project(records: I32, count: i32, unit: f64, allied: bool, keys: I32): void {
  const targets = Targets.records;
  for (let k = 0; k < count; k++) {
    const at = records[k];
    const x = (targets[at + TARGET_X] - Muzzle.x) / unit;
    const y = (targets[at + TARGET_Y] - Muzzle.y) / unit;
    const vx = targets[at + TARGET_VX] / Muzzle.speed;
    const vy = targets[at + TARGET_VY] / Muzzle.speed;
    const distance = Math.sqrt(x * x + y * y);
    const sine = (targets[at + TARGET_RADIUS] + Muzzle.radius) / (unit * distance);
    const usable = sine < 0.999 && vx * vx + vy * vy < 0.8 && distance > 1e-9 && distance < 1e9;
    const share = allied ? 1 : 0.995 * (1 - sine);
    for (let side = allied ? -1 : 0, to = k; side <= 1; side += 2, to += BLOCK) {
      const endX = x - side * sine * y;
      const endY = y + side * sine * x;
      const square = endX * endX + endY * endY;
      const across = endX * vy - endY * vx;
      const time = square / (Math.sqrt(square - across * across) - (endX * vx + endY * vy));
      const aimX = endX + vx * time;
      const aimY = endY + vy * time;
      const turn = (aimY / (Math.abs(aimX) + Math.abs(aimY)) - 1) * (aimX < 0 ? -1 : 1);
      const bin = toInt(turn * (BINS / 4) + (1.5 * BINS - 0.125 * side)) & (BINS - 1);
      keys[to] = usable ? (bin << 8) | toInt(255 / (1 + 1 / (share * time))) : 0;
    }
  }
}

/** Brings the bins from `from` up to `to` as near as `depth`. */
export function darken(depths: U8, from: i32, to: i32, depth: i32): void {
  for (let bin = from; bin < to; bin++) depths[bin] = minInt(depths[bin], depth);
}

/** Whether all the bins from `from` up to `to` are nearer than `depth`. */
export function isDark(depths: U8, from: i32, to: i32, depth: i32): bool {
  for (let bin = from; bin < to; bin++) if (depths[bin] >= depth) return false;
  return true;
}

import { minInt } from "../primitives/math.ts";
import type { I32, U8 } from "../primitives/memory.ts";
import { OPEN } from "./screen.ts";
import { MESH } from "./sieve.ts";

export function wipe(depths: U8, bins: i32): void {
  depths.fill(OPEN, 0, bins + 1);
}

/** Brings the bins of each of `count` allies as near as its depth. */
export function darken(depths: U8, bins: i32, keys: I32, count: i32): void {
  for (let k = 0; k < count; k++) {
    const depth = keys[k] & 255;
    const end = keys[MESH + k];
    let bin = keys[k] >> 8;
    // It goes round past the last bin. The ends of a speck may have changed places too, but only by a bin or two.
    if (end + 4 < bin) {
      for (; bin <= bins; bin++) depths[bin] = minInt(depths[bin], depth);
      bin = 0;
    }
    for (; bin < end; bin++) depths[bin] = minInt(depths[bin], depth);
  }
}

/** Whether all the bins from `from` up to `to` are nearer than `depth`. The twin asks that of a few more. */
export function isDark(depths: U8, from: i32, to: i32, depth: i32): bool {
  for (let bin = from; bin < to; bin++) if (depths[bin] >= depth) return false;
  return true;
}

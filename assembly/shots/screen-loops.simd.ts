import type { I32, U8 } from "../primitives/memory.ts";
import { EDGE, OPEN, OVERRUN } from "./screen.ts";
import { MESH } from "./sieve.ts";

export function wipe(depths: U8, bins: i32): void {
  const open = i8x16.splat(i8(OPEN));
  for (let bin = 0; bin <= bins + OVERRUN; bin += 32) {
    depths.putVector(bin, open);
    depths.putVector(bin, open, 16);
  }
}

// @inline
function lowerPair(depths: U8, bin: i32, front: v128, back: v128): void {
  depths.putVector(bin, i8x16.min_u(depths.vector(bin), front));
  depths.putVector(bin, i8x16.min_u(depths.vector(bin, 16), back), 16);
}

// @inline
function darkenRun(depths: U8, from: i32, to: i32, near: v128): void {
  let bin = from;
  for (; bin + 32 < to; bin += 32) lowerPair(depths, bin, near, near);
  const edge = EDGE - (to - bin);
  lowerPair(depths, bin, v128.or(near, depths.vector(edge)), v128.or(near, depths.vector(edge, 16)));
}

// @inline
export function darken(depths: U8, bins: i32, keys: I32, count: i32): void {
  let k = 0;
  do {
    const near = i8x16.splat(i8(keys[k]));
    const end = keys[MESH + k];
    let bin = keys[k] >> 8;
    if (end + 4 < bin) {
      darkenRun(depths, bin, bins + OVERRUN, near);
      bin = 0;
    }
    darkenRun(depths, bin, end, near);
  } while (++k < count);
}

export function isDark(depths: U8, from: i32, to: i32, depth: i32): bool {
  const far = i8x16.splat(i8(depth));
  for (let bin = from; bin < to; bin += 32) {
    if (!i8x16.all_true(i8x16.sub_sat_u(far, i8x16.max_u(depths.vector(bin), depths.vector(bin, 16))))) return false;
  }
  return true;
}

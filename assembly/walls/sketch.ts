import type { I32 } from "../primitives/memory.ts";

/**
 * A bit for each of the four sketches from `first` that may touch the line `normal` · (u, v) + `offset` = 0, whose
 * normal is two 16-bit integers. Without vectors it is quicker to test the walls themselves.
 */
export function sketchesOnLine(_sketches: I32, _first: i32, _normal: i32, _offset: i32): i32 {
  return 15;
}

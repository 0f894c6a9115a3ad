// Loops over a list of neighbours, whose length is a multiple of `CHUNK`. A place is two 16-bit integers, and a key is
// a squared distance with the neighbour's index in its low byte.
import { minInt } from "../primitives/math.ts";
import type { I32 } from "../primitives/memory.ts";
import { CHUNK, NO_KEY } from "./state.ts";

/** Writes each neighbour's key from `place` to `allies` if it is of `team` and to `enemies` if not, and NO_KEY to the other. */
export function rangeNeighbours(
  places: I32,
  teams: I32,
  count: i32,
  place: i32,
  team: i32,
  allies: I32,
  enemies: I32,
): void {
  for (let k = 0; k < count; k++) {
    const x = (places[k] & 0xffff) - (place & 0xffff);
    const y = (places[k] >> 16) - (place >> 16);
    const key = ((x * x + y * y) << 8) | k;
    const allied = -Number(teams[k] === team) & NO_KEY;
    allies[k] = key | (allied ^ NO_KEY);
    enemies[k] = key | allied;
  }
}

export function leastKey(keys: I32, count: i32): i32 {
  let least = NO_KEY;
  for (let k = 0; k < count; k++) least = minInt(least, keys[k]);
  return least;
}

/** A bit for each key in the chunk from `first` that is below `limit`. */
export function keysBelow(keys: I32, first: i32, limit: i32): i32 {
  let bits = 0;
  for (let k = 0; k < CHUNK; k++) bits |= ((keys[first + k] - limit) >>> 31) << k;
  return bits;
}

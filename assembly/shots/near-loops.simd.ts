import type { I32 } from "../primitives/memory.ts";
import { NO_KEY } from "./state.ts";

// @inline
export function rangeNeighbours(
  places: I32,
  teams: I32,
  count: i32,
  place: i32,
  team: i32,
  allies: I32,
  enemies: I32,
): void {
  const from = i32x4.splat(place);
  const own = i32x4.splat(team);
  let indices = i32x4(0, 1, 2, 3);
  const four = i32x4.splat(4);
  // Engines hoist work out of a loop only if it is sure to run.
  let k = 0;
  do {
    const offset = i16x8.sub(places.vector(k), from);
    const key = v128.or(i32x4.shl(i32x4.dot_i16x8_s(offset, offset), 8), indices);
    const allied = i32x4.eq(teams.vector(k), own);
    allies.putVector(k, v128.or(key, i32x4.shr_u(v128.not(allied), 1)));
    enemies.putVector(k, v128.or(key, i32x4.shr_u(allied, 1)));
    indices = i32x4.add(indices, four);
    k += 4;
  } while (k < count);
}

// @inline
export function leastKey(keys: I32, count: i32): i32 {
  let least = i32x4.splat(NO_KEY);
  for (let k = 0; k < count; k += 16) {
    const front = i32x4.min_s(keys.vector(k), keys.vector(k + 4));
    least = i32x4.min_s(least, i32x4.min_s(front, i32x4.min_s(keys.vector(k + 8), keys.vector(k + 12))));
  }
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  return min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
}

// @inline
function eightBelow(keys: I32, first: i32, limit: v128): v128 {
  return i16x8.narrow_i32x4_s(i32x4.sub(keys.vector(first), limit), i32x4.sub(keys.vector(first + 4), limit));
}

// Narrowing saturates, so each difference keeps its sign.
// @inline
export function keysBelow(keys: I32, first: i32, limit: i32): i32 {
  const limits = i32x4.splat(limit);
  const low = i8x16.narrow_i16x8_s(eightBelow(keys, first, limits), eightBelow(keys, first + 8, limits));
  const high = i8x16.narrow_i16x8_s(eightBelow(keys, first + 16, limits), eightBelow(keys, first + 24, limits));
  return i8x16.bitmask(low) | (i8x16.bitmask(high) << 16);
}

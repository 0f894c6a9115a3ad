import { add, mul, splat, sub } from "../primitives/f64x2.simd.ts";
import type { I32 } from "../primitives/memory.ts";
import { WHOLE } from "../primitives/round.simd.ts";
import { TARGET_SIZE } from "./slots.ts";
import { Targets } from "./targets.ts";
import { countIn, firstOf, lastOf, NODE_SIZE, nodeAfter, Tree } from "./tree.ts";
import { ALLIED, CHUNK, FLAT, NO_KEY, STEPS } from "./vicinity.ts";

export function listSquare(x: f64, y: f64, half: f64, most: i32, records: I32, places: I32): i32 {
  const targets = Targets.records;
  const bounds = Tree.bounds;
  const middle = f64x2(x, y);
  const halves = splat(half);
  const scale = splat(STEPS / half);
  const origin = splat((WHOLE + STEPS) * f64(half > 0));
  // A number of steps is within the square if it adds only to the lowest ten bits of `WHOLE`.
  const whole = splat(WHOLE * f64(half > 0));
  const highBits = i64x2.splat(-1024 * i64(half > 0));
  const end = nodeAfter(0);
  let count = 0;
  let node = 0;
  do {
    const gap = f64x2.pmax(sub(bounds.vector(node), middle), sub(middle, bounds.vector(node, TARGET_SIZE)));
    if (i64x2.bitmask(f64x2.le(gap, halves)) !== 3) {
      node = nodeAfter(node);
      continue;
    }
    const small = countIn(node) <= FLAT;
    if (small) {
      const last = TARGET_SIZE * lastOf(node);
      let at = TARGET_SIZE * firstOf(node);
      do {
        const steps = add(mul(sub(targets.vector(at), middle), scale), origin);
        records[count] = at;
        const wholes = i32x4.shuffle(steps, steps, 0, 2, 0, 2);
        places[count] = i32x4.extract_lane(i16x8.narrow_i32x4_s(wholes, wholes), 0);
        count += i32(!v128.any_true(v128.xor(v128.and(steps, highBits), whole)));
        at += TARGET_SIZE;
      } while (at < last);
    }
    node = small ? nodeAfter(node) : node + NODE_SIZE;
  } while (node < end && count <= most);
  return count;
}

// @inline
export function leastOfFour(keys: v128): i32 {
  const least = i32x4.min_u(keys, i32x4.shuffle(keys, keys, 2, 3, 0, 1));
  return min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
}

// @inline
export function rangeNeighbours(places: I32, teams: I32, count: i32, place: i32, team: i32, keys: I32): i32 {
  const from = i32x4.splat(place);
  const own = i32x4.splat(team);
  let indices = i32x4(0, 1, 2, 3);
  const four = i32x4.splat(4);
  let least = i32x4.splat(NO_KEY);
  // Engines hoist work out of a loop only if it is sure to run.
  let k = 0;
  do {
    const offset = i16x8.sub(places.vector(k), from);
    const key = v128.or(i32x4.shl(i32x4.dot_i16x8_s(offset, offset), 8), indices);
    const marked = v128.or(key, i32x4.shl(i32x4.eq(teams.vector(k), own), 31));
    keys.putVector(k, marked);
    least = i32x4.min_u(least, marked);
    indices = i32x4.add(indices, four);
    k += 4;
  } while (k < count);
  return leastOfFour(least);
}

// @inline
export function leastKey(keys: I32, count: i32): i32 {
  let least = i32x4.splat(NO_KEY);
  for (let k = 0; k < count; k += 16) {
    const front = i32x4.min_u(keys.vector(k), keys.vector(k, 4));
    least = i32x4.min_u(least, i32x4.min_u(front, i32x4.min_u(keys.vector(k, 8), keys.vector(k, 12))));
  }
  return leastOfFour(least);
}

// @inline
function eightBelow(keys: I32, first: i32, from: i32, limit: v128, flip: v128): v128 {
  const low = i32x4.lt_s(v128.xor(keys.vector(first, from), flip), limit);
  return i16x8.narrow_i32x4_s(low, i32x4.lt_s(v128.xor(keys.vector(first, from + 4), flip), limit));
}

// @inline
function sixteenBelow(keys: I32, first: i32, from: i32, limit: v128, flip: v128): i32 {
  const low = eightBelow(keys, first, from, limit, flip);
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, eightBelow(keys, first, from + 8, limit, flip)));
}

// @inline
export function listBelow(keys: I32, count: i32, limit: i32, mark: i32, into: I32): i32 {
  const limits = i32x4.splat(limit ^ ALLIED);
  const flip = i32x4.splat(mark ^ ALLIED);
  let listed = 0;
  let first = 0;
  do {
    let bits = sixteenBelow(keys, first, 0, limits, flip) | (sixteenBelow(keys, first, 16, limits, flip) << 16);
    const end = listed + popcnt(bits);
    // Two are written whatever their number, since a branch on it would be a toss-up.
    do {
      into[listed] = first + ctz(bits);
      bits &= bits - 1;
      into[listed + 1] = first + ctz(bits);
      bits &= bits - 1;
      listed += 2;
    } while (bits !== 0);
    listed = end;
    first += CHUNK;
  } while (first < count);
  return listed;
}

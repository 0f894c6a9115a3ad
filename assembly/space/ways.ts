// The directions that a sphere tries: towards the whole points on the faces of a cube from -2 to 2.
import { squareOf } from "../geometry/sphere.ts";
import { toFloat } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";

/** The first so many are those of its corners, and of the middles of its edges and faces. */
export const COARSE_WAYS: i32 = 26;
export const ALL_WAYS: i32 = 98;

export class Ways {
  /** Unit vectors. */
  static units: F64 = NO_F64;
  /** How far each leads along the vector that they were ranked by; -Infinity once it has been taken. */
  static leads: F64 = NO_F64;
}

export function layWays(): void {
  const units = allocF64(3 * ALL_WAYS);
  Ways.units = units;
  Ways.leads = allocF64(ALL_WAYS);
  let coarse = 0;
  let fine = 3 * COARSE_WAYS;
  for (let x = -2; x <= 2; x++) {
    for (let y = -2; y <= 2; y++) {
      for (let z = -2; z <= 2; z++) {
        if (x * x < 4 && y * y < 4 && z * z < 4) continue;
        const isFine = ((x | y | z) & 1) !== 0;
        const at = isFine ? fine : coarse;
        const length = Math.sqrt(squareOf(toFloat(x), toFloat(y), toFloat(z)));
        units[at] = toFloat(x) / length;
        units[at + 1] = toFloat(y) / length;
        units[at + 2] = toFloat(z) / length;
        if (isFine) fine += 3;
        else coarse += 3;
      }
    }
  }
}

export function rankWays(first: i32, last: i32, x: f64, y: f64, z: f64): void {
  const units = Ways.units;
  for (let k = first; k < last; k++) Ways.leads[k] = units[3 * k] * x + units[3 * k + 1] * y + units[3 * k + 2] * z;
}

/** Which of the ways from `first` up to `last` leads furthest. */
export function bestWay(first: i32, last: i32): i32 {
  let best = first;
  for (let k = first + 1; k < last; k++) if (Ways.leads[k] > Ways.leads[best]) best = k;
  return best;
}

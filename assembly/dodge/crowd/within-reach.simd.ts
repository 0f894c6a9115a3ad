import { add, dot, mul, splat, sub } from "../../primitives/f64x2.simd.ts";
import { Self } from "../state.ts";
import { Candidates, PLACE_REACH, PLACE_X, PLACE_Y, PLACES_SIZE } from "./candidates.ts";

export function listWithinReach(): i32 {
  const places = Candidates.places;
  const found = Candidates.found;
  const rows = Candidates.rows;
  const total = Candidates.count;
  const selfX = splat(Self.x);
  const selfY = splat(Self.y);
  const own = splat(Candidates.ownReach);
  let count = 0;
  let k = 0;
  // An agent is its own candidate, so there is at least one.
  do {
    const at = (PLACES_SIZE / 2) * k;
    const x = sub(places.vector(at, PLACE_X), selfX);
    const y = sub(places.vector(at, PLACE_Y), selfY);
    const reach = add(places.vector(at, PLACE_REACH), own);
    const within = i64x2.bitmask(f64x2.lt(dot(x, y, x, y), mul(reach, reach)));
    found[count] = rows[k];
    count += within & 1;
    found[count] = rows[k + 1];
    count += within >> 1;
    k += 2;
  } while (k < total);
  return count;
}

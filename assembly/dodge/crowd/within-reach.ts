import { Self } from "../state.ts";
import { Candidates, PLACE_REACH, PLACE_X, PLACE_Y, placeAt } from "./candidates.ts";

/** Lists in `Candidates.found` the rows of those whose reach overlaps the agent's own, itself among them. Returns how many. */
export function listWithinReach(): i32 {
  const places = Candidates.places;
  let count = 0;
  for (let k = 0; k < Candidates.count; k++) {
    const at = placeAt(k);
    const x = places[at + PLACE_X] - Self.x;
    const y = places[at + PLACE_Y] - Self.y;
    const reach = places[at + PLACE_REACH] + Candidates.ownReach;
    if (x * x + y * y < reach * reach) Candidates.found[count++] = Candidates.rows[k];
  }
  return count;
}

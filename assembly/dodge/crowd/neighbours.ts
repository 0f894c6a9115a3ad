// The agents that the agent in hand has to keep clear of.

import { SLACK } from "../../geometry/tolerances.ts";
import { maxOf } from "../../primitives/math.ts";
import { allocF64, allocI32, type I32 } from "../../primitives/memory.ts";
import { wallCount } from "../../world/walls/query.ts";
import { Girth } from "../obstacles.ts";
import { Rules } from "../rules.ts";
import { Self } from "../state.ts";
import { loadCandidates } from "./candidates.ts";
import { dropScreened, listScreens } from "./screens.ts";
import { ENCOUNTERS_SIZE, Encounters, Neighbours } from "./state.ts";

/** With so many at close quarters it looks no further: the rest must get past those first. */
const HEMMED_IN: i32 = 6;

/** Prepares for a group whose neighbours are among the movers `list[from..to)`. */
export function loadNeighbours(list: I32, from: i32, to: i32): void {
  loadCandidates(list, from, to);
  // Vector loops write a pair past the end.
  const room = to - from + 2;
  Neighbours.noticed = allocI32(room);
  Neighbours.close = allocI32(room);
  Neighbours.ahead = allocI32(room);
  Neighbours.spare = allocI32(room);
  Encounters.pairs = allocF64(ENCOUNTERS_SIZE * (room >> 1));
}

/** The half-width of a square that takes in the close, those ahead, and any wall that the agent could touch within the step. */
// @inline
function rangeOfHeed(): f64 {
  const stride = Girth.radius + Self.speed * Rules.step + 2 * Girth.tolerance;
  return maxOf(stride, Neighbours.furthest) * (1 + SLACK);
}

/** Lists in `Neighbours.close` all of the noticed that the agent heeds: `Encounters.count` of them, the close first. */
// @inline
export function pickNeighbours(): void {
  let close = Neighbours.closeCount;
  let ahead = Neighbours.aheadCount;
  Neighbours.walled = close + ahead > 0 && wallCount() > 0 && listScreens(rangeOfHeed());
  if (Neighbours.walled) close = dropScreened(Neighbours.close, close);
  if (close >= HEMMED_IN) ahead = 0;
  else if (Neighbours.walled) ahead = dropScreened(Neighbours.ahead, ahead);
  for (let k = 0; k < ahead; k++) Neighbours.close[close + k] = Neighbours.ahead[k];
  Neighbours.closeCount = close;
  Encounters.count = close + ahead;
}

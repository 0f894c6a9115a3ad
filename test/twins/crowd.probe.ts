import { packAgents, takeInHand } from "../../assembly/dodge/agents.ts";
import { listWithNeighbours } from "../../assembly/dodge/crowd/bodies.ts";
import { listNearCandidates } from "../../assembly/dodge/crowd/candidates.ts";
import { foreseeCollisions } from "../../assembly/dodge/crowd/foresee.ts";
import { meetNeighbours } from "../../assembly/dodge/crowd/meet.ts";
import { loadNeighbours, pickNeighbours } from "../../assembly/dodge/crowd/neighbours.ts";
import { sortCandidates } from "../../assembly/dodge/crowd/notice.ts";
import { pressNeighbours } from "../../assembly/dodge/crowd/press.ts";
import {
  Demands,
  ENCOUNTERS_SIZE,
  Encounters,
  encounterAt,
  Neighbours,
  Own,
} from "../../assembly/dodge/crowd/state.ts";
import { Rules } from "../../assembly/dodge/rules.ts";
import { Self } from "../../assembly/dodge/state.ts";
import { lengthOf } from "../../assembly/geometry/segment.ts";
import type { F64, I32 } from "../../assembly/primitives/memory.ts";
import type { Table } from "../../assembly/primitives/table.ts";
import { Movers } from "../../assembly/world/hazards/movers.ts";
import { countUp } from "../../assembly/world/pairs/broad-phase.ts";
import { measure } from "../../assembly/world/pairs/survey.ts";
import { Walls } from "../../assembly/world/walls/state.ts";

export { faultyField } from "../../assembly/primitives/table.ts";

/** Takes the first agent in hand, and lists in `into` those that it notices. Returns how many. */
export function notice(agents: Table, step: f64, into: I32): i32 {
  Rules.step = step;
  Rules.horizon = 1;
  Rules.byMass = false;
  Walls.count = 0;
  packAgents(agents, 0);
  Movers.threatCount = 0;
  measure(countUp(1), 0, 1);
  loadNeighbours(listWithNeighbours(agents), 0, agents.count);
  takeInHand(0);
  if (!listNearCandidates()) return 0;
  sortCandidates();
  for (let k = 0; k < Neighbours.noticedCount; k++) into[k] = Neighbours.noticed[k];
  return Neighbours.noticedCount;
}

/** Writes to `into` how many are close, the demands, and every field of every encounter. Returns how many those are. */
export function heed(mass: f64, zeal: f64, into: F64): i32 {
  pickNeighbours();
  if (Encounters.count === 0) return 0;
  Own.wishSpeed = lengthOf(Self.wishX, Self.wishY);
  Own.mass = mass;
  Own.zeal = zeal;
  meetNeighbours();
  into.fill(0, 0, 5);
  into[0] = Neighbours.closeCount;
  if (Neighbours.closeCount > 0) {
    pressNeighbours();
    into[1] = Demands.backX;
    into[2] = Demands.backY;
    into[3] = Demands.partX;
    into[4] = Demands.partY;
  }
  foreseeCollisions();
  into[5] = Demands.crossed;
  into[6] = Demands.shoved;
  let end = 7;
  for (let k = 0; k < Encounters.count; k++) {
    for (let field = 0; field < ENCOUNTERS_SIZE; field += 2) into[end++] = Encounters.pairs[encounterAt(k) + field];
  }
  return end;
}

// Which hazards matter in each step of the search.

import { minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { mayTouch } from "../world/hazards/contact.ts";
import { Movers } from "../world/hazards/movers.ts";
import { FROM, MOVER_SIZE, TO } from "../world/records.ts";
import { Lattice } from "./lattice.ts";
import { Oncoming, standOver, wakeListed } from "./oncoming.ts";
import { standAt } from "./places.ts";
import { STRIDE } from "./query.ts";
import { Runner, TimedLeg } from "./runner.ts";

class Schedule {
  /** For each step, a linked list of the hazards that appear in it. */
  static first: I32 = NO_I32;
  static next: I32 = NO_I32;
  /** Those that have appeared and not ended. */
  static flying: I32 = NO_I32;
  static flyingCount: i32 = 0;
}

export function scheduleHazards(): void {
  Schedule.first = allocI32(Lattice.steps);
  Schedule.next = allocI32(Oncoming.count);
  Schedule.first.fill(-1, 0, Lattice.steps);
  for (let k = 0; k < Oncoming.count; k++) {
    // A little early, as one that appears just as a step ends belongs to that step too.
    const due = (Movers.records[MOVER_SIZE * Oncoming.all[k] + FROM] - Runner.time) / Lattice.tick - 1e-6;
    const step = due > 0 ? toInt(minOf(due, toFloat(Lattice.steps - 1))) : 0;
    Schedule.next[k] = Schedule.first[step];
    Schedule.first[step] = k;
  }
  Schedule.flying = allocI32(Oncoming.count);
  Schedule.flyingCount = 0;
}

/** Makes live the hazards of `step` that come near where the runner could be by then, and times `TimedLeg` for it. */
export function wake(step: i32): void {
  const flying = Schedule.flying;
  let count = Schedule.flyingCount;
  for (let k = Schedule.first[step]; k >= 0; k = Schedule.next[k]) flying[count++] = Oncoming.all[k];
  standAt(Lattice.homeColumn, Lattice.homeRow, step, step + 1);
  const cells = STRIDE * (step + 2);
  const everywhere = cells > Lattice.lastColumn && cells > Lattice.lastRow;
  standOver(cells);
  Schedule.flyingCount = 0;
  let live = 0;
  for (let k = 0; k < count; k++) {
    const hazard = flying[k];
    if (Movers.records[MOVER_SIZE * hazard + TO] < TimedLeg.time) continue;
    flying[Schedule.flyingCount++] = hazard;
    if (everywhere || mayTouch(hazard)) Oncoming.live[live++] = hazard;
  }
  wakeListed(live);
}

// Which hazards matter in each step of the search.
import { minOf, toFloat, toInt } from "../primitives/math.ts";
import { allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import { Grid } from "./grid.ts";
import { comesWithin, FROM, Hazards, RECORD, TO } from "./hazards.ts";
import { standAt } from "./places.ts";
import { STRIDE } from "./query.ts";
import { Leg, Runner } from "./runner.ts";

class Schedule {
  /** For each step, a linked list of the hazards that appear in it. */
  static first: I32 = NO_I32;
  static next: I32 = NO_I32;
  /** Those that have appeared and not ended. */
  static flying: I32 = NO_I32;
  static flyingCount: i32 = 0;
}

export function scheduleHazards(): void {
  Schedule.first = allocI32(Grid.steps);
  Schedule.next = allocI32(Hazards.count);
  Schedule.first.fill(-1, 0, Grid.steps);
  for (let k = 0; k < Hazards.count; k++) {
    // A little early, as one that appears just as a step ends belongs to that step too.
    const due = (Hazards.records[RECORD * k + FROM] - Runner.time) / Grid.tick - 1e-6;
    const step = due > 0 ? toInt(minOf(due, toFloat(Grid.steps - 1))) : 0;
    Schedule.next[k] = Schedule.first[step];
    Schedule.first[step] = k;
  }
  Schedule.flying = allocI32(Hazards.count);
  Schedule.flyingCount = 0;
}

/** Makes live the hazards of `step` that come near where the runner could be by then, and times `Leg` for it. */
export function wake(step: i32): void {
  const flying = Schedule.flying;
  let count = Schedule.flyingCount;
  for (let k = Schedule.first[step]; k >= 0; k = Schedule.next[k]) flying[count++] = RECORD * k;
  standAt(Grid.homeColumn, Grid.homeRow, step, step + 1);
  const cells = STRIDE * (step + 2);
  const everywhere = cells > Grid.lastColumn && cells > Grid.lastRow;
  Schedule.flyingCount = 0;
  Hazards.liveCount = 0;
  for (let k = 0; k < count; k++) {
    const hazard = flying[k];
    if (Hazards.records[hazard + TO] < Leg.time) continue;
    flying[Schedule.flyingCount++] = hazard;
    if (everywhere || comesWithin(hazard, cells)) Hazards.live[Hazards.liveCount++] = hazard;
  }
}

// Makes movers, and the records of their shapes, of the three tables of `Hazards`.

import { lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../fields.ts";
import { Extent } from "../pairs/extent.ts";
import { MOVER_SIZE, TO } from "../records.ts";
import { wallCount } from "../walls/query.ts";
import { addCover, addStretch, coverBeam, coverBlast, isLive } from "./cover.ts";
import { Ricochet } from "./fall.ts";
import { HAZARD_DAMAGE, HAZARD_THROUGH_WALLS, PROJECTILE_AX, PROJECTILE_AY, PROJECTILE_BOUNCES } from "./fields.ts";
import { dropSpent, loadThreats, Movers } from "./movers.ts";
import { bounce, isCurved, launch } from "./ricochet.ts";
import { BEAM, BLAST, reserveShapes } from "./shapes.ts";

export class Damages {
  /** By the numbers in `Movers.rows`. */
  static values: F64 = NO_F64;
}

/** Whether walls do to a shot what they do to a plain threat, and it flies straight. */
// @inline
function isPlain(shots: Table, row: i32): bool {
  const unusual = shots.at(PROJECTILE_BOUNCES, row) + shots.at(HAZARD_THROUGH_WALLS, row) > 0;
  return !(unusual && wallCount() > 0) && !isCurved(shots, row);
}

/** Whether a shot could come within reach of the `Extent`, however it bounced. Following it costs more than this. */
function mayArrive(shots: Table, row: i32, horizon: f64): bool {
  const life = minOf(horizon, shots.at(THREAT_END, row)) - shots.at(THREAT_START, row);
  const acceleration = lengthOf(shots.at(PROJECTILE_AX, row), shots.at(PROJECTILE_AY, row));
  const range = (lengthOf(shots.at(THREAT_VX, row), shots.at(THREAT_VY, row)) + 0.5 * acceleration * life) * life;
  const reach = (range + shots.at(THREAT_RADIUS, row) + Extent.radius + Extent.speed * horizon) * (1 + SLACK);
  const x = shots.at(THREAT_X, row);
  const y = shots.at(THREAT_Y, row);
  return maxOf(maxOf(Extent.minX - x, x - Extent.maxX), maxOf(Extent.minY - y, y - Extent.maxY)) <= reach;
}

/** Adds the shots that are not plain, and either curve or do not. */
function addShots(shots: Table, horizon: f64, curved: bool): void {
  for (let row = 0; row < shots.count; row++) {
    if (isCurved(shots, row) !== curved || isPlain(shots, row) || !mayArrive(shots, row, horizon)) continue;
    launch(shots, row, true, horizon);
    do {
      if (isLive(Ricochet.start, Ricochet.end)) addStretch(shots, row, curved);
    } while (bounce());
  }
}

/** Adds the beams or the blasts, whose numbers count from `first`. */
function addShapes(table: Table, form: f64, first: i32, horizon: f64): void {
  for (let row = 0; row < table.count; row++) {
    Damages.values[first + row] = table.at(HAZARD_DAMAGE, row);
    const start = table.at(THREAT_START, row);
    if (!isLive(start, minOf(horizon, table.at(THREAT_END, row)))) continue;
    if (form === BEAM) coverBeam(table, row);
    else coverBlast(table, row);
    addCover(first + row, table.at(THREAT_TEAM, row), start, false);
  }
}

/** As `loadThreats`, for `Hazards`. Plain shots come first, and are the very movers that a plain table makes. */
export function loadHazards(shots: Table, beams: Table, blasts: Table, horizon: f64): void {
  Damages.values = allocF64(shots.count + beams.count + blasts.count);
  reserveShapes(beams.count + blasts.count);
  loadThreats(shots, horizon);
  let plainCount = 0;
  for (let row = 0; row < shots.count; row++) {
    Damages.values[row] = shots.at(HAZARD_DAMAGE, row);
    if (isPlain(shots, row)) plainCount++;
  }
  if (plainCount < shots.count) {
    for (let k = 0; k < Movers.threatCount; k++) {
      if (!isPlain(shots, Movers.rows[k])) Movers.records[MOVER_SIZE * k + TO] = -1;
    }
    dropSpent();
    addShots(shots, horizon, false);
    addShots(shots, horizon, true);
  }
  addShapes(beams, BEAM, shots.count, horizon);
  addShapes(blasts, BLAST, shots.count + beams.count, horizon);
}

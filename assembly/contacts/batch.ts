// Every pair of a body and a threat that touch within the horizon.

import { lengthOf } from "../geometry/segment.ts";
import { BLUR, ROUNDING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { maxOf, minOf, toInt } from "../primitives/math.ts";
import { allocF64, allocI32, type I32, NO_I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../world/fields.ts";
import { contactWith, spares } from "../world/hazards/contact.ts";
import { Ricochet } from "../world/hazards/fall.ts";
import { setLeg, setLegRadius } from "../world/hazards/leg.ts";
import { loadHazards } from "../world/hazards/load.ts";
import { loadThreats, Movers } from "../world/hazards/movers.ts";
import { bounce, launch } from "../world/hazards/ricochet.ts";
import { settled } from "../world/hazards/vanishing.ts";
import { beginGroups, countUp, Group, nextGroup } from "../world/pairs/broad-phase.ts";
import { useSeekers } from "../world/pairs/extent.ts";
import { measureRows, siftRows } from "../world/pairs/sieve.ts";
import { RADIUS, SEEKER_SIZE, SPEED, X, Y } from "../world/records.ts";
import { addFinding, beginFindings, Findings, sortFindings } from "./findings.ts";
import {
  BEAMS,
  BLASTS,
  BODIES,
  CONTACT_BODY,
  CONTACT_KIND,
  CONTACT_THREAT,
  CONTACT_TIME,
  OPTION_FIRST,
  OPTION_FIRST_ROW,
  OPTION_HORIZON,
  OPTION_OWN_KIND,
  OPTION_SHAPED,
  OPTION_WALLS,
  SHOT_WALL,
  SHOT_WALL_TIME,
  SHOTS,
} from "./slots.ts";

/** Bodies to a group. Each pair in one is tested, so they are smaller than a dodge's. */
const GROUP_SIZE: i32 = 3;

class Census {
  /** The row of each seeker. */
  static rows: I32 = NO_I32;
  /** The numbers of hazards at which the beams begin, the blasts, and at which they end. */
  static beams: i32 = 0;
  static blasts: i32 = 0;
  static hazards: i32 = 0;
}

function listEndings(batch: Batch, shaped: bool, horizon: f64): void {
  const shots = batch.table(SHOTS);
  const walls = batch.i32(SHOT_WALL);
  const times = batch.f64(SHOT_WALL_TIME);
  for (let row = 0; row < shots.count; row++) {
    launch(shots, row, shaped, horizon);
    while (bounce());
    walls[row] = Ricochet.wall;
    times[row] = Ricochet.wall < 0 ? Infinity : Ricochet.end;
  }
}

/** Makes seekers of the first `count` of the `Census`: still discs, each round a body's way within the horizon. */
function packBodies(bodies: Table, count: i32, horizon: f64): void {
  const seekers = allocF64(SEEKER_SIZE * count);
  useSeekers(seekers, horizon, 0, 0);
  for (let k = 0; k < count; k++) {
    const row = Census.rows[k];
    const at = SEEKER_SIZE * k;
    const start = bodies.at(THREAT_START, row);
    const from = minOf(maxOf(0, start), horizon);
    const half = 0.5 * maxOf(0, minOf(horizon, bodies.at(THREAT_END, row)) - from);
    const vx = bodies.at(THREAT_VX, row);
    const vy = bodies.at(THREAT_VY, row);
    const x = bodies.at(THREAT_X, row) + vx * (from + half - start);
    const y = bodies.at(THREAT_Y, row) + vy * (from + half - start);
    const travel = lengthOf(vx, vy) * (half + BLUR * (from + half + Math.abs(start)));
    seekers[at + X] = x;
    seekers[at + Y] = y;
    seekers[at + RADIUS] = bodies.at(THREAT_RADIUS, row) + travel + ROUNDING * (Math.abs(x) + Math.abs(y));
    seekers[at + SPEED] = 0;
  }
}

/** Tests a seeker against the movers of the `Group`, but for the hazard with the number `own`. */
// @inline
function meetGroup(bodies: Table, seeker: i32, own: i32, horizon: f64): void {
  const row = Census.rows[seeker];
  const team = bodies.at(THREAT_TEAM, row);
  const vx = settled(bodies.at(THREAT_VX, row));
  const vy = settled(bodies.at(THREAT_VY, row));
  const end = minOf(horizon, bodies.at(THREAT_END, row));
  setLeg(bodies.at(THREAT_X, row), bodies.at(THREAT_Y, row), vx, vy, bodies.at(THREAT_START, row), end);
  setLegRadius(bodies.at(THREAT_RADIUS, row));
  for (let k = Group.from; k < Group.to; k++) {
    const mover = Group.lists[k];
    const time = contactWith(mover);
    if (time === Infinity || spares(mover, team) || Movers.rows[mover] === own) continue;
    addFinding(seeker, Movers.rows[mover], time);
  }
}

// @inline
function firstOfKind(kind: i32): i32 {
  return kind === 0 ? 0 : kind === 1 ? Census.beams : Census.blasts;
}

export function findContacts(batch: Batch): void {
  const bodies = batch.table(BODIES);
  const horizon = batch.options[OPTION_HORIZON];
  const shaped = batch.options[OPTION_SHAPED] > 0;
  const firstRow = toInt(batch.options[OPTION_FIRST_ROW]);
  const ownKind = toInt(batch.options[OPTION_OWN_KIND]);
  if (batch.options[OPTION_WALLS] > 0 && firstRow === 0) listEndings(batch, shaped, horizon);
  Census.beams = batch.table(SHOTS).count;
  Census.blasts = Census.beams + (shaped ? batch.table(BEAMS).count : 0);
  Census.hazards = Census.blasts + (shaped ? batch.table(BLASTS).count : 0);
  Census.rows = allocI32(bodies.count + 4);
  let count = 0;
  if (bodies.count > 0) {
    measureRows(bodies, horizon);
    if (shaped) loadHazards(batch.table(SHOTS), batch.table(BEAMS), batch.table(BLASTS), horizon, 0);
    else loadThreats(batch.table(SHOTS), horizon, 0);
    count = siftRows(bodies, Movers.records, Movers.threatCount, Census.rows);
  }
  beginFindings(count, Census.hazards, batch.options[OPTION_FIRST]);
  if (count === 0) return;
  packBodies(bodies, count, horizon);
  beginGroups(countUp(count), count, Movers.records, Movers.threatCount, GROUP_SIZE);
  while (nextGroup()) {
    for (let k = Group.first; k < Group.last; k++) {
      const seeker = Group.order[k];
      meetGroup(bodies, seeker, ownKind < 0 ? -1 : firstOfKind(ownKind) + firstRow + Census.rows[seeker], horizon);
    }
  }
}

export function countContacts(): i32 {
  return Findings.count;
}

export function listContacts(batch: Batch): void {
  const firstRow = toInt(batch.options[OPTION_FIRST_ROW]);
  const order = sortFindings();
  for (let k = 0; k < Findings.count; k++) {
    const hazard = Findings.hazards[order[k]];
    const kind = hazard < Census.beams ? 0 : hazard < Census.blasts ? 1 : 2;
    batch.i32(CONTACT_BODY)[k] = firstRow + Census.rows[Findings.seekers[order[k]]];
    batch.u8(CONTACT_KIND)[k] = kind;
    batch.i32(CONTACT_THREAT)[k] = hazard - firstOfKind(kind);
    batch.f64(CONTACT_TIME)[k] = Findings.times[order[k]];
  }
}

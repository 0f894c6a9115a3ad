// Every pair of a body and a threat that touch within the horizon.

import { lengthOf } from "../geometry/segment.ts";
import { BLUR, ROUNDING } from "../geometry/tolerances.ts";
import type { Batch } from "../primitives/batch.ts";
import { countIf, maxOf, minOf, toInt } from "../primitives/math.ts";
import { allocF64 } from "../primitives/memory.ts";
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
import { loadChosen, loadThreats, Movers } from "../world/hazards/movers.ts";
import { bounce, launch } from "../world/hazards/ricochet.ts";
import { settled } from "../world/hazards/vanishing.ts";
import { beginGroups, countUp, Group, nextGroup } from "../world/pairs/broad-phase.ts";
import { Extent, Seekers, useSeekers } from "../world/pairs/extent.ts";
import { measureRows, renumberSifted, Sifted, siftMovers, siftThreats } from "../world/pairs/sieve.ts";
import { measure } from "../world/pairs/survey.ts";
import { FROM, MOVER_SIZE, RADIUS, SEEKER_SIZE, SPEED, TO, VX, VY, X, Y } from "../world/records.ts";
import { wallCount } from "../world/walls/query.ts";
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
  /** The numbers of hazards at which the beams begin, the blasts, and at which they end. */
  static beams: i32 = 0;
  static blasts: i32 = 0;
  static hazards: i32 = 0;
  /** A body is itself the hazard whose number is its row and this; none is, if this is past them all. */
  static own: i32 = 0;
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

/** Sets the `Movers`, and the `Sifted` bodies and movers. */
function loadAndSift(batch: Batch, shaped: bool, horizon: f64): void {
  const bodies = batch.table(BODIES);
  const shots = batch.table(SHOTS);
  measureRows(bodies, horizon);
  // With no wall to cut it short, a plain shot's row tells its whole way, and only those that pass need be movers.
  if (!shaped && wallCount() === 0 && siftThreats(bodies, shots, horizon)) {
    loadChosen(shots, Sifted.movers, Sifted.moverCount, horizon);
    renumberSifted();
    return;
  }
  if (shaped) loadHazards(shots, batch.table(BEAMS), batch.table(BLASTS), horizon);
  else loadThreats(shots, horizon);
  siftMovers(bodies, Movers.records, Movers.threatCount);
}

/** Makes seekers of the first `count` of the `Sifted` rows: still discs, each round a body's way within the horizon. */
function packBodies(bodies: Table, count: i32, horizon: f64): void {
  const seekers = allocF64(SEEKER_SIZE * count);
  useSeekers(seekers, horizon, 0, 0);
  for (let k = 0; k < count; k++) {
    const row = Sifted.rows[k];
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

/** Whether the box of a mover's way meets that of a seeker's. Most that are paired do not. */
// @inline
function mayMeet(mover: i32, x: f64, y: f64, radius: f64): bool {
  const movers = Movers.records;
  const at = MOVER_SIZE * mover;
  const middle = 0.5 * (movers[at + FROM] + movers[at + TO]);
  const half = movers[at + TO] * (1 + BLUR) - middle;
  const reach = (movers[at + RADIUS] + radius) * (1 + BLUR);
  const apartX = Math.abs(movers[at + X] - x + movers[at + VX] * middle) - Math.abs(movers[at + VX]) * half;
  const apartY = Math.abs(movers[at + Y] - y + movers[at + VY] * middle) - Math.abs(movers[at + VY]) * half;
  return maxOf(apartX, apartY) <= reach;
}

function meet(bodies: Table, seeker: i32, mover: i32, horizon: f64): void {
  const row = Sifted.rows[seeker];
  const hazard = Movers.rows[mover];
  if (hazard - row === Census.own || spares(mover, bodies.at(THREAT_TEAM, row))) return;
  const vx = settled(bodies.at(THREAT_VX, row));
  const vy = settled(bodies.at(THREAT_VY, row));
  const end = minOf(horizon, bodies.at(THREAT_END, row));
  setLeg(bodies.at(THREAT_X, row), bodies.at(THREAT_Y, row), vx, vy, bodies.at(THREAT_START, row), end);
  setLegRadius(bodies.at(THREAT_RADIUS, row));
  const time = contactWith(mover);
  if (time < Infinity) addFinding(seeker, hazard, time);
}

function searchGroup(bodies: Table, horizon: f64): void {
  const seekers = Seekers.records;
  const movers = Group.lists;
  for (let k = Group.first; k < Group.last; k++) {
    const seeker = Group.order[k];
    const x = seekers[SEEKER_SIZE * seeker + X];
    const y = seekers[SEEKER_SIZE * seeker + Y];
    const radius = seekers[SEEKER_SIZE * seeker + RADIUS];
    for (let j = Group.from, to = Group.to; j < to; j++)
      if (mayMeet(movers[j], x, y, radius)) meet(bodies, seeker, movers[j], horizon);
  }
}

/** The pairs that the sieve has made. They are thinned without a branch first, so that their fetches overlap. */
function searchPairs(bodies: Table, horizon: f64): void {
  const pairs = Sifted.pairs;
  const reach = Extent.radius + Extent.speed * horizon * (1 + BLUR);
  let end = 0;
  for (let at = 0, last = 2 * Sifted.pairCount; at < last; at += 2) {
    const seeker = pairs[at];
    const mover = Sifted.movers[pairs[at + 1]];
    const x = bodies.at(THREAT_X, Sifted.rows[seeker]);
    const y = bodies.at(THREAT_Y, Sifted.rows[seeker]);
    pairs[end] = seeker;
    pairs[end + 1] = mover;
    end += 2 * countIf(mayMeet(mover, x, y, reach + ROUNDING * (Math.abs(x) + Math.abs(y))));
  }
  for (let at = 0; at < end; at += 2) meet(bodies, pairs[at], pairs[at + 1], horizon);
}

function searchGroups(bodies: Table, horizon: f64): void {
  const count = Sifted.rowCount;
  packBodies(bodies, count, horizon);
  const order = countUp(count);
  measure(order, 0, count);
  beginGroups(order, count, Movers.records, Sifted.movers, Sifted.moverCount, GROUP_SIZE);
  while (nextGroup()) searchGroup(bodies, horizon);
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
  Census.own = ownKind < 0 ? Census.hazards : firstOfKind(ownKind) + firstRow;
  let count = 0;
  if (bodies.count > 0) {
    loadAndSift(batch, shaped, horizon);
    count = Sifted.rowCount;
  }
  beginFindings(count, Census.hazards, batch.options[OPTION_FIRST]);
  if (count > 0) {
    if (Sifted.pairCount >= 0) searchPairs(bodies, horizon);
    else searchGroups(bodies, horizon);
  }
  sortFindings();
}

export function countContacts(): i32 {
  return Findings.count;
}

export function listContacts(batch: Batch): void {
  const firstRow = toInt(batch.options[OPTION_FIRST_ROW]);
  const order = Findings.order;
  for (let k = 0; k < Findings.count; k++) {
    const hazard = Findings.hazards[order[k]];
    const kind = hazard < Census.beams ? 0 : hazard < Census.blasts ? 1 : 2;
    batch.i32(CONTACT_BODY)[k] = firstRow + Sifted.rows[Findings.seekers[order[k]]];
    batch.u8(CONTACT_KIND)[k] = kind;
    batch.i32(CONTACT_THREAT)[k] = hazard - firstOfKind(kind);
    batch.f64(CONTACT_TIME)[k] = Findings.times[order[k]];
  }
}

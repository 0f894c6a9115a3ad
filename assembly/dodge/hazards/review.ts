// A dodge among `Hazards`. The search among straight shots has its say first, so they cost and give what a plain table
// does. Its move stands if it is safe and no shape comes near it; otherwise all hazards are weighed together.

import type { Batch } from "../../primitives/batch.ts";
import { type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { contactWith } from "../../world/hazards/contact.ts";
import { setLegRadius } from "../../world/hazards/leg.ts";
import { loadHazards } from "../../world/hazards/load.ts";
import { Movers } from "../../world/hazards/movers.ts";
import { gatherNearby, NearHazards, reserveNearby, talliedDamage } from "../../world/hazards/nearby.ts";
import { teamOf } from "../agents.ts";
import { Rules } from "../rules.ts";
import { AGENTS, BEAMS, BLASTS, MOVE_DAMAGE, THREATS } from "../slots.ts";
import { Move, recallMove, Self, Trial } from "../state.ts";
import { evade, weighWithMargin } from "./evade.ts";
import { adoptTallied, searchLeastHarm, searchStops } from "./least-harm.ts";
import { findSpoiler } from "./spoiler.ts";
import { reserveWeights, runUntil, standAtStop } from "./weigh.ts";

class Review {
  /** The group's threats are `list[from..to)`, and those that are not straight begin at `shapes`. */
  static list: I32 = NO_I32;
  static from: i32 = 0;
  static shapes: i32 = 0;
  static to: i32 = 0;
  static damage: F64 = NO_F64;
}

/** As `loadThreats`, for a batch with `Hazards`. */
export function loadBatchHazards(batch: Batch): void {
  loadHazards(batch.table(THREATS), batch.table(BEAMS), batch.table(BLASTS), Rules.horizon);
  reserveNearby(Movers.threatCount);
  reserveWeights(Movers.threatCount);
  Review.damage = batch.f64(MOVE_DAMAGE);
  Review.damage.fill(0, 0, batch.table(AGENTS).count);
}

/** Makes the movers `list[from..to)` the group's hazards, and gives where the straight ones end. */
export function loadGroupHazards(list: I32, from: i32, to: i32): i32 {
  let shapes = to;
  while (shapes > from && list[shapes - 1] >= Movers.straightCount) shapes--;
  Review.list = list;
  Review.from = from;
  Review.shapes = shapes;
  Review.to = to;
  return shapes;
}

/** Gathers the group's hazards from `list[from]` on, as the `NearHazards` of the agent in hand. */
function gather(from: i32): void {
  gatherNearby(Review.list, from, Review.to, Self.x, Self.y, Self.radius + Self.margin, Self.speed, teamOf(Self.row));
}

/** Gives the `Move` its true survival and damage. */
function tallyMove(): void {
  recallMove();
  adoptTallied();
  Review.damage[Self.row] = talliedDamage();
}

/** Whether the leg touches any shape of the group. */
function legMeetsShape(): bool {
  for (let k = Review.shapes; k < Review.to; k++) if (contactWith(Review.list[k]) < Infinity) return true;
  return false;
}

/** Whether the trial keeps its whole margin from those shapes. Most do, and are spared gathering the near ones. */
export function keepsClearOfShapes(): bool {
  if (Review.shapes === Review.to) return true;
  setLegRadius(Self.radius + Self.margin);
  runUntil(Trial.stop);
  return !legMeetsShape() && !(standAtStop() && legMeetsShape());
}

/** Changes the `Move`, which was chosen among straight shots, if other shapes or less damage call for that. */
export function reviewMove(): void {
  recallMove();
  if (Move.survival === Infinity && keepsClearOfShapes()) return;
  gather(Review.shapes);
  const shaped = NearHazards.count > 0;
  if (Move.survival === Infinity && (!shaped || (weighWithMargin() && !findSpoiler()))) return;
  if (Review.from < Review.shapes) gather(Review.from);
  if (shaped && Self.speed > 0 && weighWithMargin() && evade()) return;
  tallyMove();
  if (Move.survival === Infinity || Self.speed === 0) return;
  searchLeastHarm();
  tallyMove();
}

/** For a `Move` whose velocity is settled, and is the measured trial's: finds its best stop among all hazards. */
export function reviewStop(): void {
  gather(Review.from);
  tallyMove();
  if (Move.survival === Infinity) return;
  searchStops();
  tallyMove();
}

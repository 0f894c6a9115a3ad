// A dodge whose plans change velocity at whole steps: that of a body with weight, or with a pad.
import { lengthOf } from "../../geometry/segment.ts";
import type { Batch } from "../../primitives/batch.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_PREFERRED_VX, AGENT_PREFERRED_VY, AGENT_VX, AGENT_VY } from "../../world/fields.ts";
import { gatherNearby, NearHazards, reserveNearby, talliedDamage } from "../../world/hazards/nearby.ts";
import { Group } from "../../world/pairs/broad-phase.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { SEEKER_SIZE, SPEED } from "../../world/records.ts";
import { beginRoute, extendRoute } from "../../world/routes.ts";
import { wallCount } from "../../world/walls/query.ts";
import { insideSolid } from "../../world/walls/solids.ts";
import { teamOf } from "../agents.ts";
import { giveWay } from "../crowd/give-way.ts";
import { decide } from "../decide.ts";
import { keepsClearOfShapes } from "../hazards/review.ts";
import { surelyStands } from "../heading.ts";
import { Near, TOUCH } from "../near.ts";
import { measureRun, sizeUp } from "../obstacles.ts";
import { traceMove } from "../results.ts";
import { lookAhead, Rules } from "../rules.ts";
import { ANY_COURSE, findNear, listNear, WISH } from "../shortlist.ts";
import { fitWish } from "../slide.ts";
import { AGENTS, MOVE_CHOICE, MOVE_DAMAGE, MOVE_HEADING_X, MOVE_HEADING_Y, OPTION_STEP, THREATS } from "../slots.ts";
import { Move, recallMove, Self, Trial } from "../state.ts";
import { Chassis, foresight, Heft, isWeightless, loadChassis, reaction, WALKER } from "./chassis.ts";
import { Clearing, ignoreObstacles, measureClearing, reserveClearing } from "./clearing.ts";
import { cannotEscape } from "./doom.ts";
import { adoptLegs, Favourite } from "./favourite.ts";
import { openDocket, reserveDocket, tallyAll, Verdict } from "./judge.ts";
import { END_X, END_Y, endTime, LEG_SIZE, Legs, reserveLegs, startLegs } from "./legs.ts";
import { loadPad, Pad } from "./pad.ts";
import { rollOut } from "./roll.ts";
import { lessenHarm, replayFavourite, searchPlans, tryWish } from "./search.ts";
import { Helm } from "./steer.ts";
import { reserveTurns } from "./turns.ts";

/** The hazards of the `Group` that are not straight shots are `Group.lists[from..to)`. */
class GroupShapes {
  static from: i32 = 0;
  static to: i32 = 0;
}

/** Prepares for a batch whose agents are packed, and gives each seeker the speed that bounds its plans. */
export function loadDrives(batch: Batch): void {
  const agents = batch.table(AGENTS);
  loadPad(batch.options);
  reserveLegs();
  reserveClearing();
  reserveTurns();
  if (!Rules.shaped) reserveNearby(batch.table(THREATS).count);
  Heft.berths = allocF64(agents.count);
  for (let row = 0; row < agents.count; row++) {
    Heft.berths[row] = 0;
    if (isWeightless(agents, row)) continue;
    loadChassis(agents, row);
    Seekers.records[SEEKER_SIZE * row + SPEED] = Chassis.fastest;
    Heft.berths[row] = Chassis.fastest * minOf(Rules.horizon, Chassis.brakes ? 0.75 * reaction() : reaction());
  }
}

/** Prepares for the `Group`, and looks as far ahead as any of its bodies will, for the listing of its walls. */
export function prepareDrives(agents: Table, shapesFrom: i32, shapesTo: i32): void {
  GroupShapes.from = shapesFrom;
  GroupShapes.to = shapesTo;
  reserveDocket(shapesTo - Group.from);
  let seconds = Rules.horizon + Rules.step;
  for (let k = Group.first; k < Group.last && wallCount() > 0; k++) {
    if (isWeightless(agents, Group.order[k])) continue;
    loadChassis(agents, Group.order[k]);
    seconds = maxOf(seconds, foresight());
  }
  lookAhead(seconds);
}

/** Makes ready to roll plans out, among all the hazards that can reach the body. */
function beginPlans(): void {
  listNear(ANY_COURSE);
  if (GroupShapes.from < GroupShapes.to) {
    const radius = Self.radius + Self.margin;
    gatherNearby(Group.lists, GroupShapes.from, GroupShapes.to, Self.x, Self.y, radius, Self.speed, teamOf(Self.row));
    for (let k = 0; k < NearHazards.count; k++) Near.movers[Near.count++] = NearHazards.movers[k];
  }
  openDocket();
  startLegs();
}

/** Bends the wish round neighbours and along walls. True if it is the way out of a wall or a solid, through which it may go. */
function settleWish(agents: Table): bool {
  const preferredX = Self.wishX;
  const preferredY = Self.wishY;
  if (Rules.separate) giveWay();
  fitWish();
  if (Pad.count > 0 && Self.wishX === preferredX && Self.wishY === preferredY) {
    // It was cut to `maxSpeed`, which may have left it nearer to another pair.
    Self.wishX = agents.at(AGENT_PREFERRED_VX, Self.row);
    Self.wishY = agents.at(AGENT_PREFERRED_VY, Self.row);
  } else if (Pad.count === 0 && Self.speed > Chassis.maxSpeed) {
    const cut = minOf(1, Chassis.maxSpeed / lengthOf(Self.wishX, Self.wishY));
    Self.wishX *= cut;
    Self.wishY *= cut;
  }
  if (wallCount() === 0) return false;
  measureRun();
  return Trial.limit < Rules.step / 2 || insideSolid(Self.x, Self.y);
}

function planBody(agents: Table): void {
  loadChassis(agents, Self.row);
  lookAhead(foresight());
  sizeUp();
  const buried = settleWish(agents);
  measureClearing();
  Helm.cramped = Clearing.gap < Chassis.turnRadius;
  if (buried) ignoreObstacles();
  beginPlans();
  const searches = Self.speed > 0 && !buried;
  // One that is touched now, or among `Hazards` is sure to be, has only the harm to lessen.
  const mayEscape = !tryWish() && searches && Move.survival > 0 && !(Rules.shaped && cannotEscape());
  if (mayEscape) searchPlans();
  if (Move.survival < Infinity) lessenHarm(searches, mayEscape);
  if (Chassis.brakes || !Clearing.bounded) return;
  // What it answers for are its own steps, whatever the game does about walls.
  ignoreObstacles();
  replayFavourite();
  adoptLegs();
  if (Rules.shaped) Favourite.damage = talliedDamage();
}

/** Rolls out the `Move` with a stop after so many steps, and gives its first contact. */
function stopAfter(steps: f64): f64 {
  rollOut(0, Move.vx, Move.vy, false);
  rollOut(steps, 0, 0, false);
  return Verdict.contact;
}

/** Most safe stops can be brought forward to a whole step. True if the `Move`'s is. */
function stopsSooner(): bool {
  const stop = maxOf(1, Math.floor(Move.duration / Rules.step)) * Rules.step;
  if (Move.survival < Infinity || stop > Move.duration) return false;
  Self.wishX = Move.vx;
  Self.wishY = Move.vy;
  findNear(WISH);
  recallMove();
  Trial.stop = stop;
  Near.reach = TOUCH;
  if (!surelyStands() || (Rules.shaped && !keepsClearOfShapes())) return false;
  Move.duration = stop;
  return true;
}

/** An agent with no weight dodges as it does without `inertia`, but stops at a whole step. */
function driveWeightless(batch: Batch): void {
  lookAhead(maxOf(Rules.horizon, Rules.step));
  decide();
  if (Move.duration > 0 && Move.duration < Rules.horizon && !stopsSooner()) {
    loadChassis(batch.table(AGENTS), Self.row);
    ignoreObstacles();
    beginPlans();
    tallyAll();
    let steps = maxOf(1, Math.floor(Move.duration / Rules.step));
    if (stopAfter(steps) < Move.survival) {
      const early = Verdict.contact;
      recallMove();
      measureRun();
      if (Trial.limit >= minOf(Rules.longest, (steps + 1) * Rules.step) && stopAfter(steps + 1) > early) steps++;
      else stopAfter(steps);
    }
    Move.duration = steps * Rules.step;
    Move.survival = Verdict.contact;
    if (Rules.shaped) batch.f64(MOVE_DAMAGE)[Self.row] = talliedDamage();
  }
  Move.duration = maxOf(Move.duration, Rules.step);
  if (Rules.trace) traceMove();
}

function traceFavourite(): void {
  replayFavourite();
  beginRoute(Self.row);
  for (let at = 0; at <= Legs.last; at += LEG_SIZE) {
    extendRoute(Legs.values[at + END_X], Legs.values[at + END_Y], 0, endTime(at));
  }
}

/** Finds the `Move` of the agent in hand, and writes the columns that a `Move` lacks. */
export function drive(batch: Batch): void {
  const agents = batch.table(AGENTS);
  const row = Self.row;
  const weightless = isWeightless(agents, row);
  if (weightless) {
    driveWeightless(batch);
  } else {
    planBody(agents);
    if (Rules.shaped) batch.f64(MOVE_DAMAGE)[row] = Favourite.damage;
    if (Pad.count > 0) batch.i32(MOVE_CHOICE)[row] = Favourite.choice;
    if (Rules.trace) traceFavourite();
  }
  if (Rules.inertia) {
    const paused = batch.options[OPTION_STEP] === 0;
    const turns = !weightless && Chassis.kind !== WALKER;
    // Adding 0 turns -0 into 0.
    batch.f64(MOVE_HEADING_X)[row] = turns ? (paused ? Chassis.headingX : Favourite.headingX) + 0 : 0;
    batch.f64(MOVE_HEADING_Y)[row] = turns ? (paused ? Chassis.headingY : Favourite.headingY) + 0 : 0;
    Move.duration = batch.options[OPTION_STEP];
    if (paused) Move.vx = agents.at(AGENT_VX, row);
    if (paused) Move.vy = agents.at(AGENT_VY, row);
  }
  if (Move.vx === 0 && Move.vy === 0) Move.duration = 0;
}

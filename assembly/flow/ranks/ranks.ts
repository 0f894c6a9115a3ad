// Forms a crowd up round its goal: lays out places, deals them, and sends each agent to its own.
import { lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST, newList, pop, push } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocI32, type F64, type I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_X, AGENT_Y } from "../../world/fields.ts";
import { Beacons, NO_BEACON, ONWARD } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import * as v from "../chart/view.ts";
import { Course, canGo, headAlong } from "../crowd/heading.ts";
import { Marchers, prefer, remainingOf, roomOf, speedOver } from "../crowd/marchers.ts";
import { BEACON, FIX_SIZE, STAND_X, STAND_Y } from "../locate/fix.ts";
import { OPTION_FACING_X, OPTION_FACING_Y, OPTION_GAP, OPTION_WIDTH, OPTION_WITHIN } from "../slots.ts";
import { Deal, deal } from "./deal.ts";
import { Formation, findPlaces, NO_PLACE } from "./places.ts";
import { cutStrips, Strips } from "./strips.ts";

/** Seconds over which an agent slows into its place. Arriving at speed, it would knock its neighbours out of theirs. */
const EASE: f64 = 0.25;
/** An agent leaves the field for its place once its walk is within this many times the furthest place's, and pitches. */
const APPROACH: f64 = 1.5;
const APPROACH_PITCHES: f64 = 4;
/** In its radii: one that is this near its place stands. */
const IN_PLACE: f64 = 0.01;

// @inline
function takesPlace(agents: Table, agent: i32): bool {
  return remainingOf(agent) < Infinity && agents.at(AGENT_MAX_SPEED, agent) > 0;
}

/** Finds places for the agents that can come, and returns how many those are. */
function layOutRanks(agents: Table, options: F64): i32 {
  let count = 0;
  let smallest: f64 = Infinity;
  let largest: f64 = 0;
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (!takesPlace(agents, agent)) continue;
    count++;
    smallest = minOf(smallest, agents.at(AGENT_RADIUS, agent));
    largest = maxOf(largest, agents.at(AGENT_RADIUS, agent));
  }
  if (count === 0) return 0;
  const gap = options[OPTION_GAP] < 0 ? 0.5 * smallest : options[OPTION_GAP];
  // Points with no gap would have no lattice at all.
  const pitch = 2 * largest + gap > 0 ? 2 * largest + gap : 2 * Gauge.radius;
  const width = options[OPTION_WIDTH];
  const files = width < 0 ? Math.ceil(Math.sqrt(toFloat(count))) : ((1 + SLACK) * (width + gap)) / pitch;
  findPlaces(
    count,
    toInt(minOf(maxOf(files, 1), toFloat(count))),
    pitch,
    options[OPTION_FACING_X],
    options[OPTION_FACING_Y],
  );
  return count;
}

/** The agents that get places, of the `count` that can come. Where there are too few, the nearest do. */
function listTakers(agents: Table, count: i32): I32 {
  const takers = allocI32(count);
  let nearest = newList(64);
  for (let agent = 0, k = 0; agent < Marchers.count; agent++) {
    if (!takesPlace(agents, agent)) continue;
    if (Formation.takenCount < count) nearest = push(nearest, remainingOf(agent), agent);
    else takers[k++] = agent;
  }
  for (let k = 0; endOf(nearest) > FIRST; k++) takers[k] = pop(nearest);
  return takers;
}

/** A small agent must not be drawn into a gap that the field counts as shut. */
function seesFromStand(agent: i32, place: i32): bool {
  const x = Marchers.fixes[FIX_SIZE * agent + STAND_X];
  const y = Marchers.fixes[FIX_SIZE * agent + STAND_Y];
  return canGo(x, y, Gauge.radius, 0, Formation.places[place + STAND_X] - x, Formation.places[place + STAND_Y] - y);
}

/**
 * Sends an agent straight to its place. If that is hidden, one that is among the places takes the place's own walk to
 * the goal backwards, from the last bend that it can reach. Any other keeps to the field.
 */
function makeForPlace(agents: Table, agent: i32, place: i32): void {
  const list = Beacons.list;
  const x = agents.at(AGENT_X, agent);
  const y = agents.at(AGENT_Y, agent);
  const radius = agents.at(AGENT_RADIUS, agent);
  let dx = Formation.places[place + STAND_X] - x;
  let dy = Formation.places[place + STAND_Y] - y;
  if (Deal.isInside[agent] === 0 && !seesFromStand(agent, place)) return;
  let ease = EASE;
  let beacon = nearestInt(Formation.places[place + BEACON]);
  while (!canGo(x, y, radius, roomOf(agent), dx, dy)) {
    if (beacon === NO_BEACON) return;
    const outward = list[beacon + v.SIDE] * 0.5 * minOf(list[beacon + v.PASSAGE], Gauge.radius);
    dx = list[beacon + v.X] + outward * list[beacon + v.AXIS_Y] - x;
    dy = list[beacon + v.Y] - outward * list[beacon + v.AXIS_X] - y;
    ease = 0;
    beacon = nearestInt(list[beacon + ONWARD]);
  }
  const distance = lengthOf(dx, dy);
  const speed = distance > IN_PLACE * radius ? speedOver(distance, ease, agents.at(AGENT_MAX_SPEED, agent)) : 0.0;
  headAlong(dx, dy);
  prefer(agent, speed * Course.x, speed * Course.y);
}

/** Deals the places, and sends those that are near to theirs. An agent that gets none is given its own position. */
export function formRanks(agents: Table, options: F64, placeX: F64, placeY: F64): void {
  for (let agent = 0; agent < Marchers.count; agent++) {
    placeX[agent] = agents.at(AGENT_X, agent);
    placeY[agent] = agents.at(AGENT_Y, agent);
  }
  const count = layOutRanks(agents, options);
  if (count === 0 || Formation.takenCount === 0) return;
  cutStrips();
  deal(agents, listTakers(agents, count));
  const places = Formation.places;
  const dealt = Deal.places;
  const approach = APPROACH * Strips.furthest + APPROACH_PITCHES * Formation.pitch;
  for (let agent = 0; agent < Marchers.count; agent++) {
    const isNear = remainingOf(agent) <= approach;
    if (dealt[agent] === NO_PLACE) {
      if (isNear) prefer(agent, 0, 0);
      continue;
    }
    placeX[agent] = places[dealt[agent] + STAND_X];
    placeY[agent] = places[dealt[agent] + STAND_Y];
    const isHalted = options[OPTION_WITHIN] > 0 && remainingOf(agent) <= options[OPTION_WITHIN];
    if (isNear && !isHalted) makeForPlace(agents, agent, dealt[agent]);
  }
}

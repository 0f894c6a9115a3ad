// Ranks need no memory. The agents are dealt to the ranks in order of how far forward they are, and within a rank from
// right to left. A formation that stands is dealt its own places, and an arrival moves the others along by one.
import { lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, newList, pop, push } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocI32, type F64, type I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_X, AGENT_Y } from "../../world/fields.ts";
import { Beacons, NO_BEACON, ONWARD } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import * as v from "../chart/view.ts";
import { BEACON, REMAINING, STAND_X, STAND_Y } from "../locate.ts";
import { OPTION_FACING_X, OPTION_FACING_Y, OPTION_GAP, OPTION_WIDTH, OPTION_WITHIN } from "../slots.ts";
import { Course, canGo, headAlong } from "./heading.ts";
import { Marchers, prefer, remainingOf, speedOver } from "./marchers.ts";
import { FILE, Formation, findPlaces } from "./places.ts";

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

/** A heap of the agents from front to back. Where there are too few places, the nearest get them. */
function lineUp(agents: Table, count: i32): F64 {
  const isShort = Formation.takenCount < count;
  let nearest = newList(FIRST + 2 * count);
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (takesPlace(agents, agent)) nearest = push(nearest, isShort ? remainingOf(agent) : 0, agent);
  }
  let queue = newList(FIRST + 2 * count);
  for (let k = 0; k < Formation.takenCount; k++) {
    const agent = isShort ? pop(nearest) : nearestInt(nearest[FIRST + 2 * k + 1]);
    const dx = Formation.x - agents.at(AGENT_X, agent);
    queue = push(queue, dx * Formation.facingX + (Formation.y - agents.at(AGENT_Y, agent)) * Formation.facingY, agent);
  }
  return queue;
}

/** Gives each agent's place, or 0. */
function deal(agents: Table, count: i32): I32 {
  const dealt = allocI32(Marchers.count);
  const queue = lineUp(agents, count);
  const taken = Formation.taken;
  let members = newList(64);
  let places = newList(64);
  dealt.fill(0, 0, Marchers.count);
  for (let rank = leastKey(taken); rank < Infinity; rank = leastKey(taken)) {
    while (leastKey(taken) === rank) {
      const place = pop(taken);
      const agent = pop(queue);
      const dx = agents.at(AGENT_X, agent) - Formation.x;
      members = push(
        members,
        (agents.at(AGENT_Y, agent) - Formation.y) * Formation.facingX - dx * Formation.facingY,
        agent,
      );
      places = push(places, Formation.places[place + FILE], place);
    }
    while (endOf(places) > FIRST) dealt[pop(members)] = pop(places);
  }
  return dealt;
}

/**
 * Sends an agent straight to its place. If that is hidden, it takes the place's own walk to the goal backwards, from the
 * last bend that it can reach. If none can be reached either, it keeps to the field.
 */
function makeForPlace(agents: Table, agent: i32, place: i32): void {
  const list = Beacons.list;
  const x = agents.at(AGENT_X, agent);
  const y = agents.at(AGENT_Y, agent);
  const radius = agents.at(AGENT_RADIUS, agent);
  let dx = Formation.places[place + STAND_X] - x;
  let dy = Formation.places[place + STAND_Y] - y;
  let ease = EASE;
  let beacon = nearestInt(Formation.places[place + BEACON]);
  while (!canGo(agent, x, y, radius, dx, dy)) {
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
  if (count === 0) return;
  const places = Formation.places;
  const dealt = deal(agents, count);
  let furthest: f64 = 0;
  for (let agent = 0; agent < Marchers.count; agent++) {
    if (dealt[agent] !== 0) furthest = maxOf(furthest, places[dealt[agent] + REMAINING]);
  }
  const approach = APPROACH * furthest + APPROACH_PITCHES * Formation.pitch;
  for (let agent = 0; agent < Marchers.count; agent++) {
    const isNear = remainingOf(agent) <= approach;
    if (dealt[agent] === 0) {
      if (isNear) prefer(agent, 0, 0);
      continue;
    }
    placeX[agent] = places[dealt[agent] + STAND_X];
    placeY[agent] = places[dealt[agent] + STAND_Y];
    const isHalted = options[OPTION_WITHIN] > 0 && remainingOf(agent) <= options[OPTION_WITHIN];
    if (isNear && !isHalted) makeForPlace(agents, agent, dealt[agent]);
  }
}

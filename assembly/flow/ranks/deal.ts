// Dealing needs no memory. Each agent belongs to the strip that it is in, or will enter by. Strips pass their surplus
// along the tree, their own agents before those that they have been passed, and each then deals from right to left.
// So a formation that stands is dealt its own places, and an arrival moves the others along and squeezes past nobody.
import { endOf, FIRST, newList, pop, push } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_X, AGENT_Y } from "../../world/fields.ts";
import { beaconOf, Marchers, remainingOf } from "../crowd/marchers.ts";
import { FIX_SIZE, STAND_X, STAND_Y } from "../locate/fix.ts";
import { FILE, Formation, fileAt, NO_PLACE, RANK, rankAt } from "./places.ts";
import { LENGTH, NO_STRIP, PARENT, START, STRIP_SIZE, Strips, stripNear, stripOnWalk } from "./strips.ts";

const NOBODY: i32 = -1;

export class Deal {
  /** For each agent, its place, and whether it is among the places already. */
  static places: I32 = NO_I32;
  static isInside: I32 = NO_I32;
}

/** Each strip has two linked lists of agents: its own, and a queue of those that it has been passed. */
class Hands {
  static own: I32 = NO_I32;
  static head: I32 = NO_I32;
  static tail: I32 = NO_I32;
  static next: I32 = NO_I32;
  /** Where each agent is, in files and ranks. */
  static file: F64 = NO_F64;
  static rank: F64 = NO_F64;
  static heap: F64 = NO_F64;
}

function filled(count: i32, value: i32): I32 {
  const array = allocI32(count);
  array.fill(value, 0, count);
  return array;
}

// @inline
function keep(strip: i32, agent: i32): void {
  Hands.next[agent] = Hands.own[strip];
  Hands.own[strip] = agent;
}

// @inline
function enqueue(strip: i32, agent: i32): void {
  if (Hands.head[strip] === NOBODY) Hands.head[strip] = agent;
  else Hands.next[Hands.tail[strip]] = agent;
  Hands.tail[strip] = agent;
  Hands.next[agent] = NOBODY;
}

// @inline
function firstPlaceOf(strip: i32): i32 {
  return Strips.places[Strips.records[STRIP_SIZE * strip + START]];
}

/** The nearest file to `file` that a strip has. */
// @inline
function clampedTo(strip: i32, file: f64): f64 {
  const first = Formation.places[firstPlaceOf(strip) + FILE];
  return minOf(maxOf(file, first), first + toFloat(Strips.records[STRIP_SIZE * strip + LENGTH] - 1));
}

/** Of a strip's own agents, those go first that have come furthest towards the other. */
function pass(from: i32, to: i32, count: i32): void {
  const backwards = Math.sign(Formation.places[firstPlaceOf(to) + RANK] - Formation.places[firstPlaceOf(from) + RANK]);
  for (let agent = Hands.own[from]; agent !== NOBODY; agent = Hands.next[agent]) {
    const file = clampedTo(from, Hands.file[agent]);
    Hands.heap = push(Hands.heap, Math.abs(clampedTo(to, file) - file) - backwards * Hands.rank[agent], agent);
  }
  Hands.own[from] = NOBODY;
  for (; count > 0 && endOf(Hands.heap) > FIRST; count--) enqueue(to, pop(Hands.heap));
  while (endOf(Hands.heap) > FIRST) keep(from, pop(Hands.heap));
  for (; count > 0; count--) {
    const agent = Hands.head[from];
    Hands.head[from] = Hands.next[agent];
    enqueue(to, agent);
  }
}

function dealStrip(strip: i32): void {
  for (let agent = Hands.own[strip]; agent !== NOBODY; agent = Hands.next[agent])
    Hands.heap = push(Hands.heap, Hands.file[agent], agent);
  for (let agent = Hands.head[strip]; agent !== NOBODY; agent = Hands.next[agent])
    Hands.heap = push(Hands.heap, Hands.file[agent], agent);
  for (let k = Strips.records[STRIP_SIZE * strip + START]; endOf(Hands.heap) > FIRST; k++)
    Deal.places[pop(Hands.heap)] = Strips.places[k];
}

/** The strip that an agent is in, or will enter by. */
function homeOf(agent: i32, x: f64, y: f64): i32 {
  let strip = NO_STRIP;
  if (remainingOf(agent) <= Strips.furthest + 2 * Formation.pitch) {
    strip = stripNear(x, y, 0);
    if (strip === NO_STRIP) strip = stripNear(x, y, 1);
  }
  Deal.isInside[agent] = strip === NO_STRIP ? 0 : 1;
  if (strip !== NO_STRIP) return strip;
  return stripOnWalk(
    Marchers.fixes[FIX_SIZE * agent + STAND_X],
    Marchers.fixes[FIX_SIZE * agent + STAND_Y],
    beaconOf(agent),
  );
}

/** Deals the formation's places to as many `takers`. */
export function deal(agents: Table, takers: I32): void {
  const records = Strips.records;
  const surplus = filled(Strips.count, 0);
  Deal.places = filled(Marchers.count, NO_PLACE);
  Deal.isInside = allocI32(Marchers.count);
  Hands.own = filled(Strips.count, NOBODY);
  Hands.head = filled(Strips.count, NOBODY);
  Hands.tail = allocI32(Strips.count);
  Hands.next = allocI32(Marchers.count);
  Hands.file = allocF64(Marchers.count);
  Hands.rank = allocF64(Marchers.count);
  Hands.heap = newList(256);
  for (let k = 0; k < Formation.takenCount; k++) {
    const agent = takers[k];
    const x = agents.at(AGENT_X, agent);
    const y = agents.at(AGENT_Y, agent);
    const home = homeOf(agent, x, y);
    Hands.file[agent] = fileAt(x, y);
    Hands.rank[agent] = rankAt(x, y);
    keep(home, agent);
    surplus[home]++;
  }
  for (let strip = Strips.count - 1; strip > 0; strip--) {
    const parent = records[STRIP_SIZE * strip + PARENT];
    surplus[strip] -= records[STRIP_SIZE * strip + LENGTH];
    surplus[parent] += surplus[strip];
    if (surplus[strip] > 0) pass(strip, parent, surplus[strip]);
  }
  for (let strip = 1; strip < Strips.count; strip++) {
    if (surplus[strip] < 0) pass(records[STRIP_SIZE * strip + PARENT], strip, -surplus[strip]);
  }
  for (let strip = 0; strip < Strips.count; strip++) dealStrip(strip);
}

// Keeps bodies solid. Each of two agents may close only its share of the gap between them within a step, and the shares
// add up to 1, so neither needs to know what the other decides. Standing always keeps to that.

import { SLACK } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, type I32, NO_F64 } from "../../primitives/memory.ts";
import { constrainTrial, keepPlanes, Planes, pushPlane } from "../half-planes.ts";
import { pushFaces } from "../obstacles.ts";
import { Move, Self, Trial } from "../state.ts";
import { Bodies } from "./bodies.ts";
import { locate, Other } from "./encounter.ts";

/** One that flees may press this far into another, as a share of the touching distance. That tells it to make room. */
export const JOSTLE: f64 = 0.25;
/** One that is pressed may press the next this much as far, so that room is made along a chain and the overlap fades. */
const PASSED_ON: f64 = 0.8;
/** Bodies that overlap by more than this were put there by the game. */
const ENTANGLED: f64 = 0.3;
/** One that is entangled with so many is in a heap, and would never get out if it could pass none of them. */
const HEAP: i32 = 3;
/** The planes that a projection may take up. Two decide it, and it seldom tries more than four. */
const MOST_CUTS: i32 = 12;

// A contact: the unit vector towards the neighbour, then these.
/** The agent's share of the gap. Negative where a body that the game moves will take more than all of it. */
const ROOM: i32 = 2;
const TOUCH: i32 = 3;
/** The overlap, as a share of `TOUCH`. */
const DEPTH: i32 = 4;
const CONTACT_SIZE: i32 = 5;

export class Contacts {
  static values: F64 = NO_F64;
  static count: i32 = 0;
  /** The greatest `DEPTH`. */
  static pressure: f64 = NaN;
  /** Contacts deeper than this do not hold the agent. */
  static deepestHeld: f64 = NaN;
  /** How deep the agent may press, as a share of the touching distance. */
  static leeway: f64 = NaN;
}

export function reserveContacts(most: i32): void {
  Contacts.values = allocF64(CONTACT_SIZE * most);
}

/** A follower gets the share that its leader has no use for. Halves would slow every close column. */
// @inline
function shareOfGap(): f64 {
  const gap = maxOf(0, Other.gap);
  const receding = Other.towardsX * Other.vx + Other.towardsY * Other.vy;
  if (Other.speed === 0) return gap + receding * Bodies.step;
  const common = (Other.towardsX * Self.vx + Other.towardsY * Self.vy + receding) / 2;
  return minOf(gap, maxOf(0, gap / 2 + common * Bodies.step));
}

/** Makes the agents of `rows` the contacts. */
export function listContacts(rows: I32, count: i32): void {
  const contacts = Contacts.values;
  let pressure: f64 = 0;
  let entangled = 0;
  for (let k = 0; k < count; k++) {
    locate(rows[k]);
    const at = CONTACT_SIZE * k;
    const depth: f64 = Other.gap < 0 ? -Other.gap / Other.touch : 0;
    contacts[at] = Other.towardsX;
    contacts[at + 1] = Other.towardsY;
    contacts[at + ROOM] = shareOfGap();
    contacts[at + TOUCH] = Other.touch;
    contacts[at + DEPTH] = depth;
    pressure = maxOf(pressure, depth);
    if (depth > ENTANGLED) entangled++;
  }
  Contacts.count = count;
  Contacts.pressure = pressure;
  Contacts.deepestHeld = entangled < HEAP ? 1 : ENTANGLED;
  Contacts.leeway = PASSED_ON * minOf(pressure, JOSTLE);
}

/** The speed at which the agent may close on the contact at `at`. */
// @inline
function closingLimit(at: i32): f64 {
  const contacts = Contacts.values;
  const give = (maxOf(0, Contacts.leeway - contacts[at + DEPTH]) * contacts[at + TOUCH]) / 2;
  return (maxOf(0, contacts[at + ROOM]) + give) * (1 / Bodies.step);
}

/** Where the contact lies that the trial closes on most beyond its limit, or -1. */
export function worstContact(): i32 {
  const contacts = Contacts.values;
  let worst = -1;
  let most = SLACK * Self.speed;
  for (let at = 0; at < CONTACT_SIZE * Contacts.count; at += CONTACT_SIZE) {
    const excess = contacts[at] * Trial.vx + contacts[at + 1] * Trial.vy - closingLimit(at);
    if (excess <= most || contacts[at + DEPTH] > Contacts.deepestHeld) continue;
    most = excess;
    worst = at;
  }
  return worst;
}

/** Adds to the trial what keeps the agent ahead of the bodies that the game drives into it. */
export function keepAhead(): void {
  const contacts = Contacts.values;
  for (let at = 0; at < CONTACT_SIZE * Contacts.count; at += CONTACT_SIZE) {
    if (contacts[at + ROOM] >= 0) continue;
    const excess = maxOf(0, contacts[at] * Trial.vx + contacts[at + 1] * Trial.vy - contacts[at + ROOM] / Bodies.step);
    Trial.vx -= excess * contacts[at];
    Trial.vy -= excess * contacts[at + 1];
  }
}

/** Stacks a plane for each wall within a step, which lets the agent use up its gap to that wall. */
export function pushWallPlanes(): void {
  const first = Planes.count;
  pushFaces(Bodies.step);
  for (let at = 3 * first + 2; at < 3 * Planes.count; at += 3) {
    Planes.values[at] = -maxOf(0, Planes.values[at]) / Bodies.step;
  }
}

/** Moves the trial, which is within top speed, to the nearest velocity that the contacts and the stacked planes allow. */
export function confineTrial(): void {
  const contacts = Contacts.values;
  const walls = Planes.count;
  const goalX = Trial.vx;
  const goalY = Trial.vy;
  if (walls > 0) constrainTrial(0, walls);
  for (let worst = worstContact(); worst >= 0; worst = worstContact()) {
    if (Planes.count === walls + MOST_CUTS) {
      Trial.vx = 0;
      Trial.vy = 0;
      break;
    }
    pushPlane(-contacts[worst], -contacts[worst + 1], -closingLimit(worst));
    Trial.vx = goalX;
    Trial.vy = goalY;
    constrainTrial(0, Planes.count);
  }
  keepPlanes(walls);
}

/** Whether the `Move` presses too far into a neighbour. If so, the trial is the nearest velocity that does not. */
// @inline
export function keepSolid(): bool {
  if (Contacts.count === 0) return false;
  Trial.vx = Move.vx;
  Trial.vy = Move.vy;
  Contacts.leeway = JOSTLE;
  if (worstContact() < 0) return false;
  pushWallPlanes();
  confineTrial();
  keepPlanes(0);
  return true;
}

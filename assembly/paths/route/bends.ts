// The best path as a chain of bends, at the agent's full radius. The search was squeezed, so it may have passed a circle
// a hair too near. Where there is room, that circle becomes a bend as well.

import { append, endOf, FIRST, newList, setEnd } from "../../primitives/list.ts";
import { toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { gatherWallsAlong, wallCount } from "../../world/walls/query.ts";
import { centreX, centreY, coreOf, fullRadiusOf, sideOf, slackOfCircle } from "../circles.ts";
import { mayJoin } from "../clearance.ts";
import { firstDisc, nextDisc } from "../disc-tree.ts";
import { alongLeg, Leg, leftOfLeg, setTangent } from "../leg.ts";
import { LABEL_NODE, LABEL_PARENT, LABEL_TURN, LABEL_X, LABEL_Y, PathSearch } from "../search/labels.ts";
import { BestPath } from "../search/targets.ts";
import { slackAt, Traveller } from "../traveller.ts";

/** A bend is the x and y of its centre, then its radius as the path arrives and as it leaves, signed as for `setTangent`. */
export const BEND_ARRIVE: i32 = 2;
export const BEND_LEAVE: i32 = 3;
/** The angle walked round it, anticlockwise, and its circle, or -1 for an end of the path. */
export const BEND_TURN: i32 = 4;
export const BEND_CIRCLE: i32 = 5;
export const BEND_SIZE: i32 = 6;

/** Each bend that is added splits a leg, whose halves may need more. They never need this many. */
const MOST_SPLITS: i32 = 8;

export class Bends {
  /** From the goal back to the start. */
  static chain: F64 = NO_F64;
  /** Room for the walls beside a leg or a bend. The grid finds those sooner than the tree. */
  static nearby: I32 = NO_I32;
  /** The circle that the leg comes most too near, and by how much. */
  static grazed: i32 = 0;
  static overlap: f64 = NaN;
}

export function reserveBends(): void {
  Bends.chain = newList(256);
  Bends.nearby = allocI32(wallCount());
}

// @inline
function noteGraze(circle: i32): void {
  const left = Math.abs(leftOfLeg(centreX(circle), centreY(circle)));
  const overlap = coreOf(circle) + Traveller.radius - left;
  if (overlap >= Bends.overlap) weighGraze(circle, overlap);
}

function weighGraze(circle: i32, overlap: f64): void {
  if (overlap === Bends.overlap && circle > Bends.grazed) return;
  const along = alongLeg(centreX(circle), centreY(circle));
  if (along <= 0 || along >= Leg.length || overlap <= 4 * slackOfCircle(circle)) return;
  Bends.grazed = circle;
  Bends.overlap = overlap;
}

/** The circle that the leg comes most too near, or -1. */
function findGraze(): i32 {
  Bends.grazed = -1;
  Bends.overlap = 4 * slackAt(Leg.x, Leg.y);
  const count = gatherWallsAlong(Leg.x, Leg.y, Leg.toX, Leg.toY, Traveller.radius, STOPS_AGENTS, Bends.nearby);
  for (let k = 0; k < 2 * count; k++) noteGraze(2 * Bends.nearby[k >> 1] + (k & 1));
  for (let circle = firstDisc(Traveller.radius - Traveller.squeezed); circle >= 0; circle = nextDisc())
    noteGraze(circle);
  return Bends.grazed;
}

/** Makes the leg the one from a circle to the last bend of the chain. */
function aimAtChain(x: f64, y: f64, leave: f64): void {
  const chain = Bends.chain;
  const last = endOf(chain) - BEND_SIZE;
  setTangent(x, y, leave, chain[last], chain[last + 1], chain[last + BEND_ARRIVE]);
}

/** Adds a bend, after those that the leg from it needs. */
function chainBend(x: f64, y: f64, arrive: f64, leave: f64, turn: f64, circle: i32, splits: i32): void {
  for (; splits > 0; splits--) {
    aimAtChain(x, y, leave);
    const grazed = findGraze();
    if (grazed < 0) break;
    const grazedX = centreX(grazed);
    const grazedY = centreY(grazed);
    const radius = leftOfLeg(grazedX, grazedY) > 0 ? fullRadiusOf(grazed) : -fullRadiusOf(grazed);
    const passX = grazedX + radius * Leg.uy;
    const passY = grazedY - radius * Leg.ux;
    if (!mayJoin(passX, passY, passX, passY)) break;
    chainBend(grazedX, grazedY, radius, radius, 0, grazed, splits - 1);
  }
  Bends.chain = append(append(append(Bends.chain, x, y), arrive, leave), turn, toFloat(circle));
}

export function chainBestPath(): void {
  const labels = PathSearch.labels;
  const splits = Traveller.radius > 0 ? MOST_SPLITS : 0;
  let turn = BestPath.turn;
  setEnd(Bends.chain, FIRST);
  chainBend(BestPath.x, BestPath.y, 0, 0, 0, -1, 0);
  for (let parent = BestPath.parent; parent !== 0; parent = nearestInt(labels[(parent >> 1) + LABEL_PARENT])) {
    const label = parent >> 1;
    const node = nearestInt(labels[label + LABEL_NODE]);
    const radius = node < 0 ? 0.0 : fullRadiusOf(node >> 1);
    const x = labels[label + LABEL_X];
    chainBend(x, labels[label + LABEL_Y], sideOf(node) * radius, sideOf(parent) * radius, turn, node >> 1, splits);
    turn = labels[label + LABEL_TURN];
  }
}

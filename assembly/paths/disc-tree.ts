// The discs that are heeded, as a tree of capsules. Boxes would stick out of a slanting row of discs; a capsule fits it.

import { distanceFromSegment } from "../geometry/segment.ts";
import { BLUR } from "../geometry/tolerances.ts";
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { partition } from "../world/walls/tree/build.ts";
import { Avoided, centreX, centreY, circleOfDisc, radiusOf } from "./circles.ts";
import { Leg } from "./leg.ts";
import { slackAt } from "./traveller.ts";

/** A node is the x1, y1, x2, y2 of its capsule, then these. The capsule holds the circles of the discs below it. */
export const NODE_RADIUS: i32 = 4;
/** The circle of a leaf, or -1. */
export const NODE_CIRCLE: i32 = 5;
/** The node after all those below it. Its first child follows it at once, and the second is after that. */
export const NODE_AFTER: i32 = 6;
export const NODE_SIZE: i32 = 7;

export class DiscTree {
  static nodes: F64 = NO_F64;
  static end: i32 = 0;
  /** The circles in the order of the leaves, and room to sort them by. */
  static circles: I32 = NO_I32;
  static keys: F64 = NO_F64;
}

/** A walk through the tree, to the circles that come within `reach` of a line. */
class DiscWalk {
  /** The node to go on from. */
  static node: i32 = 0;
  /** The line's start, unit heading and length. */
  static x: f64 = NaN;
  static y: f64 = NaN;
  static ux: f64 = NaN;
  static uy: f64 = NaN;
  static length: f64 = NaN;
  static reach: f64 = NaN;
}

export function reserveDiscTree(): void {
  DiscTree.nodes = allocF64(2 * NODE_SIZE * Avoided.count);
  DiscTree.circles = allocI32(Avoided.count);
  DiscTree.keys = allocF64(Avoided.count);
}

/** Lays a node's capsule between the outermost of some circles, on the axis where they spread further, and gives that. */
function fitCapsule(node: i32, from: i32, to: i32): i32 {
  const nodes = DiscTree.nodes;
  const circles = DiscTree.circles;
  let left = circles[from];
  let right = left;
  let bottom = left;
  let top = left;
  for (let k = from + 1; k < to; k++) {
    if (centreX(circles[k]) < centreX(left)) left = circles[k];
    if (centreX(circles[k]) > centreX(right)) right = circles[k];
    if (centreY(circles[k]) < centreY(bottom)) bottom = circles[k];
    if (centreY(circles[k]) > centreY(top)) top = circles[k];
  }
  const isTall = centreY(top) - centreY(bottom) > centreX(right) - centreX(left);
  nodes[node] = centreX(isTall ? bottom : left);
  nodes[node + 1] = centreY(isTall ? bottom : left);
  nodes[node + 2] = centreX(isTall ? top : right);
  nodes[node + 3] = centreY(isTall ? top : right);
  let radius: f64 = 0;
  for (let k = from; k < to; k++) {
    radius = maxOf(
      radius,
      distanceFromSegment(nodes, node, centreX(circles[k]), centreY(circles[k])) + radiusOf(circles[k]),
    );
  }
  nodes[node + NODE_RADIUS] = radius;
  return isTall ? 1 : 0;
}

function addNode(from: i32, to: i32): void {
  const circles = DiscTree.circles;
  const node = DiscTree.end;
  DiscTree.end += NODE_SIZE;
  const axis = fitCapsule(node, from, to);
  DiscTree.nodes[node + NODE_CIRCLE] = toFloat(to - from > 1 ? -1 : circles[from]);
  if (to - from > 1) {
    const middle = (from + to) >> 1;
    for (let k = from; k < to; k++) DiscTree.keys[k] = axis === 0 ? centreX(circles[k]) : centreY(circles[k]);
    partition(circles, DiscTree.keys, from, to - 1, middle);
    addNode(from, middle);
    addNode(middle, to);
  }
  DiscTree.nodes[node + NODE_AFTER] = toFloat(DiscTree.end);
}

/** Builds the tree afresh, for at least one disc. Its root is node 0. */
export function plantDiscTree(): void {
  for (let disc = 0; disc < Avoided.heeded; disc++) DiscTree.circles[disc] = circleOfDisc(disc);
  DiscTree.end = 0;
  addNode(0, Avoided.heeded);
}

// @inline
function mayTouchLine(node: i32): bool {
  const nodes = DiscTree.nodes;
  const ax = nodes[node] - DiscWalk.x;
  const ay = nodes[node + 1] - DiscWalk.y;
  const bx = nodes[node + 2] - DiscWalk.x;
  const by = nodes[node + 3] - DiscWalk.y;
  const aLeft = DiscWalk.ux * ay - DiscWalk.uy * ax;
  const bLeft = DiscWalk.ux * by - DiscWalk.uy * bx;
  const aAlong = DiscWalk.ux * ax + DiscWalk.uy * ay;
  const bAlong = DiscWalk.ux * bx + DiscWalk.uy * by;
  const beside = maxOf(minOf(aLeft, bLeft), -maxOf(aLeft, bLeft));
  const beyond = maxOf(minOf(aAlong, bAlong) - DiscWalk.length, -maxOf(aAlong, bAlong));
  const blur = BLUR * (Math.abs(ax) + Math.abs(ay) + Math.abs(bx) + Math.abs(by));
  return maxOf(beside, beyond) <= nodes[node + NODE_RADIUS] + DiscWalk.reach + blur;
}

/** The circle of the next disc of the walk, or -1. */
export function nextDisc(): i32 {
  while (DiscWalk.node < DiscTree.end) {
    const node = DiscWalk.node;
    const mayTouch = mayTouchLine(node);
    DiscWalk.node = mayTouch ? node + NODE_SIZE : nearestInt(DiscTree.nodes[node + NODE_AFTER]);
    if (mayTouch && DiscTree.nodes[node + NODE_CIRCLE] >= 0) return nearestInt(DiscTree.nodes[node + NODE_CIRCLE]);
  }
  return -1;
}

function firstDiscAlong(x: f64, y: f64, ux: f64, uy: f64, length: f64, reach: f64): i32 {
  DiscWalk.node = 0;
  DiscWalk.x = x;
  DiscWalk.y = y;
  DiscWalk.ux = ux;
  DiscWalk.uy = uy;
  DiscWalk.length = length;
  DiscWalk.reach = reach + 4 * slackAt(x, y);
  return nextDisc();
}

/** The first of the heeded discs' circles that may be within `reach` of the leg, or -1. `nextDisc` gives the rest. */
// @inline
export function firstDisc(reach: f64): i32 {
  return Avoided.heeded > 0 ? firstDiscAlong(Leg.x, Leg.y, Leg.ux, Leg.uy, Leg.length, reach) : -1;
}

/** The same for a point. */
export function firstDiscNear(x: f64, y: f64, reach: f64): i32 {
  return Avoided.heeded > 0 ? firstDiscAlong(x, y, 1, 0, 0, reach) : -1;
}

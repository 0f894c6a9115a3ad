// The graph as it is with discs to avoid. Its lists go in a cache of their own, so that they leave nothing behind.

import { bearing } from "../../geometry/angles.ts";
import { closeArc, isArcOpen, openGaps } from "../../geometry/gaps.ts";
import { distanceFromSegment } from "../../geometry/segment.ts";
import { GRID_ROUNDING } from "../../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../../primitives/list.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Avoided, centreX, centreY, discOfCircle, heedFirstDiscs, radiusOf, sideOf } from "../circles.ts";
import { clearsDiscs, isBlockedAgain, isClear } from "../clearance.ts";
import { DiscTree, NODE_AFTER, NODE_CIRCLE, NODE_RADIUS, NODE_SIZE, plantDiscTree } from "../disc-tree.ts";
import { Leg, setTangent } from "../leg.ts";
import { beginSweep, Sweep, sweepForCorners } from "../sweep.ts";
import { Traveller } from "../traveller.ts";
import { Cache, emptyLog, LINKS, recall, remember, reserveSpareCache, swapCaches, useList } from "./cache.ts";
import {
  aimLink,
  beginLinks,
  FIRST_CLOCKWISE,
  FIRST_LINK,
  finishLinks,
  keepLink,
  LINK_NODE,
  LINK_SIZE,
  LINKS_HORIZON,
  LinkList,
} from "./link-list.ts";
import { linkPointToCorners, useLinksOfCorner } from "./links.ts";

class Detours {
  /** The bearings on which a leg has not run into a disc yet. */
  static headings: F64 = NO_F64;
  /** By the length of a leg: nodes of the tree that it may reach, and as `~circle` the discs that it has passed. */
  static queue: F64 = NO_F64;
}

export function reserveDetours(): void {
  Detours.headings = newList(64);
  Detours.queue = newList(256);
  let buckets = 4096;
  while (buckets < 16 * Avoided.count && buckets < 65536) buckets *= 2;
  reserveSpareCache(buckets);
}

/** Begins the graph afresh, now that more discs are heeded than the `before` that were. */
export function renewDetours(before: i32): void {
  if (before === 0) swapCaches();
  emptyLog(Cache.log, Cache.buckets);
  plantDiscTree();
}

function tryLink(clockwise: i32, to: i32): void {
  if (aimLink(clockwise, to) && !isBlockedAgain() && isClear(Traveller.squeezed)) keepLink(clockwise, to);
}

/** The bearing of the leg that leaves one way and touches a circle, whose radius is signed as for `setTangent`. */
// @inline
function headingPast(clockwise: i32, x: f64, y: f64, radius: f64): f64 {
  setTangent(LinkList.x, LinkList.y, sideOf(clockwise) * LinkList.radius, x, y, radius);
  return bearing(Leg.ux, Leg.uy);
}

/** Closes the headings on which a leg would run into a disc's circle, or graze it and so be two links end to end. */
function hideBehind(clockwise: i32, circle: i32): void {
  const from = headingPast(clockwise, centreX(circle), centreY(circle), radiusOf(circle)) - GRID_ROUNDING;
  const to = headingPast(clockwise, centreX(circle), centreY(circle), -radiusOf(circle)) + GRID_ROUNDING;
  if ((from < to ? to - from : to - from + 4) > 3) return;
  Detours.headings = closeArc(Detours.headings, from < 0 ? from + 4 : from, to > 4 ? to - 4 : to);
}

/** The outermost heading that touches a capsule, with that on its left (`side` 1) or its right (-1). */
function edgeOfCapsule(clockwise: i32, node: i32, side: f64): f64 {
  const nodes = DiscTree.nodes;
  const radius = side * nodes[node + NODE_RADIUS];
  const first = headingPast(clockwise, nodes[node], nodes[node + 1], radius);
  // It is the outermost if the other end lies further in.
  const inward = Leg.ux * (nodes[node + 3] - nodes[node + 1]) - Leg.uy * (nodes[node + 2] - nodes[node]);
  return side * inward >= 0 ? first : headingPast(clockwise, nodes[node + 2], nodes[node + 3], radius);
}

function queueCapsule(node: i32, horizon: f64): void {
  const gap = distanceFromSegment(DiscTree.nodes, node, LinkList.x, LinkList.y) - DiscTree.nodes[node + NODE_RADIUS];
  if (gap <= horizon) Detours.queue = push(Detours.queue, gap - LinkList.radius, node);
}

function linkDisc(clockwise: i32, circle: i32, gap: f64): void {
  for (let to = 2 * circle; to < 2 * circle + 2; to++) {
    const heading = headingPast(clockwise, centreX(circle), centreY(circle), sideOf(to) * radiusOf(circle));
    if (isArcOpen(Detours.headings, heading, heading)) tryLink(clockwise, to);
  }
  if (gap > 0) Detours.queue = push(Detours.queue, gap + LinkList.radius + radiusOf(circle), ~circle);
}

/** Adds the links to discs that leave one way. They are taken outwards, so that those passed hide those behind. */
function linkDiscsOneWay(clockwise: i32, horizon: f64): void {
  const nodes = DiscTree.nodes;
  openGaps(Detours.headings, 0, 4);
  setEnd(Detours.queue, FIRST);
  queueCapsule(0, horizon);
  while (endOf(Detours.queue) > FIRST && endOf(Detours.headings) > FIRST) {
    const gap = leastKey(Detours.queue);
    const node = pop(Detours.queue);
    if (node < 0) {
      hideBehind(clockwise, ~node);
      continue;
    }
    const circle = nearestInt(nodes[node + NODE_CIRCLE]);
    if (circle >= 0) {
      if (circle !== LinkList.circle) linkDisc(clockwise, circle, gap);
    } else if (
      gap <= LinkList.radius ||
      isArcOpen(Detours.headings, edgeOfCapsule(clockwise, node, 1), edgeOfCapsule(clockwise, node, -1))
    ) {
      queueCapsule(node + NODE_SIZE, horizon);
      queueCapsule(nearestInt(nodes[node + NODE_SIZE + NODE_AFTER]), horizon);
    }
  }
}

function linkDiscs(horizon: f64): void {
  if (Avoided.heeded === 0) return;
  linkDiscsOneWay(0, horizon);
  if (LinkList.circle >= 0) linkDiscsOneWay(1, horizon);
}

/** Begins a corner's links, with those among walls alone that the discs allow. Gives its horizon. */
function sieveLinks(end: i32): f64 {
  const heeded = Avoided.heeded;
  heedFirstDiscs(0);
  swapCaches();
  useLinksOfCorner(end);
  swapCaches();
  heedFirstDiscs(heeded);
  const links = Cache.store;
  const horizon = links[Cache.at + LINKS_HORIZON];
  const split = Cache.at + nearestInt(links[Cache.at + FIRST_CLOCKWISE]);
  const last = Cache.end;
  const first = Cache.at + FIRST_LINK;
  beginLinks(end, centreX(end), centreY(end));
  for (let link = first; link < last; link += LINK_SIZE) {
    const clockwise = link < split ? 0 : 1;
    const to = nearestInt(links[link + LINK_NODE]);
    if (aimLink(clockwise, to) && clearsDiscs(Traveller.squeezed)) keepLink(clockwise, to);
  }
  return horizon;
}

/** Begins a disc's links, with those to corners. A corner lies on a tangent to a circle a berth wider or narrower. */
function linkDiscToCorners(circle: i32): void {
  beginLinks(circle, centreX(circle), centreY(circle));
  for (let way = 0; way < 4; way++) {
    beginSweep(LinkList.x, LinkList.y, sideOf(way >> 1) * LinkList.radius - sideOf(way) * Traveller.squeezed);
    sweepForCorners(Infinity);
    for (let k = FIRST; k < endOf(Sweep.found); k++) tryLink(way >> 1, 2 * nearestInt(Sweep.found[k]) + (way & 1));
  }
}

/** Makes the links from a free point, to the corners nearer than `range` and to discs, the cache's list in hand. */
export function useLinksOfPoint(x: f64, y: f64, range: f64): void {
  linkPointToCorners(x, y, range);
  linkDiscs(Infinity);
  useList(finishLinks(Infinity), 0);
}

/** Makes a circle's links the cache's list in hand. */
export function useLinksOfCircle(circle: i32): void {
  if (Avoided.heeded === 0) {
    useLinksOfCorner(circle);
  } else if (!recall(circle, LINKS)) {
    let horizon: f64 = Infinity;
    if (discOfCircle(circle) < 0) horizon = sieveLinks(circle);
    else linkDiscToCorners(circle);
    linkDiscs(horizon);
    remember(circle, LINKS, finishLinks(horizon));
  }
}

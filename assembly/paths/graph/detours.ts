// The graph as it is with discs to avoid. Its lists go in a cache of their own, so that they leave nothing behind.

import { bearing } from "../../geometry/angles.ts";
import { closeArc, isArcOpen, openGaps } from "../../geometry/gaps.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { GRID_ROUNDING } from "../../geometry/tolerances.ts";
import { endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../../primitives/list.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Avoided, centreX, centreY, circleOfDisc, discOfCircle, heedFirstDiscs, radiusOf, sideOf } from "../circles.ts";
import { clearsDiscs, isBlockedAgain, isClear } from "../clearance.ts";
import { Leg } from "../leg.ts";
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
  setLinkTangent,
} from "./link-list.ts";
import { linkPointToCorners, useLinksOfCorner } from "./links.ts";

class Detours {
  /** The bearings on which a leg has not run into a disc yet. */
  static headings: F64 = NO_F64;
  /** By the length of a leg: circles that it may reach, and as `~circle` those that it has passed. */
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
}

function tryLink(clockwise: i32, to: i32): void {
  if (aimLink(clockwise, to) && !isBlockedAgain() && isClear(Traveller.squeezed)) keepLink(clockwise, to);
}

/** Closes the headings on which a leg would run into a disc's circle, or graze it and so be two links end to end. */
function hideBehind(clockwise: i32, circle: i32): void {
  setLinkTangent(clockwise, 2 * circle);
  const from = bearing(Leg.ux, Leg.uy) - GRID_ROUNDING;
  setLinkTangent(clockwise, 2 * circle + 1);
  const to = bearing(Leg.ux, Leg.uy) + GRID_ROUNDING;
  if ((from < to ? to - from : to - from + 4) > 3) return;
  Detours.headings = closeArc(Detours.headings, from < 0 ? from + 4 : from, to > 4 ? to - 4 : to);
}

/** Adds the links to discs that leave one way. They are taken outwards, so that those passed hide those behind. */
function linkDiscsOneWay(clockwise: i32, horizon: f64): void {
  openGaps(Detours.headings, 0, 4);
  setEnd(Detours.queue, FIRST);
  for (let circle = circleOfDisc(0); circle < circleOfDisc(Avoided.heeded); circle++) {
    const gap = lengthOf(centreX(circle) - LinkList.x, centreY(circle) - LinkList.y) - radiusOf(circle);
    if (circle !== LinkList.circle && gap <= horizon)
      Detours.queue = push(Detours.queue, gap - LinkList.radius, circle);
  }
  while (endOf(Detours.queue) > FIRST && endOf(Detours.headings) > FIRST) {
    const gap = leastKey(Detours.queue);
    const circle = pop(Detours.queue);
    if (circle < 0) {
      hideBehind(clockwise, ~circle);
      continue;
    }
    for (let to = 2 * circle; to < 2 * circle + 2; to++) {
      setLinkTangent(clockwise, to);
      const heading = bearing(Leg.ux, Leg.uy);
      if (isArcOpen(Detours.headings, heading, heading)) tryLink(clockwise, to);
    }
    if (gap > 0) Detours.queue = push(Detours.queue, gap + LinkList.radius + radiusOf(circle), ~circle);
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

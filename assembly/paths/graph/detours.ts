// The graph as it is with discs to avoid. Its lists go in a cache of their own, so that they leave nothing behind.

import { lengthOf } from "../../geometry/segment.ts";
import { endOf, FIRST } from "../../primitives/list.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Avoided, centreX, centreY, circleOfDisc, discOfCircle, heedFirstDiscs, radiusOf, sideOf } from "../circles.ts";
import { clearsDiscs, isBlockedAgain, isClear } from "../clearance.ts";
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
import { isCorner } from "./sectors.ts";

export function reserveDetours(): void {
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

function linkDiscs(horizon: f64): void {
  const ways = LinkList.circle < 0 ? 2 : 4;
  for (let circle = circleOfDisc(0); circle < circleOfDisc(Avoided.heeded); circle++) {
    const distance = lengthOf(centreX(circle) - LinkList.x, centreY(circle) - LinkList.y);
    if (circle === LinkList.circle || distance - radiusOf(circle) > horizon || !isCorner(circle)) continue;
    for (let way = 0; way < ways; way++) tryLink(way >> 1, 2 * circle + (way & 1));
  }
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

// The graph that paths are found in. A corner's links are worked out when a search first reaches it, and after an edit
// only along the bearings on which that lies.

import { bearing, findSilhouette, Silhouette } from "../../geometry/angles.ts";
import { closeArc, isArcOpen, openGaps } from "../../geometry/gaps.ts";
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { centreX, centreY, fullRadiusOf } from "../circles.ts";
import { isBlockedAgain, isClear, isClearAmong } from "../clearance.ts";
import { beginSweep, Sweep, skipBearings, sweepForCorners } from "../sweep.ts";
import { Traveller } from "../traveller.ts";
import { Cache, firstUncheckedEdit, LINKS, markChecked, recall, remember } from "./cache.ts";
import { boxOfEdit, Edits, nextEditNear } from "./edits.ts";
import {
  aimLink,
  bearingOfCircle,
  beginLinks,
  copyLink,
  FIRST_CLOCKWISE,
  FIRST_LINK,
  finishLinks,
  keepLink,
  LINK_BEARING,
  LINK_SIZE,
  LINKS_BOX,
  LINKS_HORIZON,
  LinkList,
} from "./link-list.ts";

/** Widens a filter. */
const GENEROUS: f64 = 1.001;

class Revision {
  /** The bearings that no edit lies on. */
  static spared: F64 = NO_F64;
  /** The box and horizon of the list so far. */
  static header: F64 = NO_F64;
}

export function reserveLinks(): void {
  Revision.spared = newList(64);
  Revision.header = allocF64(FIRST_LINK);
}

/** Adds the links to the corners that a sweep found. Only a sweep of all bearings finds every wall that may block them. */
function linkCorners(sweptAll: bool): void {
  const sides = LinkList.circle < 0 ? 1 : 2;
  for (let k = FIRST; k < endOf(Sweep.found); k++) {
    const corner = nearestInt(Sweep.found[k]);
    if (!sweptAll && isSpared(bearingOfCircle(corner))) continue;
    for (let way = 0; way < 2 * sides; way++) {
      const to = 2 * corner + (way & 1);
      if (!aimLink(way >> 1, to)) continue;
      if (sweptAll ? isClearAmong(Sweep.walls) : !isBlockedAgain() && isClear(Traveller.squeezed))
        keepLink(way >> 1, to);
    }
  }
}

/** Begins the links of a free point, with those to the corners nearer than `range`. They all count as anticlockwise. */
export function linkPointToCorners(x: f64, y: f64, range: f64): void {
  beginLinks(-1, x, y);
  beginSweep(x, y, 0);
  sweepForCorners(range);
  linkCorners(true);
}

function isSpared(towards: f64): bool {
  return isArcOpen(Revision.spared, towards, towards);
}

/** Finds the bearings that the edits near the recalled list leave alone. None is at its centre. False if there are none. */
function findSpared(x: f64, y: f64, reach: f64): bool {
  const links = Cache.store;
  const box = Cache.at + LINKS_BOX;
  let isEdited = false;
  openGaps(Revision.spared, 0, 4);
  for (let edit = firstUncheckedEdit(); endOf(Revision.spared) > FIRST; edit++) {
    edit = nextEditNear(edit, links[box], links[box + 1], links[box + 2], links[box + 3], reach);
    if (edit === Edits.count) break;
    isEdited = true;
    const at = boxOfEdit(edit);
    const left = Edits.boxes[at] - reach - x;
    const bottom = Edits.boxes[at + 1] - reach - y;
    const right = Edits.boxes[at + 2] + reach - x;
    const top = Edits.boxes[at + 3] + reach - y;
    findSilhouette(left, bottom, right, top);
    const from = bearing(Silhouette.fromX, Silhouette.fromY);
    Revision.spared = closeArc(Revision.spared, from, bearing(Silhouette.toX, Silhouette.toY));
  }
  return isEdited;
}

/** Carries over what is spared of the recalled list, and spares the sweep those bearings. */
function keepSpared(): void {
  const links = Cache.store;
  const spared = Revision.spared;
  const split = Cache.at + nearestInt(links[Cache.at + FIRST_CLOCKWISE]);
  for (let k = LINKS_BOX; k <= LINKS_HORIZON; k++) Revision.header[k] = links[Cache.at + k];
  for (let link = Cache.at + FIRST_LINK; link < Cache.end; link += LINK_SIZE) {
    if (isSpared(links[link + LINK_BEARING])) copyLink(link < split ? 0 : 1, links, link);
  }
  for (let k = FIRST; k < endOf(spared); k += 2) skipBearings(spared[k], spared[k + 1]);
}

/** Gives a list the box round what the sweep saw, which is endless where it saw no wall, and round the box before. */
function fitBox(links: F64, x: f64, y: f64): void {
  const before = Revision.header;
  const open = Sweep.gaps;
  links[LINKS_BOX] = isArcOpen(open, 2, 4) ? -Infinity : minOf(before[LINKS_BOX], x + Sweep.minX);
  links[LINKS_BOX + 1] = isArcOpen(open, 3, 1) ? -Infinity : minOf(before[LINKS_BOX + 1], y + Sweep.minY);
  links[LINKS_BOX + 2] = isArcOpen(open, 0, 2) ? Infinity : maxOf(before[LINKS_BOX + 2], x + Sweep.maxX);
  links[LINKS_BOX + 3] = isArcOpen(open, 1, 3) ? Infinity : maxOf(before[LINKS_BOX + 3], y + Sweep.maxY);
}

/** Makes the links of a wall's end, among walls alone, the cache's list in hand. */
export function useLinksOfCorner(end: i32): void {
  let isKnown = recall(end, LINKS);
  if (isKnown && firstUncheckedEdit() === Edits.count) return;
  const x = centreX(end);
  const y = centreY(end);
  // A link stays within a radius of the line between centres, and walls bear on it from a radius further off.
  const reach = 2 * fullRadiusOf(end);
  isKnown = isKnown && nextEditNear(firstUncheckedEdit(), x, y, x, y, reach * GENEROUS) === Edits.count;
  if (isKnown && !findSpared(x, y, reach)) {
    markChecked();
    return;
  }
  beginLinks(end, x, y);
  beginSweep(x, y, 0);
  if (isKnown) keepSpared();
  else clearHeader(x, y);
  sweepForCorners(Infinity);
  linkCorners(!isKnown);
  const links = finishLinks(maxOf(Revision.header[LINKS_HORIZON], GENEROUS * Sweep.horizon));
  fitBox(links, x, y);
  remember(end, LINKS, links);
}

function clearHeader(x: f64, y: f64): void {
  for (let k = 0; k < 4; k++) Revision.header[LINKS_BOX + k] = (k & 1) === 0 ? x : y;
  Revision.header[LINKS_HORIZON] = 0;
}

// The graph that paths are found in: the clear tangents between corners' circles, worked out for a corner when a search
// first reaches it. Node 2e passes wall end e anticlockwise, keeping it on the left, and node 2e + 1 clockwise.

import { append, endOf, FIRST, newList, setEnd } from "../primitives/list.ts";
import { toFloat } from "../primitives/math.ts";
import { type F64, NO_F64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Walls } from "../world/walls/state.ts";
import { LINKS, recall, remember, SLOTS_PER_END, useList } from "./cache.ts";
import { isClearAmong } from "./clearance.ts";
import { stationAt } from "./corners.ts";
import { Leg, setTangent } from "./leg.ts";
import { Sweep, sweep } from "./sweep.ts";
import { Terrain } from "./terrain.ts";

/** A list of links begins with the box outside which no wall bears on it. Then comes how far its corner can see. */
export const LINKS_HORIZON: i32 = FIRST + 4;
/** Where the links that leave clockwise begin. Those that leave anticlockwise come before them. */
export const FIRST_CLOCKWISE: i32 = FIRST + 5;
export const FIRST_LINK: i32 = FIRST + 6;
export const LINK_NODE: i32 = 0;
export const LINK_LENGTH: i32 = 1;
/** The stations at its two ends. */
export const LINK_LEAVE: i32 = 2;
export const LINK_ARRIVE: i32 = 3;
export const LINK_SIZE: i32 = 4;

export class Links {
  static found: F64 = NO_F64;
}

export function reserveLinks(): void {
  Links.found = newList(256);
}

/** 1 for an anticlockwise node, -1 for a clockwise one. */
// @inline
export function sideOf(node: i32): f64 {
  return toFloat(1 - 2 * (node & 1));
}

/** A cheap first test: the leg would touch the node's circle on the side that the end's own wall takes up. */
function facesOwnWall(node: i32): bool {
  const walls = Walls.segments;
  const at = node & ~1;
  const toLeft = Leg.ux * (walls[(at ^ 2) + 1] - walls[at + 1]) - Leg.uy * (walls[at ^ 2] - walls[at]);
  return sideOf(node) * toLeft < -4 * Terrain.slack;
}

/** The station where the leg touches a node's circle, or NaN. */
export function stationOfLeg(node: i32): f64 {
  return stationAt(node >> 1, sideOf(node) * Leg.uy, -sideOf(node) * Leg.ux);
}

/** `from` is a node at the centre of the sweep, or negative for that point itself. */
function tryLink(from: i32, to: i32): void {
  const radius = from < 0 ? 0.0 : sideOf(from) * Terrain.radius;
  setTangent(Sweep.x, Sweep.y, radius, Walls.segments[to & ~1], Walls.segments[to | 1], sideOf(to) * Terrain.radius);
  if (facesOwnWall(to) || (from >= 0 && facesOwnWall(from))) return;
  const arrive = stationOfLeg(to);
  if (Number.isNaN(arrive)) return;
  const leave = from < 0 ? 0.0 : stationOfLeg(from);
  if (Number.isNaN(leave)) return;
  if (!isClearAmong(Sweep.walls)) return;
  Links.found = append(append(Links.found, toFloat(to), Leg.length), leave, arrive);
}

function findLinks(end: i32, x: f64, y: f64, range: f64): void {
  setEnd(Links.found, FIRST_LINK);
  sweep(x, y, range, true);
  // A free point has no sides: its links all count as anticlockwise, and the second pass finds none.
  for (let from = 2 * end; from < 2 * end + 2; from++) {
    Links.found[FIRST_CLOCKWISE] = Links.found[0];
    for (let k = FIRST; k < endOf(Sweep.ends) && from !== -1; k++) {
      const other = nearestInt(Sweep.ends[k]);
      tryLink(from, 2 * other);
      tryLink(from, 2 * other + 1);
    }
  }
}

/** Makes the links from a free point, to corners nearer than `range`, the cache's list in hand. */
export function useLinksOfPoint(x: f64, y: f64, range: f64): void {
  findLinks(-1, x, y, range);
  useList(Links.found, 0);
}

export function useLinksOfCorner(end: i32): void {
  const slot = SLOTS_PER_END * end + LINKS;
  if (recall(slot)) return;
  const x = Walls.segments[2 * end];
  const y = Walls.segments[2 * end + 1];
  findLinks(end, x, y, Infinity);
  const links = Links.found;
  links[FIRST] = x + Sweep.minX;
  links[FIRST + 1] = y + Sweep.minY;
  links[FIRST + 2] = x + Sweep.maxX;
  links[FIRST + 3] = y + Sweep.maxY;
  links[LINKS_HORIZON] = 1.001 * Sweep.horizon;
  remember(slot, links);
}

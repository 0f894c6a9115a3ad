// The links of one circle or point: the clear tangents from it to other circles. They are listed by the node that they
// lead to, so that the order in which they were found has no say in a tie.

import { bearing } from "../../geometry/angles.ts";
import { BLUR } from "../../geometry/tolerances.ts";
import { append, appendIndex, endOf, FIRST, leastKey, newList, pop, push, setEnd } from "../../primitives/list.ts";
import { toFloat } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Walls } from "../../world/walls/state.ts";
import { centreX, centreY, discOfCircle, radiusOf, sideOf } from "../circles.ts";
import { Leg, setTangent } from "../leg.ts";
import { Traveller } from "../traveller.ts";
import { stationOfLeg } from "./sectors.ts";

/** A list begins with the box outside which no wall bears on it. Then comes how far its centre can see. */
export const LINKS_BOX: i32 = FIRST;
export const LINKS_HORIZON: i32 = FIRST + 4;
/** Where the links that leave clockwise begin. Those that leave anticlockwise come before them. */
export const FIRST_CLOCKWISE: i32 = FIRST + 5;
export const FIRST_LINK: i32 = FIRST + 6;

export const LINK_LENGTH: i32 = 0;
/** From centre to centre. */
export const LINK_BEARING: i32 = 1;
/** The stations at its two ends. */
export const LINK_LEAVE: i32 = 2;
export const LINK_ARRIVE: i32 = 3;
export const LINK_NODE: i32 = 4;
export const LINK_SIZE: i32 = 5;

/** Above every node. */
const CLOCKWISE_RANK: f64 = 4294967296;

export class LinkList {
  /** The circle that they leave, or -1 for a point. */
  static circle: i32 = 0;
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
  /** The stations of the link in hand. */
  static leave: f64 = NaN;
  static arrive: f64 = NaN;
  /** The links as they were found, a heap of their places there, and the finished list. */
  static loose: F64 = NO_F64;
  static order: F64 = NO_F64;
  static links: F64 = NO_F64;
}

export function reserveLinkList(): void {
  LinkList.loose = newList(256);
  LinkList.order = newList(128);
  LinkList.links = newList(256);
}

export function beginLinks(circle: i32, x: f64, y: f64): void {
  LinkList.circle = circle;
  LinkList.x = x;
  LinkList.y = y;
  LinkList.radius = circle < 0 ? 0.0 : radiusOf(circle);
  setEnd(LinkList.loose, FIRST);
}

/** A cheap first test: the leg would touch the node's circle on the side that the end's own wall takes up. */
// @inline
function facesOwnWall(node: i32): bool {
  if (discOfCircle(node >> 1) >= 0) return false;
  const walls = Walls.segments;
  const at = node & ~1;
  const dx = walls[at ^ 2] - walls[at];
  const dy = walls[(at ^ 2) + 1] - walls[at + 1];
  const inside = sideOf(node) * (Leg.uy * dx - Leg.ux * dy);
  if (inside <= 0) return false;
  const blur =
    4 * Traveller.leastSlack + BLUR * (Math.abs(dx) + Math.abs(dy) + Math.abs(walls[at]) + Math.abs(walls[at + 1]));
  return inside > blur;
}

/** Makes the leg the tangent to a node. */
// @inline
function setLinkTangent(clockwise: i32, to: i32): void {
  const leave = sideOf(clockwise) * LinkList.radius;
  setTangent(LinkList.x, LinkList.y, leave, centreX(to >> 1), centreY(to >> 1), sideOf(to) * radiusOf(to >> 1));
}

/** The same, and says whether it touches both circles where they are open. */
export function aimLink(clockwise: i32, to: i32): bool {
  const from = 2 * LinkList.circle + clockwise;
  setLinkTangent(clockwise, to);
  if (facesOwnWall(to) || (from >= 0 && facesOwnWall(from))) return false;
  LinkList.arrive = stationOfLeg(to);
  if (Number.isNaN(LinkList.arrive)) return false;
  LinkList.leave = from < 0 ? 0.0 : stationOfLeg(from);
  return !Number.isNaN(LinkList.leave);
}

function addLink(clockwise: i32, to: i32, length: f64, towards: f64, leave: f64, arrive: f64): void {
  LinkList.order = push(LinkList.order, toFloat(clockwise) * CLOCKWISE_RANK + toFloat(to), endOf(LinkList.loose));
  LinkList.loose = appendIndex(append(append(LinkList.loose, length, towards), leave, arrive), to);
}

export function bearingOfCircle(circle: i32): f64 {
  return bearing(centreX(circle) - LinkList.x, centreY(circle) - LinkList.y);
}

/** Adds the link that was last aimed. */
export function keepLink(clockwise: i32, to: i32): void {
  addLink(clockwise, to, Leg.length, bearingOfCircle(to >> 1), LinkList.leave, LinkList.arrive);
}

export function copyLink(clockwise: i32, links: F64, link: i32): void {
  const to = nearestInt(links[link + LINK_NODE]);
  const towards = links[link + LINK_BEARING];
  addLink(clockwise, to, links[link + LINK_LENGTH], towards, links[link + LINK_LEAVE], links[link + LINK_ARRIVE]);
}

/** Gives the list, with its box left to fill. */
export function finishLinks(horizon: f64): F64 {
  const loose = LinkList.loose;
  let links = LinkList.links;
  let anticlockwise = 0;
  setEnd(links, FIRST_LINK);
  links.fill(0, LINKS_BOX, FIRST_LINK);
  while (endOf(LinkList.order) > FIRST) {
    if (leastKey(LinkList.order) < CLOCKWISE_RANK) anticlockwise++;
    const at = pop(LinkList.order);
    links = append(append(links, loose[at], loose[at + 1]), loose[at + 2], loose[at + 3]);
    links = appendIndex(links, nearestInt(loose[at + LINK_NODE]));
  }
  links[LINKS_HORIZON] = horizon;
  links[FIRST_CLOCKWISE] = toFloat(FIRST_LINK + LINK_SIZE * anticlockwise);
  LinkList.links = links;
  return links;
}

// What a path can bend round: the circle about a wall's end, or about a disc that it avoids. A circle has its end's
// number, and the discs' follow. Node 2c passes circle c anticlockwise, keeping it on the left, and 2c + 1 clockwise.

import { toFloat } from "../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Walls } from "../world/walls/state.ts";
import { berthOf, fullBerthOf, slackAt, slackOfEnd, Traveller } from "./traveller.ts";

export class Avoided {
  /** x, y and radius of each disc. */
  static discs: F64 = NO_F64;
  static count: i32 = 0;
  /** Searches heed the first so many. The rest have not been in the way yet. */
  static heeded: i32 = 0;
}

export function useNoDiscs(): void {
  Avoided.count = 0;
  Avoided.heeded = 0;
}

/** The table's fields are x, y and radius. */
export function useDiscs(table: Table): void {
  Avoided.count = table.count;
  Avoided.discs = allocF64(3 * table.count);
  for (let disc = 0; disc < table.count; disc++) {
    for (let field = 0; field < 3; field++) Avoided.discs[3 * disc + field] = table.at(field, disc);
  }
}

export function heedFirstDiscs(count: i32): void {
  Avoided.heeded = count;
}

/** Moves a disc among those that are heeded. Its place goes to one that was not. */
export function heedDisc(disc: i32): void {
  const discs = Avoided.discs;
  const to = 3 * Avoided.heeded++;
  for (let field = 0; field < 3; field++) {
    const value = discs[to + field];
    discs[to + field] = discs[3 * disc + field];
    discs[3 * disc + field] = value;
  }
}

export function slackOfDisc(disc: i32): f64 {
  const discs = Avoided.discs;
  return slackAt(Math.abs(discs[3 * disc]) + Math.abs(discs[3 * disc + 1]), 2 * discs[3 * disc + 2]);
}

// @inline
export function circleOfDisc(disc: i32): i32 {
  return 2 * Walls.count + disc;
}

/** Negative for the circle of a wall's end. */
// @inline
export function discOfCircle(circle: i32): i32 {
  return circle - 2 * Walls.count;
}

// @inline
export function centreX(circle: i32): f64 {
  return discOfCircle(circle) < 0 ? Walls.segments[2 * circle] : Avoided.discs[3 * discOfCircle(circle)];
}

// @inline
export function centreY(circle: i32): f64 {
  return discOfCircle(circle) < 0 ? Walls.segments[2 * circle + 1] : Avoided.discs[3 * discOfCircle(circle) + 1];
}

/** The radius of the thing itself. */
// @inline
export function coreOf(circle: i32): f64 {
  return discOfCircle(circle) < 0 ? 0.0 : Avoided.discs[3 * discOfCircle(circle) + 2];
}

// @inline
export function slackOfCircle(circle: i32): f64 {
  return discOfCircle(circle) < 0 ? slackOfEnd(circle) : slackOfDisc(discOfCircle(circle));
}

/** As searches take it. */
// @inline
export function radiusOf(circle: i32): f64 {
  return Traveller.isStout && discOfCircle(circle) < 0 ? Traveller.squeezed : workOutRadius(circle);
}

function workOutRadius(circle: i32): f64 {
  return coreOf(circle) + berthOf(Traveller.squeezed, slackOfCircle(circle));
}

/** As paths are drawn. */
export function fullRadiusOf(circle: i32): f64 {
  return coreOf(circle) + fullBerthOf(slackOfCircle(circle));
}

/** 1 for an anticlockwise node, -1 for a clockwise one. */
// @inline
export function sideOf(node: i32): f64 {
  return toFloat(1 - 2 * (node & 1));
}

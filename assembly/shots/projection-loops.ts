// Keys for the discs of the `Sieve`. They only save work, and their margins cover the rounding of either twin, so the
// twins need not agree on them. Speeds are shares of the shot's, so that times are lengths of flight.

import { bearing } from "../geometry/angles.ts";
import { maxOf } from "../primitives/math.ts";
import type { I32 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { Muzzle } from "./muzzle.ts";
import { BIN_MARGIN, DEEPEST, DEPTH_SHIFT, EARLY, FASTEST, NEAREST, PLACE_SHIFT } from "./projection.ts";
import { binsPerQuarter, Screen } from "./screen.ts";
import {
  DISC_GROWTH,
  DISC_RADIUS,
  DISC_SIZE,
  DISC_VX,
  DISC_VY,
  DISC_X,
  DISC_Y,
  MARGIN,
  MESH,
  Sieve,
  Sieves,
  scaled,
} from "./sieve.ts";

/**
 * An enemy's key is for the first touch of the shot that is led at it. When such a shot would meet an ally's centre, all
 * shots that are within its reach of that one have been stopped. An ally's key has that depth and the first bin of their
 * bearings; the bin after their last is `MESH` further on. Both are 0 for a disc that is too near or too fast.
 */
export function projectTargets(allied: bool, keys: I32): void {
  const discs = Sieves.discs;
  const perSpeed = 1 / scaled(Muzzle.speed);
  const quarter = binsPerQuarter();
  const unit = Screen.time * scaled(Muzzle.speed);
  const girth = scaled(Muzzle.radius);
  const nearest = (allied ? MARGIN : NEAREST) * Sieve.size;
  for (let k = 0; k < Sieve.count; k++) {
    const at = DISC_SIZE * (Sieve.first + (k & -4)) + (k & 3);
    const x = discs[at + DISC_X] + Sieve.x;
    const y = discs[at + DISC_Y] + Sieve.y;
    const vx = discs[at + DISC_VX] * perSpeed;
    const vy = discs[at + DISC_VY] * perSpeed;
    const reach = discs[at + DISC_RADIUS] + girth;
    const square = x * x + y * y;
    const usable = square > (reach + nearest) * (reach + nearest) && vx * vx + vy * vy < FASTEST * FASTEST;
    // As in geometry/lead.ts. The centre is met after `square / closing`.
    const across = x * vy - y * vx;
    const closing = Math.sqrt(square - across * across) - (x * vx + y * vy);
    const aimX = x * closing + vx * square;
    const aimY = y * closing + vy * square;
    const path = allied ? square : maxOf(0.5 * nearest * nearest, EARLY * square - reach * (Math.abs(x) + Math.abs(y)));
    const depth = nearestInt((DEEPEST * path) / (path + unit * closing));
    if (allied) {
      const turn = (maxOf(0, reach - nearest) / square) * closing;
      const first = nearestInt(quarter * bearing(aimX + turn * aimY, aimY - turn * aimX) + (1 + BIN_MARGIN));
      const end = nearestInt(quarter * bearing(aimX - turn * aimY, aimY + turn * aimX) - BIN_MARGIN);
      keys[k] = usable ? (first << 8) | depth : 0;
      keys[MESH + k] = usable ? end : 0;
    } else {
      keys[k] = (k << PLACE_SHIFT) | (usable ? (depth << DEPTH_SHIFT) | nearestInt(quarter * bearing(aimX, aimY)) : 0);
    }
  }
}

/**
 * The same for a sieve of nodes. A node's key has the soonest that any of its targets is touched, and the first bin of the
 * shots at them; the bin after their last is `MESH` further on. The depth is 0 if they may be met all round.
 */
export function projectNodes(keys: I32): void {
  const discs = Sieves.discs;
  const perSpeed = 1 / scaled(Muzzle.speed);
  const quarter = binsPerQuarter();
  const unit = Screen.time * scaled(Muzzle.speed);
  const girth = scaled(Muzzle.radius) + MARGIN * Sieve.size;
  for (let k = 0; k < Sieve.count; k++) {
    const at = DISC_SIZE * (Sieve.first + (k & -4)) + (k & 3);
    const x = discs[at + DISC_X] + Sieve.x;
    const y = discs[at + DISC_Y] + Sieve.y;
    const vx = discs[at + DISC_VX] * perSpeed;
    const vy = discs[at + DISC_VY] * perSpeed;
    const radius = discs[at + DISC_RADIUS] + girth;
    const growth = discs[at + DISC_GROWTH] * perSpeed;
    const distance = Math.sqrt(x * x + y * y);
    const drift = Math.abs(vx) + Math.abs(vy);
    const early = (distance - radius) / (1 + drift + growth);
    const late = (distance + radius) / (1 - drift - growth);
    // A disc that holds the places of all the meetings, and its tangents.
    const middleX = x + vx * 0.5 * (late + early);
    const middleY = y + vy * 0.5 * (late + early);
    const across = radius + growth * late + drift * 0.5 * (late - early);
    const along = Math.sqrt(middleX * middleX + middleY * middleY - across * across);
    const first = quarter * bearing(along * middleX + across * middleY, along * middleY - across * middleX);
    const last = quarter * bearing(along * middleX - across * middleY, along * middleY + across * middleX);
    const depth = nearestInt((DEEPEST * EARLY * early) / (EARLY * early + unit));
    const usable = early > 0 && drift + growth < FASTEST && along > 0.125 * across;
    keys[k] = (k << PLACE_SHIFT) | (usable ? (depth << DEPTH_SHIFT) | nearestInt(first) : 0);
    keys[MESH + k] = nearestInt(last) + 1;
  }
}

// How the agent in hand stands to each that it heeds. The other works out the same encounter from its own side.

import { VANISHING } from "../../geometry/tolerances.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, SPEED, VX, VY, X, Y } from "../../world/records.ts";
import { Rules } from "../rules.ts";
import { Self, WISH_X, WISH_Y } from "../state.ts";
import { HEAVIEST, massOf } from "./bodies.ts";
import { EARNEST } from "./etiquette.ts";
import { findOwnWay, OwnWay } from "./own-way.ts";
import {
  Encounters,
  encounterAt,
  GAP,
  HEFT,
  LICENCE,
  Neighbours,
  OTHER_SPEED,
  OTHER_VX,
  OTHER_VY,
  OTHER_WISH_SPEED,
  OTHER_WISH_X,
  OTHER_WISH_Y,
  OTHER_ZEAL,
  Own,
  PRESSING,
  SHARE,
  TOUCHING,
  TOWARDS_X,
  TOWARDS_Y,
} from "./state.ts";

/** Fills the `Encounters`. */
export function meetNeighbours(): void {
  const agents = Seekers.records;
  const pairs = Encounters.pairs;
  for (let k = 0; k < Encounters.count; k++) {
    const row = Neighbours.close[k];
    const source = SEEKER_SIZE * row;
    const at = encounterAt(k);
    const offsetX = agents[source + X] - Self.x;
    const offsetY = agents[source + Y] - Self.y;
    const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
    if (distance < VANISHING) findOwnWay();
    const x = distance < VANISHING ? OwnWay.x : offsetX * (1 / distance);
    const y = distance < VANISHING ? OwnWay.y : offsetY * (1 / distance);
    const touch = agents[source + RADIUS] + Self.radius;
    const vx = agents[source + VX];
    const vy = agents[source + VY];
    const wishX = agents[source + WISH_X];
    const wishY = agents[source + WISH_Y];
    const wishSpeed = Math.sqrt(wishX * wishX + wishY * wishY);
    const speed = agents[source + SPEED];
    const mass = massOf(row);
    const fixed = speed === 0 || (mass === HEAVIEST && wishSpeed === 0);
    // A follower gets the share of the gap that its leader has no use for. Halves would slow every close column.
    const gap = maxOf(0, distance - touch);
    const receding = (x * vx + y * vy) * Rules.step;
    const advancing = (x * Self.vx + y * Self.vy) * Rules.step;
    pairs[at + TOWARDS_X] = x;
    pairs[at + TOWARDS_Y] = y;
    pairs[at + TOUCHING] = touch;
    pairs[at + GAP] = distance - touch;
    pairs[at + OTHER_VX] = vx;
    pairs[at + OTHER_VY] = vy;
    pairs[at + OTHER_WISH_X] = wishX;
    pairs[at + OTHER_WISH_Y] = wishY;
    pairs[at + OTHER_WISH_SPEED] = wishSpeed;
    pairs[at + OTHER_SPEED] = fixed ? 0 : speed;
    pairs[at + OTHER_ZEAL] = minOf(1, wishSpeed / (EARNEST * speed + VANISHING));
    const heft: f64 = fixed ? 1 : (mass - Own.mass) / (mass + Own.mass);
    pairs[at + HEFT] = heft;
    pairs[at + SHARE] = speed === 0 ? gap + receding : minOf(maxOf(0, (gap + receding + advancing) * 0.5), gap);
    pairs[at + LICENCE] = maxOf(0, -heft);
    pairs[at + PRESSING] = 0;
  }
}

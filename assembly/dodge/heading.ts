// Every heading from the agent is a lane, along which each threat forbids one interval of stopping times.

import { firstContact } from "../geometry/contact.ts";
import { BLUR } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import { Movers } from "../world/hazards/movers.ts";
import { FROM, MOVER_SIZE, RADIUS, TO, VX, VY, X, Y } from "../world/records.ts";
import {
  NEAR_FROM,
  NEAR_TO,
  NEAR_VX,
  NEAR_VY,
  NEAR_X,
  NEAR_Y,
  Near,
  nearAt,
  PER_SPEED,
  ROOM,
  SHADOW_FROM,
  SHADOW_TO,
  TOUCH,
} from "./near.ts";
import { Self, Trial } from "./state.ts";

/** Fills `Near.pairs` from `Near.movers`. True if one of them may be within the margin already. */
export function gatherNear(): bool {
  const movers = Movers.records;
  const near = Near.pairs;
  let close = false;
  let dwell: f64 = 0;
  for (let k = 0; k < Near.count; k++) {
    const source = MOVER_SIZE * Near.movers[k];
    const at = nearAt(k);
    const x = movers[source + X] - Self.x;
    const y = movers[source + Y] - Self.y;
    const vx = movers[source + VX];
    const vy = movers[source + VY];
    const touch = movers[source + RADIUS] + Self.radius;
    const wide = touch + 2 * Self.margin;
    if (x * x + y * y <= wide * wide) close = true;
    near[at + NEAR_X] = x;
    near[at + NEAR_Y] = y;
    near[at + NEAR_VX] = vx;
    near[at + NEAR_VY] = vy;
    near[at + NEAR_FROM] = movers[source + FROM];
    near[at + NEAR_TO] = movers[source + TO];
    near[at + TOUCH] = touch;
    near[at + ROOM] = touch + Self.margin;
    near[at + PER_SPEED] = 1 / Math.sqrt(vx * vx + vy * vy);
    dwell = maxOf(dwell, near[at + PER_SPEED] * near[at + ROOM]);
  }
  Near.dwell = dwell;
  return close;
}

/** Sets `Trial.contact` to the first contact of a run that lasts until `Trial.stop`. */
export function testRun(): void {
  const near = Near.pairs;
  const reach = Near.reach;
  const runX = Trial.vx;
  const runY = Trial.vy;
  const stop = Trial.stop;
  let first: f64 = Infinity;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const vx = near[at + NEAR_VX] - runX;
    const vy = near[at + NEAR_VY] - runY;
    const to = minOf(near[at + NEAR_TO], stop);
    first = minOf(
      first,
      firstContact(near[at + NEAR_X], near[at + NEAR_Y], vx, vy, near[at + reach], near[at + NEAR_FROM], to),
    );
  }
  Trial.contact = first;
}

/** Sets `Trial.contact` to the first contact while standing at the end of the run. */
export function testStand(): void {
  const near = Near.pairs;
  const reach = Near.reach;
  const stop = Trial.stop;
  const placeX = Trial.vx * stop;
  const placeY = Trial.vy * stop;
  let first: f64 = Infinity;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = near[at + NEAR_X] - placeX;
    const y = near[at + NEAR_Y] - placeY;
    const from = maxOf(near[at + NEAR_FROM], stop);
    first = minOf(
      first,
      firstContact(x, y, near[at + NEAR_VX], near[at + NEAR_VY], near[at + reach], from, near[at + NEAR_TO]),
    );
  }
  Trial.contact = first;
}

/**
 * Finds the stops at which each threat would touch the standing agent by `Trial.horizon`. A threat's disc cuts a
 * chord from the lane, whose ends are convex in time: so the shadow's ends are those of the chords at the two instants
 * when the disc's flanks cross the lane, held to its life. Short of the run's first contact, a threat passes all of
 * its shadow either before the agent gets there or after, so the shadow's near end tells whether it counts.
 */
export function castShadows(): void {
  const near = Near.pairs;
  const { vx: runX, vy: runY } = Trial;
  // Lengths along and across the lane are times the run's speed, so that nothing waits for its square root.
  const speed2 = runX * runX + runY * runY;
  const perSpeed2 = 1 / speed2;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const along = runX * near[at + NEAR_X] + runY * near[at + NEAR_Y];
    const aside = runX * near[at + NEAR_Y] - runY * near[at + NEAR_X];
    const alongRate = runX * near[at + NEAR_VX] + runY * near[at + NEAR_VY];
    const asideRate = runX * near[at + NEAR_VY] - runY * near[at + NEAR_VX];
    const reach = near[at + Near.reach];
    const reach2 = reach * reach * speed2;
    const from = near[at + NEAR_FROM];
    const to = minOf(near[at + NEAR_TO], Trial.horizon);
    const approach = asideRate < 0 ? aside : -aside;
    const flank = reach * alongRate * near[at + PER_SPEED];
    const perAside = 1 / Math.abs(asideRate);
    // NaN for a still threat, and so held to `from`.
    const nearTime = minOf(maxOf(from, (approach - flank) * perAside), to);
    const nearAside = aside + asideRate * nearTime;
    const nearChord = reach2 - nearAside * nearAside;
    near[at + SHADOW_FROM] = Infinity;
    near[at + SHADOW_TO] = Infinity;
    if (!(nearChord >= 0 && from <= to)) continue;
    const nearEnd = (along + alongRate * nearTime - Math.sqrt(nearChord)) * perSpeed2;
    if (!(nearEnd <= nearTime)) continue;
    const farTime = minOf(maxOf(from, (approach + flank) * perAside), to);
    const farAside = aside + asideRate * farTime;
    near[at + SHADOW_FROM] = nearEnd;
    near[at + SHADOW_TO] =
      (along + alongRate * farTime + Math.sqrt(maxOf(0, reach2 - farAside * farAside))) * perSpeed2;
  }
}

/**
 * Lowers `Trial.stop` to the near end of the shadows that cover it, if any do, and else returns true with the far
 * end of the last shadow before it in `Trial.gapStart`.
 */
export function stepOutOfShadow(): bool {
  const near = Near.pairs;
  const stop = Trial.stop;
  let lowered = stop;
  let gapStart: f64 = -Infinity;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    if (near[at + SHADOW_TO] < stop) gapStart = maxOf(gapStart, near[at + SHADOW_TO]);
    else lowered = minOf(lowered, near[at + SHADOW_FROM]);
  }
  Trial.stop = lowered;
  Trial.gapStart = gapStart;
  return lowered === stop;
}

/** True only if `testStand` would find no contact at true radii. It goes by nearest approach, which needs no root. */
export function surelyStands(): bool {
  const near = Near.pairs;
  const stop = Trial.stop;
  for (let k = 0; k < Near.count; k++) {
    const at = nearAt(k);
    const x = Trial.vx * stop - near[at + NEAR_X];
    const y = Trial.vy * stop - near[at + NEAR_Y];
    const vx = near[at + NEAR_VX];
    const vy = near[at + NEAR_VY];
    const from = maxOf(near[at + NEAR_FROM], stop);
    const time = minOf(
      maxOf(from, (x * vx + y * vy) * near[at + PER_SPEED] * near[at + PER_SPEED]),
      near[at + NEAR_TO],
    );
    const nearX = x - vx * time;
    const nearY = y - vy * time;
    const touch2 = near[at + TOUCH] * near[at + TOUCH];
    if (from <= time && nearX * nearX + nearY * nearY <= touch2 + BLUR * (x * x + y * y + touch2)) return false;
  }
  return true;
}

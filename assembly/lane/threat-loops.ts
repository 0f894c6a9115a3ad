// The loops over a caller's whole table. They find each column once, because the JIT would do so for every row.
import { firstContact, slackOf } from "../geometry/contact.ts";
import { VANISHING } from "../geometry/tolerances.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../world/fields.ts";
import { Court } from "./court.ts";

/** When each threat first and last touches an agent standing at `place`; both Infinity if it never does. */
export function contactWindows(threats: Table, place: f64, enters: F64, exits: F64): void {
  // Spelt out in both loops here: `threats.at`, or a shared helper, slows the JS path.
  const values = threats.values;
  const xAt = threats.start(THREAT_X);
  const xMask = threats.mask(THREAT_X);
  const yAt = threats.start(THREAT_Y);
  const yMask = threats.mask(THREAT_Y);
  const vxAt = threats.start(THREAT_VX);
  const vxMask = threats.mask(THREAT_VX);
  const vyAt = threats.start(THREAT_VY);
  const vyMask = threats.mask(THREAT_VY);
  const radiusAt = threats.start(THREAT_RADIUS);
  const radiusMask = threats.mask(THREAT_RADIUS);
  const startAt = threats.start(THREAT_START);
  const startMask = threats.mask(THREAT_START);
  const endAt = threats.start(THREAT_END);
  const endMask = threats.mask(THREAT_END);
  const teamAt = threats.start(THREAT_TEAM);
  const teamMask = threats.mask(THREAT_TEAM);
  for (let row = 0, count = threats.count; row < count; row++) {
    const start = values[startAt + (row & startMask)];
    const from = maxOf(0, start);
    const vx = values[vxAt + (row & vxMask)];
    const vy = values[vyAt + (row & vyMask)];
    const x = values[xAt + (row & xMask)] + vx * (from - start) - place;
    const y = values[yAt + (row & yMask)] + vy * (from - start);
    const reach = Court.radius + values[radiusAt + (row & radiusMask)];
    const speed2 = vx * vx + vy * vy;
    const miss = x * vy - y * vx;
    const slack = slackOf(vx, vy, reach, miss);
    enters[row] = exits[row] = Infinity;
    if (slack < 0 && x * x + y * y > reach * reach) continue;

    const to = minOf(Court.horizon, values[endAt + (row & endMask)]);
    const enter = from + firstContact(x, y, vx, vy, reach, 0, Infinity);
    if (enter > to || values[teamAt + (row & teamMask)] === Court.team) continue;
    const root = Math.sqrt(maxOf(0, slack));
    enters[row] = enter;
    const moves = speed2 >= VANISHING * VANISHING;
    exits[row] = maxOf(enter, moves ? minOf(to, from + (root - (x * vx + y * vy)) / speed2) : to);
  }
}

/** Half the chord that the lane cuts from a disc whose centre is `height` from it. */
function halfChord(reach: f64, height: f64): f64 {
  return Math.sqrt((reach - height) * (reach + height));
}

/**
 * The interval of the lane that each threat touches; both ends Infinity if there is none. Each threat is widened by
 * `blur` times the size of its numbers and of `extent`, which is what rounding errors scale with.
 */
export function castShadows(threats: Table, blur: f64, extent: f64, lefts: F64, rights: F64): void {
  const values = threats.values;
  const xAt = threats.start(THREAT_X);
  const xMask = threats.mask(THREAT_X);
  const yAt = threats.start(THREAT_Y);
  const yMask = threats.mask(THREAT_Y);
  const vxAt = threats.start(THREAT_VX);
  const vxMask = threats.mask(THREAT_VX);
  const vyAt = threats.start(THREAT_VY);
  const vyMask = threats.mask(THREAT_VY);
  const radiusAt = threats.start(THREAT_RADIUS);
  const radiusMask = threats.mask(THREAT_RADIUS);
  const startAt = threats.start(THREAT_START);
  const startMask = threats.mask(THREAT_START);
  const endAt = threats.start(THREAT_END);
  const endMask = threats.mask(THREAT_END);
  const teamAt = threats.start(THREAT_TEAM);
  const teamMask = threats.mask(THREAT_TEAM);
  for (let row = 0, count = threats.count; row < count; row++) {
    const start = values[startAt + (row & startMask)];
    const from = maxOf(0, start);
    const life = minOf(Court.horizon, values[endAt + (row & endMask)]) - from;
    const vx = values[vxAt + (row & vxMask)];
    const vy = values[vyAt + (row & vyMask)];
    const x = values[xAt + (row & xMask)] + vx * (from - start);
    const y = values[yAt + (row & yMask)] + vy * (from - start);
    const climb = Math.abs(vy);
    let reach = Court.radius + values[radiusAt + (row & radiusMask)];
    if (blur > 0) reach += blur * (Math.abs(x) + Math.abs(y) + (Math.abs(vx) + climb) * from + reach + extent);

    // Mirrored so that it climbs. It touches the lane while its height is from `lowest` to `highest`.
    const height = vy < 0 ? -y : y;
    const lowest = maxOf(height, -reach);
    const highest = minOf(height + climb * life, reach);
    if (life < 0 || lowest > highest || values[teamAt + (row & teamMask)] === Court.team) {
      lefts[row] = rights[row] = Infinity;
    } else if (climb === 0) {
      const half = halfChord(reach, lowest);
      const travel = vx * life;
      // The halved sums are min(0, travel) and max(0, travel), exactly, without a branch that cannot be predicted.
      lefts[row] = x + 0.5 * (travel - Math.abs(travel)) - half;
      rights[row] = x + 0.5 * (travel + Math.abs(travel)) + half;
    } else {
      // The swept disc's two flanks cross the lane when its centre is at the heights -lean and lean.
      const lean = reach * (vx / Math.sqrt(vx * vx + vy * vy));
      const leftTime = minOf(maxOf(0, (-lean - height) / climb), life);
      const rightTime = minOf(maxOf(0, (lean - height) / climb), life);
      lefts[row] = x + vx * leftTime - halfChord(reach, minOf(maxOf(lowest, -lean), highest));
      rights[row] = x + vx * rightTime + halfChord(reach, minOf(maxOf(lowest, lean), highest));
    }
  }
}

/** Lists the intervals that meet [low, high], and counts them. `rows` has room for two more than `count`. */
export function listOverlapping(lefts: F64, rights: F64, count: i32, low: f64, high: f64, rows: I32): i32 {
  let listed = 0;
  for (let row = 0; row < count; row++) if (lefts[row] <= high && rights[row] >= low) rows[listed++] = row;
  return listed;
}

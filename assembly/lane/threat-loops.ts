// The loops over a caller's whole table.
import { firstContact } from "../contact.ts";
import {
  THREAT_END,
  THREAT_RADIUS,
  THREAT_START,
  THREAT_TEAM,
  THREAT_VX,
  THREAT_VY,
  THREAT_X,
  THREAT_Y,
} from "../fields.ts";
import { maxOf, minOf } from "../primitives/math.ts";
import type { F64, I32 } from "../primitives/memory.ts";
import type { Table } from "../primitives/table.ts";
import { Court } from "./court.ts";

/** One field of a table. The JIT keeps its place in registers, where `Table.at` would look it up for every row. */
class Column {
  private readonly values: F64;
  private readonly start: i32;
  private readonly mask: i32;

  constructor(table: Table, field: i32) {
    this.values = table.values;
    this.start = table.start(field);
    this.mask = table.mask(field);
  }

  at(row: i32): f64 {
    return this.values[(this.start + (row & this.mask)) | 0];
  }
}

function columnsOf(threats: Table): Column[] {
  const slots = [THREAT_X, THREAT_Y, THREAT_VX, THREAT_VY, THREAT_RADIUS, THREAT_START, THREAT_END, THREAT_TEAM];
  return slots.map((slot) => new Column(threats, slot));
}

/** When each threat first and last touches an agent standing at `place`; both Infinity if it never does. */
export function contactWindows(threats: Table, place: f64, enters: F64, exits: F64): void {
  const [xs, ys, vxs, vys, radii, starts, ends, teams] = columnsOf(threats);
  for (let row = 0, count = threats.count; row < count; row++) {
    const start = starts.at(row);
    const from = maxOf(0, start);
    const vx = vxs.at(row);
    const vy = vys.at(row);
    const x = xs.at(row) + vx * (from - start) - place;
    const y = ys.at(row) + vy * (from - start);
    const reach = Court.radius + radii.at(row);
    const speed2 = vx * vx + vy * vy;
    const miss = x * vy - y * vx;
    const slack = speed2 * (reach * reach) - miss * miss;
    enters[row] = exits[row] = Infinity;
    if (slack < 0 && x * x + y * y > reach * reach) continue;

    const to = minOf(Court.horizon, ends.at(row));
    const enter = from + firstContact(x, y, vx, vy, reach, 0, Infinity);
    if (enter > to || teams.at(row) === Court.team) continue;
    const root = Math.sqrt(maxOf(0, slack));
    enters[row] = enter;
    exits[row] = maxOf(enter, speed2 > 0 ? minOf(to, from + (root - (x * vx + y * vy)) / speed2) : to);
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
  const [xs, ys, vxs, vys, radii, starts, ends, teams] = columnsOf(threats);
  for (let row = 0, count = threats.count; row < count; row++) {
    const start = starts.at(row);
    const from = maxOf(0, start);
    const life = minOf(Court.horizon, ends.at(row)) - from;
    const vx = vxs.at(row);
    const vy = vys.at(row);
    const x = xs.at(row) + vx * (from - start);
    const y = ys.at(row) + vy * (from - start);
    const climb = Math.abs(vy);
    let reach = Court.radius + radii.at(row);
    if (blur > 0) reach += blur * (Math.abs(x) + Math.abs(y) + (Math.abs(vx) + climb) * from + reach + extent);

    // Mirrored so that it climbs. It touches the lane while its height is from `lowest` to `highest`.
    const height = vy < 0 ? -y : y;
    const lowest = maxOf(height, -reach);
    const highest = minOf(height + climb * life, reach);
    if (life < 0 || lowest > highest || teams.at(row) === Court.team) {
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
      const leftTime = minOf(life, maxOf(0, (-lean - height) / climb));
      const rightTime = minOf(life, maxOf(0, (lean - height) / climb));
      lefts[row] = x + vx * leftTime - halfChord(reach, minOf(highest, maxOf(lowest, -lean)));
      rights[row] = x + vx * rightTime + halfChord(reach, minOf(highest, maxOf(lowest, lean)));
    }
  }
}

/** Lists the intervals that meet [low, high], and counts them. `rows` has room for two more than `count`. */
export function listOverlapping(lefts: F64, rights: F64, count: i32, low: f64, high: f64, rows: I32): i32 {
  let listed = 0;
  for (let row = 0; row < count; row++) if (lefts[row] <= high && rights[row] >= low) rows[listed++] = row;
  return listed;
}

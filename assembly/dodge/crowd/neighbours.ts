// The agents that the agent in hand has to keep clear of.
import { allocF64, allocI32, type F64, type I32, NO_F64, NO_I32 } from "../../primitives/memory.ts";
import { AGENT_SIZE, FROM, MOVER_SIZE, RADIUS, Records, SPEED, TO, VX, VY, X, Y } from "../records.ts";
import { Rules, Self } from "../state.ts";

/** Only the nearest are heeded: those behind them must get past them first. Threats have no such cap. */
export const MOST_NEIGHBOURS: i32 = 8;
/** Agents are neighbours if at top speed they could touch within this share of the time that they look ahead. */
const NOTICE: f64 = 0.4;

export class Neighbours {
  /** Agent rows, nearest first. */
  static rows: I32 = NO_I32;
  static gaps: F64 = NO_F64;
  static count: i32 = 0;
  /** The group's candidates, as x, y and reach; their movers are `list[from..)`. */
  static places: F64 = NO_F64;
  static candidates: i32 = 0;
  static list: I32 = NO_I32;
  static from: i32 = 0;
  static found: I32 = NO_I32;
}

/** Appends each agent to the movers as a still disc, so that the broad phase finds neighbours along with threats. */
export function packNeighbours(count: i32): void {
  const agents = Records.agents;
  const movers = Records.movers;
  const notice = NOTICE * Rules.foresight;
  for (let row = 0; row < count; row++) {
    const source = AGENT_SIZE * row;
    const at = MOVER_SIZE * (Records.threatCount + row);
    movers[at + X] = agents[source + X];
    movers[at + Y] = agents[source + Y];
    movers[at + VX] = 0;
    movers[at + VY] = 0;
    movers[at + RADIUS] = agents[source + RADIUS] + agents[source + SPEED] * notice;
    movers[at + FROM] = notice;
    movers[at + TO] = notice;
  }
  Neighbours.rows = allocI32(MOST_NEIGHBOURS);
  Neighbours.gaps = allocF64(MOST_NEIGHBOURS);
}

/** Makes the movers `list[from..to)` the group's candidates. */
export function loadNeighbours(list: I32, from: i32, to: i32): void {
  const movers = Records.movers;
  const places = allocF64(3 * (to - from));
  for (let k = from; k < to; k++) {
    const source = MOVER_SIZE * list[k];
    const at = 3 * (k - from);
    places[at] = movers[source + X];
    places[at + 1] = movers[source + Y];
    places[at + 2] = movers[source + RADIUS];
  }
  Neighbours.places = places;
  Neighbours.candidates = to - from;
  Neighbours.list = list;
  Neighbours.from = from;
  Neighbours.found = allocI32(to - from + 1);
}

export function findNeighbours(): void {
  const places = Neighbours.places;
  const found = Neighbours.found;
  const selfX = Self.x;
  const selfY = Self.y;
  const own = Self.radius + Self.speed * (NOTICE * Rules.foresight);
  let count = 0;
  for (let k = 0; k < Neighbours.candidates; k++) {
    const x = places[3 * k] - selfX;
    const y = places[3 * k + 1] - selfY;
    const reach = places[3 * k + 2] + own;
    found[count] = k;
    count += x * x + y * y < reach * reach ? 1 : 0;
  }
  const rows = Neighbours.rows;
  const gaps = Neighbours.gaps;
  let kept = 0;
  for (let k = 0; k < count; k++) {
    const row = Neighbours.list[Neighbours.from + found[k]] - Records.threatCount;
    if (row === Self.row) continue;
    const x = places[3 * found[k]] - selfX;
    const y = places[3 * found[k] + 1] - selfY;
    const gap = Math.sqrt(x * x + y * y) - Records.agents[AGENT_SIZE * row + RADIUS];
    if (kept === MOST_NEIGHBOURS && gap >= gaps[kept - 1]) continue;
    if (kept < MOST_NEIGHBOURS) kept++;
    let place = kept - 1;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
      gaps[place] = gaps[place - 1];
      rows[place] = rows[place - 1];
    }
    gaps[place] = gap;
    rows[place] = row;
  }
  Neighbours.count = kept;
}

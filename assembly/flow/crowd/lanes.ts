// All shortest walks graze the same corners, which would squeeze a column into single file. So an agent swings wide of
// the next corner by the breadth of the crowd that marches on its inner side.
import { lengthOf } from "../../geometry/segment.ts";
import { minOf } from "../../primitives/math.ts";
import { nearestInt } from "../../primitives/round.ts";
import type { Table } from "../../primitives/table.ts";
import { AGENT_MAX_SPEED, AGENT_RADIUS, AGENT_VX, AGENT_VY, AGENT_X, AGENT_Y } from "../../world/fields.ts";
import { Beacons, FIRST_FEEDER, NEXT_FEEDER, NO_BEACON, precedes } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import { WIDEST_PASSAGE } from "../chart/stations.ts";
import { CORNER_X, CORNER_Y, PASSAGE, SIDE, X, Y } from "../chart/view.ts";
import { coverOf, Density, FLOW_X, FLOW_Y, nodeNear, shareNear } from "./density.ts";
import { Course, canGo, headAlong, headRound } from "./heading.ts";
import { beaconOf, Marchers, prefer } from "./marchers.ts";

/** The cover at which a column marches freely. It turns an amount of crowd into the breadth that it needs. */
const MARCHING_COVER: f64 = 0.35;
/** Below this cover the crowd has ended. */
const EDGE_COVER: f64 = 0.08;
/** A column runs along an agent's velocity and, so that it has a direction at rest, this share of its top speed along its walk. */
const INTENT: f64 = 0.67;
/** In choosing a corner, what distance along the walk counts for against distance from it. */
const REMOTENESS: f64 = 0.25;

/** The agent in hand, and its unit heading. */
class Swinger {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static cover: f64 = NaN;
  static headingX: f64 = NaN;
  static headingY: f64 = NaN;
}

/** How far from a beacon's corner the agent's heading passes; negative on the wrong side. */
// @inline
function berthOf(beacon: i32): f64 {
  const list = Beacons.list;
  const dx = list[beacon + CORNER_X] - Swinger.x;
  const dy = list[beacon + CORNER_Y] - Swinger.y;
  return list[beacon + SIDE] * (dx * Swinger.headingY - dy * Swinger.headingX);
}

/**
 * The beacon whose corner the column must round next, or none. Besides the agent's own, that may be one that feeds it:
 * a corner that the walk only passes near still squeezes a broad column.
 */
// @inline
function findPivot(beacon: i32): i32 {
  const list = Beacons.list;
  const leg = (list[beacon + X] - Swinger.x) * Swinger.headingX + (list[beacon + Y] - Swinger.y) * Swinger.headingY;
  let pivot = NO_BEACON;
  let least: f64 = Infinity;
  let next = nearestInt(list[beacon + FIRST_FEEDER]);
  for (let other = beacon; other !== NO_BEACON; other = next) {
    if (other !== beacon) next = nearestInt(list[other + NEXT_FEEDER]);
    const passage = list[other + PASSAGE];
    const berth = berthOf(other);
    if (!(berth > 0 && berth < passage + Gauge.radius && passage > 2 * Marchers.unit)) continue;
    const dx = list[other + CORNER_X] - Swinger.x;
    const ahead = dx * Swinger.headingX + (list[other + CORNER_Y] - Swinger.y) * Swinger.headingY;
    const score = berth + REMOTENESS * ahead;
    if (ahead <= 0 || ahead >= leg + Gauge.radius || score > least) continue;
    if (score < least || precedes(list, other, pivot)) pivot = other;
    least = score;
  }
  return pivot;
}

/** The breadth that the others who go the agent's way need, from it along a unit direction to the crowd's edge or `limit`. */
function breadthAlong(dx: f64, dy: f64, limit: f64): f64 {
  const nodes = Density.nodes;
  const stride = Density.spacing;
  let crowd: f64 = 0;
  for (let start: f64 = 0; start < limit; start += stride) {
    const x = Swinger.x + (start + stride) * dx;
    const y = Swinger.y + (start + stride) * dy;
    const node = nodeNear(x, y);
    let cover = nodes[node + FLOW_X] * Swinger.headingX + nodes[node + FLOW_Y] * Swinger.headingY;
    if (start === 0) cover -= Swinger.cover * shareNear(Swinger.x, Swinger.y, x, y);
    if (cover <= EDGE_COVER) break;
    crowd += cover * minOf(stride, limit - start);
  }
  return crowd / MARCHING_COVER;
}

/** How far outside the tightest line the agent's lane lies. `Course` points across the column, to its inner side. */
// @inline
function laneOffset(toCorner: f64, passage: f64): f64 {
  const widest = WIDEST_PASSAGE * Marchers.unit;
  const inner = breadthAlong(Course.x, Course.y, minOf(toCorner, widest));
  if (inner === 0 || passage >= widest) return inner;
  // A column that is broader than the passage is scaled to fit, or its outer lanes would lead into the far wall.
  return inner * minOf(1, passage / (inner + breadthAlong(-Course.x, -Course.y, widest)));
}

/** Turns the agent's preferred velocity, which is its unit heading so far, into its lane. */
export function swingWide(agents: Table, agent: i32): void {
  Swinger.x = agents.at(AGENT_X, agent);
  Swinger.y = agents.at(AGENT_Y, agent);
  Swinger.headingX = Marchers.vx[agent];
  Swinger.headingY = Marchers.vy[agent];
  const pivot = findPivot(beaconOf(agent));
  if (pivot === NO_BEACON) return;

  const list = Beacons.list;
  const side = list[pivot + SIDE];
  const radius = agents.at(AGENT_RADIUS, agent);
  const intent = INTENT * agents.at(AGENT_MAX_SPEED, agent);
  const dx = list[pivot + CORNER_X] - Swinger.x;
  const dy = list[pivot + CORNER_Y] - Swinger.y;
  const alongX = agents.at(AGENT_VX, agent) + intent * Swinger.headingX;
  const alongY = agents.at(AGENT_VY, agent) + intent * Swinger.headingY;
  Swinger.cover = coverOf(radius);
  headAlong(side * alongY, -side * alongX);
  const offset = laneOffset(lengthOf(dx, dy), list[pivot + PASSAGE]);
  if (offset === 0 || Gauge.radius + offset <= berthOf(pivot)) return;
  headRound(dx, dy, Gauge.radius + offset, side);
  if (canGo(agent, Swinger.x, Swinger.y, radius, radius * Course.x, radius * Course.y))
    prefer(agent, Course.x, Course.y);
}

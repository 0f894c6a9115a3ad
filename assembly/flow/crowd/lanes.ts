// All shortest walks graze the same corners, which would squeeze a column into single file. So each squad swings wide of
// the next corner by the breadth of the crowd that marches on its inner side, and its members keep their places abreast.
import { lengthOf } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { endOf } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Beacons, FIRST_FEEDER, NEXT_FEEDER, NO_BEACON } from "../beacons.ts";
import { Gauge } from "../chart/gauge.ts";
import { WIDEST_PASSAGE } from "../chart/stations.ts";
import { CORNER_X, CORNER_Y, PASSAGE, SIDE, X, Y } from "../chart/view.ts";
import { Course, canGo, headAlong, headRound } from "./heading.ts";
import { Marchers, prefer, roomOf } from "./marchers.ts";
import * as q from "./squads.ts";
import { Squads } from "./squads.ts";

/** The cover at which a column marches freely. It turns an amount of crowd into the breadth that it needs. */
const MARCHING_COVER: f64 = 0.28;
/** Below this cover the crowd has ended. */
const EDGE_COVER: f64 = 0.05;
/** In choosing a corner, what distance along the walk counts for against distance from it. */
const REMOTENESS: f64 = 0.25;

/** The beacon whose corner a squad swings round, or none. */
const PIVOT: i32 = 0;
/** The squad's centre, and how far outside the tightest line the lane there lies. */
const LANE_X: i32 = 1;
const LANE_Y: i32 = 2;
const OFFSET: i32 = 3;
/** How that offset grows with x and y. */
const GROWTH_X: i32 = 4;
const GROWTH_Y: i32 = 5;

class Lanes {
  /** Each squad's lane, at the squad's own index. */
  static list: F64 = NO_F64;
}

/** The centre of the squad in hand, and its unit heading. */
class Swing {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static headingX: f64 = NaN;
  static headingY: f64 = NaN;
}

/**
 * The beacon whose corner the column must round next, or none. Besides the squad's own, that may be one that feeds it:
 * a corner that the walk only passes near still squeezes a broad column.
 */
// @inline
function findPivot(beacon: i32): i32 {
  const list = Beacons.list;
  const leg = (list[beacon + X] - Swing.x) * Swing.headingX + (list[beacon + Y] - Swing.y) * Swing.headingY;
  let pivot = NO_BEACON;
  let least: f64 = Infinity;
  let next = nearestInt(list[beacon + FIRST_FEEDER]);
  for (let other = beacon; other !== NO_BEACON; other = next) {
    if (other !== beacon) next = nearestInt(list[other + NEXT_FEEDER]);
    const passage = list[other + PASSAGE];
    const dx = list[other + CORNER_X] - Swing.x;
    const dy = list[other + CORNER_Y] - Swing.y;
    const berth = list[other + SIDE] * (dx * Swing.headingY - dy * Swing.headingX);
    const ahead = dx * Swing.headingX + dy * Swing.headingY;
    const score = berth + REMOTENESS * ahead;
    const isBeside = minOf(minOf(berth, passage + Gauge.radius - berth), minOf(ahead, leg + Gauge.radius - ahead)) > 0;
    if (!isBeside || passage <= 2 * Marchers.unit || score >= least) continue;
    pivot = other;
    least = score;
  }
  return pivot;
}

/** The cover that goes the squad's way in the squares from its own along a unit direction, to the crowd's edge or `limit`. */
function crowdAlong(dx: f64, dy: f64, limit: f64): f64 {
  let u = Swing.x * Squads.perLength;
  let v = Swing.y * Squads.perLength;
  let crowd: f64 = 0;
  for (let left = limit * Squads.perLength - 0.5; left > 0; left -= 1) {
    u += dx;
    v += dy;
    const cover = q.flowAt(u, v, Swing.headingX, Swing.headingY);
    if (cover <= EDGE_COVER) break;
    crowd += cover * minOf(left, 1);
  }
  return crowd;
}

function planLane(squad: i32): void {
  const squads = Squads.list;
  const list = Beacons.list;
  const lanes = Lanes.list;
  const perMember = 1 / squads[squad + q.MEMBERS];
  headAlong(squads[squad + q.HEADING_X], squads[squad + q.HEADING_Y]);
  Swing.x = squads[squad + q.CENTRE_X] * perMember;
  Swing.y = squads[squad + q.CENTRE_Y] * perMember;
  Swing.headingX = Course.x;
  Swing.headingY = Course.y;
  const pivot = findPivot(nearestInt(squads[squad + q.SQUAD_BEACON]));
  lanes[squad + PIVOT] = toFloat(pivot);
  if (pivot === NO_BEACON) return;

  // Inwards, across the column.
  headAlong(list[pivot + SIDE] * squads[squad + q.MARCH_Y], -list[pivot + SIDE] * squads[squad + q.MARCH_X]);
  // A step of one square must leave the square, on a slant too.
  const stride = 1 / maxOf(maxOf(Math.abs(Course.x), Math.abs(Course.y)), 0.5);
  const breadth = (stride * Squads.side) / MARCHING_COVER;
  const widest = WIDEST_PASSAGE * Marchers.unit;
  const passage = list[pivot + PASSAGE];
  const toCorner = lengthOf(list[pivot + CORNER_X] - Swing.x, list[pivot + CORNER_Y] - Swing.y);
  const here = q.flowAt(Swing.x * Squads.perLength, Swing.y * Squads.perLength, Swing.headingX, Swing.headingY);
  const abreast = 0.5 * maxOf(here - (1 + SLACK) * squads[squad + q.OWN_COVER] * perMember, 0);
  const inner =
    breadth * (abreast + crowdAlong(stride * Course.x, stride * Course.y, minOf(toCorner, widest) / stride));
  // A column that is broader than the passage is scaled to fit, or its outer lanes would lead into the far wall.
  let scale: f64 = 1;
  if (inner > 0 && passage < widest) {
    const outer = breadth * (abreast + crowdAlong(-stride * Course.x, -stride * Course.y, widest / stride));
    scale = minOf(1, passage / (inner + outer));
  }
  lanes[squad + LANE_X] = Swing.x;
  lanes[squad + LANE_Y] = Swing.y;
  lanes[squad + OFFSET] = scale * inner;
  // A squad that is packed too tightly to march fans out.
  const growth = scale * maxOf(here / MARCHING_COVER, 1);
  lanes[squad + GROWTH_X] = -growth * Course.x;
  lanes[squad + GROWTH_Y] = -growth * Course.y;
}

export function planLanes(): void {
  const end = endOf(Squads.list);
  Lanes.list = allocF64(end);
  Lanes.list[q.NO_SQUAD + PIVOT] = toFloat(NO_BEACON);
  for (let squad = q.NO_SQUAD + q.SQUAD_SIZE; squad < end; squad += q.SQUAD_SIZE) planLane(squad);
}

/** Turns an agent's preferred velocity, which is its unit heading so far, into its lane. */
// @inline
export function swingWide(agent: i32, squad: i32, x: f64, y: f64, radius: f64): void {
  const lanes = Lanes.list;
  const pivot = nearestInt(lanes[squad + PIVOT]);
  if (pivot === NO_BEACON) return;
  const list = Beacons.list;
  const side = list[pivot + SIDE];
  const dx = list[pivot + CORNER_X] - x;
  const dy = list[pivot + CORNER_Y] - y;
  const aside =
    (x - lanes[squad + LANE_X]) * lanes[squad + GROWTH_X] + (y - lanes[squad + LANE_Y]) * lanes[squad + GROWTH_Y];
  const offset = minOf(lanes[squad + OFFSET] + aside, list[pivot + PASSAGE]);
  const berth = side * (dx * Marchers.vy[agent] - dy * Marchers.vx[agent]);
  const ahead = dx * Marchers.vx[agent] + dy * Marchers.vy[agent];
  if (minOf(minOf(offset, Gauge.radius + offset - berth), minOf(berth, ahead)) <= 0) return;
  headRound(dx, dy, Gauge.radius + offset, side);
  if (canGo(x, y, radius, roomOf(agent), radius * Course.x, radius * Course.y)) prefer(agent, Course.x, Course.y);
}

// Draws the best path. Each arc becomes a polygon outside it, so clearance is never lost.

import { lengthOf } from "../../geometry/segment.ts";
import { SQUEEZE } from "../../geometry/tolerances.ts";
import { endOf, FIRST, setEnd } from "../../primitives/list.ts";
import { maxOf } from "../../primitives/math.ts";
import { nearestInt } from "../../primitives/round.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { gatherWallsAlong } from "../../world/walls/query.ts";
import { distanceFromWall } from "../../world/walls/touch.ts";
import { Avoided, discOfCircle } from "../circles.ts";
import { mayJoin } from "../clearance.ts";
import { depthInBounds } from "../confines.ts";
import { Leg, setTangent } from "../leg.ts";
import { Traveller } from "../traveller.ts";
import { BEND_ARRIVE, BEND_CIRCLE, BEND_LEAVE, BEND_SIZE, BEND_TURN, Bends, chainBestPath } from "./bends.ts";
import { addPoint, Polyline, routeLength } from "./polyline.ts";

/** Radians of arc for one corner point, at first. Such a point lies under 9% of the radius outside the arc. */
const COARSE_TURN: f64 = 0.8;
/** Arcs are cut finer until the polygons add no more than this share to the path's length. */
const MOST_EXCESS: f64 = 0.005;
/** In a pinch no polygon has room, and one this fine will do. It strays from its arc by half a squeeze. */
const PINCHED_TURN: f64 = 0.015625;
/** One this fine strays by less than rounding. */
const FINEST_TURN: f64 = 1e-7;

/** The arc in hand. */
class Bend {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static radius: f64 = NaN;
  /** It is so near something else that its polygon needs checking. */
  static isTight: bool = false;
  static mostTurn: f64 = NaN;
}

function isTight(circle: i32): bool {
  if (discOfCircle(circle) >= 0) return true;
  // The tiny circle of a point is never drawn.
  if (Bend.radius > Traveller.radius) return false;
  const reach = 2.1 * Traveller.radius;
  const count = gatherWallsAlong(Bend.x, Bend.y, Bend.x, Bend.y, reach, STOPS_AGENTS, Bends.nearby);
  for (let k = 0; k < count; k++) {
    const distance = distanceFromWall(Bends.nearby[k], Bend.x, Bend.y);
    if (distance > 0 && distance < reach) return true;
  }
  return Avoided.heeded > 0 || depthInBounds(Bend.x, Bend.y) < reach;
}

/** Whether (x, y) will do for the arc of `size` radians between two places. */
function standsForArc(x: f64, y: f64, fromX: f64, fromY: f64, toX: f64, toY: f64, size: f64): bool {
  if (size < FINEST_TURN || (mayJoin(fromX, fromY, x, y) && mayJoin(toX, toY, x, y))) return true;
  const finer = Math.sqrt(maxOf(Traveller.radius / Bend.radius, SQUEEZE));
  return size < PINCHED_TURN * finer && !(mayJoin(fromX, fromY, fromX, fromY) && mayJoin(toX, toY, toX, toY));
}

/** Adds the polygon for the arc from direction a to direction b, `turn` radians anticlockwise. */
function addArc(ax: f64, ay: f64, bx: f64, by: f64, turn: f64): void {
  const radius = Bend.radius;
  const size = Math.abs(turn);
  if (size <= Bend.mostTurn) {
    const scale = radius / (1 + ax * bx + ay * by);
    const x = Bend.x + scale * (ax + bx);
    const y = Bend.y + scale * (ay + by);
    const fromX = Bend.x + radius * ax;
    const fromY = Bend.y + radius * ay;
    if (!Bend.isTight || standsForArc(x, y, fromX, fromY, Bend.x + radius * bx, Bend.y + radius * by, size)) {
      addPoint(x, y);
      return;
    }
  }
  // The sum of the directions vanishes at a half turn, and their difference at none.
  const middleX = size < 2 ? ax + bx : turn * (by - ay);
  const middleY = size < 2 ? ay + by : turn * (ax - bx);
  const length = lengthOf(middleX, middleY);
  addArc(ax, ay, middleX / length, middleY / length, turn / 2);
  addArc(middleX / length, middleY / length, bx, by, turn / 2);
}

/** Draws the chain of bends, and gives its length with true arcs. */
function draw(): f64 {
  const chain = Bends.chain;
  const last = endOf(chain) - BEND_SIZE;
  let length: f64 = 0;
  let leaveX: f64 = 0;
  let leaveY: f64 = 0;
  setEnd(Polyline.points, FIRST);
  addPoint(chain[FIRST], chain[FIRST + 1]);
  for (let bend = FIRST; bend < last; bend += BEND_SIZE) {
    const before = bend + BEND_SIZE;
    const arrive = chain[bend + BEND_ARRIVE];
    setTangent(chain[before], chain[before + 1], chain[before + BEND_LEAVE], chain[bend], chain[bend + 1], arrive);
    const rightX = Leg.uy;
    const rightY = -Leg.ux;
    length += Leg.length + Math.abs(arrive * chain[bend + BEND_TURN]);
    if (bend > FIRST) {
      const side: f64 = arrive > 0 ? 1 : -1;
      Bend.x = chain[bend];
      Bend.y = chain[bend + 1];
      Bend.radius = Math.abs(arrive);
      Bend.isTight = isTight(nearestInt(chain[bend + BEND_CIRCLE]));
      addArc(leaveX, leaveY, side * rightX, side * rightY, -chain[bend + BEND_TURN]);
    }
    leaveX = chain[before + BEND_LEAVE] > 0 ? rightX : -rightX;
    leaveY = chain[before + BEND_LEAVE] > 0 ? rightY : -rightY;
  }
  addPoint(chain[last], chain[last + 1]);
  return length;
}

/** Draws the best path with as few points as its length allows. */
export function drawRoute(): void {
  chainBestPath();
  Bend.mostTurn = COARSE_TURN;
  // A quarter of the coarse turn adds under 0.4% to an arc.
  for (let round = 0; round < 3; round++) {
    if (draw() * (1 + MOST_EXCESS) >= routeLength()) return;
    Bend.mostTurn /= 2;
  }
}

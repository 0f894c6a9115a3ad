// Writes the records of one hazard: its shape, and the mover that covers it.

import { FULL_TURN } from "../../geometry/angles.ts";
import { lengthOf } from "../../geometry/segment.ts";
import { BLUR, SLACK } from "../../geometry/tolerances.ts";
import { Turn, turnBy } from "../../geometry/trig.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import type { Table } from "../../primitives/table.ts";
import { THREAT_RADIUS, THREAT_START, THREAT_TEAM, THREAT_VX, THREAT_VY, THREAT_X, THREAT_Y } from "../fields.ts";
import { FROM, RADIUS, TEAM, TO, VX, VY, X, Y } from "../records.ts";
import { LEAVING, STOPS_SHOTS } from "../walls/kinds.ts";
import { timeToWall, wallCount } from "../walls/query.ts";
import { Ricochet } from "./fall.ts";
import {
  BEAM_SPIN,
  BEAM_WIDTH,
  BLAST_ANGLE,
  BLAST_GROWTH,
  BLAST_INNER,
  HAZARD_DX,
  HAZARD_DY,
  HAZARD_THROUGH_WALLS,
} from "./fields.ts";
import { addMover, Movers } from "./movers.ts";
import {
  ARC,
  AX,
  AXIS_X,
  AXIS_Y,
  AY,
  BEAM,
  BLAST,
  CONVEX,
  EDGE_COS,
  EDGE_SIN,
  FORM,
  GROWTH,
  HALF_WIDTH,
  INNER,
  LENGTH,
  nextShape,
  PACE,
  Shapes,
  SPIN,
  START,
  WALLED,
} from "./shapes.ts";
import { settled } from "./vanishing.ts";

/** The mover that is being made: a disc that holds the hazard from `from` to `to`. */
class Hull {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static vx: f64 = NaN;
  static vy: f64 = NaN;
  static radius: f64 = NaN;
  static from: f64 = NaN;
  static to: f64 = NaN;
}

/** Sets the `Hull`'s life. False if none of it is still to come. */
// @inline
export function isLive(start: f64, end: f64): bool {
  Hull.from = maxOf(0, start);
  Hull.to = end;
  return Hull.from <= end;
}

/** Adds the `Hull` as a mover, for the hazard with this `number`. It is at its (x, y) at `time`. */
export function addCover(number: i32, team: f64, time: f64, straight: bool): void {
  const at = addMover(number, straight);
  const movers = Movers.records;
  const travel = (Math.abs(Hull.vx) + Math.abs(Hull.vy)) * Hull.to;
  const blur = SLACK * Hull.radius + BLUR * (Math.abs(Hull.x) + Math.abs(Hull.y) + travel);
  movers[at + X] = Hull.x - Hull.vx * time;
  movers[at + Y] = Hull.y - Hull.vy * time;
  movers[at + VX] = Hull.vx;
  movers[at + VY] = Hull.vy;
  movers[at + RADIUS] = straight ? Hull.radius : Hull.radius + blur;
  movers[at + TEAM] = team;
  movers[at + FROM] = Hull.from;
  movers[at + TO] = Hull.to;
}

/** Adds the stretch of the `Ricochet`. An arc strays from its tangent midway by as much at either end. */
export function addStretch(shots: Table, row: i32, curved: bool): void {
  const time: f64 = curved ? 0.5 * (Hull.from + Hull.to) : Ricochet.start;
  const age = time - Ricochet.start;
  const stray = ((Hull.to - Hull.from) * (Hull.to - Hull.from)) / 16;
  const acceleration = lengthOf(Ricochet.ax, Ricochet.ay);
  Hull.x = Ricochet.x + Ricochet.vx * age + Ricochet.ax * (0.5 * age * age + stray);
  Hull.y = Ricochet.y + Ricochet.vy * age + Ricochet.ay * (0.5 * age * age + stray);
  Hull.vx = Ricochet.vx + Ricochet.ax * age;
  Hull.vy = Ricochet.vy + Ricochet.ay * age;
  Hull.radius = shots.at(THREAT_RADIUS, row) + acceleration * stray;
  if (curved) {
    const at = nextShape();
    const shapes = Shapes.records;
    shapes[at + X] = Ricochet.x;
    shapes[at + Y] = Ricochet.y;
    shapes[at + VX] = Ricochet.vx;
    shapes[at + VY] = Ricochet.vy;
    shapes[at + RADIUS] = shots.at(THREAT_RADIUS, row);
    shapes[at + START] = Ricochet.start;
    shapes[at + FORM] = ARC;
    shapes[at + PACE] = lengthOf(Hull.vx, Hull.vy) + acceleration * (Hull.to - time);
    shapes[at + CONVEX] = 0;
    shapes[at + AX] = Ricochet.ax;
    shapes[at + AY] = Ricochet.ay;
  }
  addCover(row, shots.at(THREAT_TEAM, row), time, !curved);
}

/** Fills in what beams and blasts share, and centres the `Hull` on its (x, y). Gives the record's start. */
function beginShape(table: Table, row: i32, form: f64): i32 {
  const at = nextShape();
  const shapes = Shapes.records;
  Hull.x = shapes[at + X] = table.at(THREAT_X, row);
  Hull.y = shapes[at + Y] = table.at(THREAT_Y, row);
  Hull.vx = shapes[at + VX] = settled(table.at(THREAT_VX, row));
  Hull.vy = shapes[at + VY] = settled(table.at(THREAT_VY, row));
  shapes[at + RADIUS] = table.at(THREAT_RADIUS, row);
  shapes[at + START] = table.at(THREAT_START, row);
  shapes[at + FORM] = form;
  shapes[at + WALLED] = wallCount() > 0 && table.at(HAZARD_THROUGH_WALLS, row) === 0 ? 1 : 0;
  // Scaled first, since a direction may be too short to square.
  const size = Math.abs(table.at(HAZARD_DX, row)) + Math.abs(table.at(HAZARD_DY, row));
  const dx: f64 = size > 0 ? table.at(HAZARD_DX, row) / size : 1;
  const dy: f64 = size > 0 ? table.at(HAZARD_DY, row) / size : 0;
  shapes[at + AXIS_X] = dx / lengthOf(dx, dy);
  shapes[at + AXIS_Y] = dy / lengthOf(dx, dy);
  return at;
}

export function coverBeam(beams: Table, row: i32): void {
  const at = beginShape(beams, row, BEAM);
  const shapes = Shapes.records;
  const dx = beams.at(HAZARD_DX, row);
  const dy = beams.at(HAZARD_DY, row);
  const spin = settled(beams.at(BEAM_SPIN, row));
  const halfWidth = beams.at(BEAM_WIDTH, row) / 2;
  let length = lengthOf(dx, dy);
  // One that is still is cut once and for all.
  if (shapes[at + WALLED] > 0 && spin === 0 && Hull.vx === 0 && Hull.vy === 0) {
    length *= minOf(1, timeToWall(Hull.x, Hull.y, dx, dy, 1, 0, STOPS_SHOTS | LEAVING));
    shapes[at + WALLED] = 0;
  }
  shapes[at + LENGTH] = length;
  shapes[at + HALF_WIDTH] = halfWidth;
  shapes[at + SPIN] = spin;
  shapes[at + PACE] = lengthOf(Hull.vx, Hull.vy) + Math.abs(spin) * lengthOf(length, halfWidth);

  // A disc round its middle as it is midway, unless that swings so far that one round the pivot is smaller.
  const swing = Math.abs(spin) * 0.5 * (Hull.to - Hull.from);
  shapes[at + CONVEX] = shapes[at + WALLED] === 0 && swing < 1 ? 1 : 0;
  const middle: f64 = swing < 1 ? length / 2 : 0;
  turnBy(spin * (0.5 * (Hull.from + Hull.to) - shapes[at + START]));
  Hull.x += middle * (shapes[at + AXIS_X] * Turn.cos - shapes[at + AXIS_Y] * Turn.sin);
  Hull.y += middle * (shapes[at + AXIS_Y] * Turn.cos + shapes[at + AXIS_X] * Turn.sin);
  Hull.radius = lengthOf(length - middle, halfWidth) + middle * swing + shapes[at + RADIUS];
}

export function coverBlast(blasts: Table, row: i32): void {
  const at = beginShape(blasts, row, BLAST);
  const shapes = Shapes.records;
  const growth = settled(blasts.at(BLAST_GROWTH, row));
  const angle = blasts.at(BLAST_ANGLE, row);
  turnBy(minOf(angle, FULL_TURN) / 2);
  shapes[at + INNER] = blasts.at(BLAST_INNER, row);
  shapes[at + GROWTH] = growth;
  shapes[at + EDGE_COS] = Turn.cos;
  shapes[at + EDGE_SIN] = angle < FULL_TURN ? Turn.sin : -1;
  shapes[at + PACE] = lengthOf(Hull.vx, Hull.vy) + Math.abs(growth);
  const hole = shapes[at + INNER] + growth * ((growth > 0 ? Hull.from : Hull.to) - shapes[at + START]);
  const whole = angle >= FULL_TURN || 2 * angle <= FULL_TURN;
  shapes[at + CONVEX] = shapes[at + WALLED] === 0 && hole <= 0 && whole ? 1 : 0;
  Hull.radius = maxOf(0, shapes[at + RADIUS] + growth * ((growth > 0 ? Hull.to : Hull.from) - shapes[at + START]));
}

// Along a row of like corners, such as the teeth of a comb, each would have a sliver of every other in view. But a line
// that brushes a station may as well go by way of it. So a gate, from the station to its wall, ends the view there.
import { lengthOf } from "../../geometry/segment.ts";
import { FIRST } from "../../primitives/list.ts";
import { maxOf, minOf } from "../../primitives/math.ts";
import { nearestInt } from "../../primitives/round.ts";
import { STOPS_AGENTS } from "../../world/walls/kinds.ts";
import { castDisc } from "../../world/walls/query.ts";
import { Canvas, drawLine } from "./draw.ts";
import { Gauge } from "./gauge.ts";
import * as s from "./stations.ts";
import { Stations } from "./stations.ts";
import * as v from "./view.ts";

/** Stations are alike if the cosine between their outward directions is above this. */
const ALIKE: f64 = 0.999999;
/** In radii, a gate stands so far behind its station and juts so far past it, which is still within `STAND_OFF`. */
const LIP: f64 = 0.002;

/** Draws the gate of a station, if a walk can go straight to it and on. That depends on no other gate. */
function drawGate(station: i32): void {
  const view = Canvas.view;
  const x = Stations.list[station + s.STATION_X];
  const y = Stations.list[station + s.STATION_Y];
  const dx = x - view[FIRST + v.X];
  const dy = y - view[FIRST + v.Y];
  const ahead = dx * view[FIRST + v.AXIS_X] + dy * view[FIRST + v.AXIS_Y];
  const aside = dy * view[FIRST + v.AXIS_X] - dx * view[FIRST + v.AXIS_Y];
  const spread = -view[FIRST + v.PIECES];
  if (ahead <= s.NOOK * Gauge.radius || Math.abs(aside) > ahead * spread || !s.grazes(station, dx, dy)) return;
  const lip = LIP * Gauge.radius;
  const width = s.STAND_OFF * Gauge.radius - Gauge.clearance;
  const isLeft = view[FIRST + v.SIDE] > 0;
  const from = maxOf((aside - (isLeft ? lip : width)) / ahead, -spread);
  const to = minOf((aside + (isLeft ? width : lip)) / ahead, spread);
  if (!v.reachesPast(view, FIRST, from, to, ahead + lip)) return;
  const length = lengthOf(dx, dy);
  if (castDisc(view[FIRST + v.X], view[FIRST + v.Y], dx, dy, length, Gauge.clearance, STOPS_AGENTS) < Infinity) return;
  drawLine(from, to, 1 / (ahead + lip), 0);
}

/** Draws the gates of those of a corner's stations that are like the view's own. */
export function drawGates(corner: i32): void {
  const list = Stations.list;
  const outwardX = Canvas.view[FIRST + v.SIDE] * Canvas.view[FIRST + v.AXIS_Y];
  const outwardY = -Canvas.view[FIRST + v.SIDE] * Canvas.view[FIRST + v.AXIS_X];
  for (let at = corner + s.FIRST_STATION; at < nearestInt(list[corner]); at += s.STATION_SIZE) {
    if (outwardX * list[at + s.OUTWARD_X] + outwardY * list[at + s.OUTWARD_Y] > ALIKE) drawGate(at);
  }
}

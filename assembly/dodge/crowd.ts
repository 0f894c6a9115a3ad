// Giving way, by optimal reciprocal collision avoidance (ORCA): each neighbour rules out a half-plane of velocities,
// and each of a pair makes its share of the change that they need. Two rules break the stand-offs of plain ORCA.
import { maxOf, minOf, toFloat } from "../primitives/math.ts";
import { constrainTrial, Planes, pushPlane } from "./half-planes.ts";
import { findNeighbours, Neighbours } from "./neighbours.ts";
import { pushFaces } from "./obstacles.ts";
import { AGENT_SIZE, RADIUS, Records, SPEED, VX, VY, WISH_X, WISH_Y, X, Y } from "./records.ts";
import { Rules, Self, Trial } from "./state.ts";

// Shares of the time that agents look ahead.
const PARTING: f64 = 0.125;
const WALL_FORESIGHT: f64 = 0.2;
/** Agents count as this much larger than they are, so that small errors do not make them overlap. */
const ELBOW_ROOM: f64 = 1.05;
const PRESSURE: f64 = 0.3;
const PRIORITY: f64 = 0.5;
const VEER: f64 = 1.0;

class Crowd {
  /** The neighbours' planes are those from here on. */
  static firstPlane: i32 = 0;
  static normalX: f64 = 0;
  static normalY: f64 = 0;
}

/** A direction of the agent's own, for parting from others on the very same spot. Nearby rows get distant ones. */
function faceOwnWay(): void {
  const turn = toFloat(Self.row) * 0.6180339887498949;
  const quarter = 4 * (turn - Math.floor(turn));
  const x = Math.abs(quarter - 2) - 1;
  const y = (1 - Math.abs(x)) * (quarter < 2 ? 1.0 : -1.0);
  const length = Math.sqrt(x * x + y * y);
  Crowd.normalX = x / length;
  Crowd.normalY = y / length;
}

/** How hard an agent presses for its way. Those bound one way press harder than those bound the other. */
// @inline
function insistence(wishX: f64, wishY: f64): f64 {
  return 0.8 * wishX + 0.6 * wishY > 0 ? 1 : PRIORITY;
}

function pushNeighbour(row: i32): void {
  const agents = Records.agents;
  const at = AGENT_SIZE * row;
  const x = agents[at + X] - Self.x;
  const y = agents[at + Y] - Self.y;
  const vx = Self.vx - agents[at + VX];
  const vy = Self.vy - agents[at + VY];
  const touch = ELBOW_ROOM * (Self.radius + agents[at + RADIUS]);
  const distance2 = x * x + y * y;
  const perTime = 1 / Rules.foresight;
  // The normal points out of the relative velocities that collide; `need` is how far along it their edge lies.
  let normalX = vx - x * perTime;
  let normalY = vy - y * perTime;
  let need: f64 = 0;
  const ahead = normalX * x + normalY * y;
  const offset2 = normalX * normalX + normalY * normalY;
  if (distance2 <= touch * touch) {
    const distance = Math.sqrt(distance2);
    if (distance === 0) faceOwnWay();
    normalX = distance > 0 ? -x / distance : Crowd.normalX;
    normalY = distance > 0 ? -y / distance : Crowd.normalY;
    need = (touch - distance) / maxOf(Rules.step, PARTING * Rules.foresight) - (normalX * vx + normalY * vy);
  } else if (ahead < 0 && ahead * ahead > touch * touch * offset2) {
    // Nearest the cap of the cone: a change of pace will do.
    const offset = Math.sqrt(offset2);
    normalX /= offset;
    normalY /= offset;
    need = touch * perTime - offset;
  } else {
    const leg = Math.sqrt(distance2 - touch * touch) * (x * vy - y * vx > 0 ? 1.0 : -1.0);
    normalX = (-y * leg - x * touch) / distance2;
    normalY = (x * leg - y * touch) / distance2;
    need = -(normalX * vx + normalY * vy);
  }
  const speed = agents[at + SPEED];
  const share = Self.speed / (Self.speed + speed);
  // Both move the line between them by the same amount, towards the one that presses less.
  const wishX = agents[at + WISH_X];
  const wishY = agents[at + WISH_Y];
  const own = maxOf(0, -(normalX * Self.wishX + normalY * Self.wishY)) * insistence(Self.wishX, Self.wishY);
  const other = maxOf(0, normalX * wishX + normalY * wishY) * insistence(wishX, wishY);
  const shove = 4 * share * (1 - share) * PRESSURE * (other - own);
  const mean = (normalX * (Self.vx + agents[at + VX]) + normalY * (Self.vy + agents[at + VY])) / 2;
  pushPlane(
    normalX,
    normalY,
    normalX * Self.vx + normalY * Self.vy + share * need + shove - 4 * share * (1 - share) * DAMPING * mean,
  );
}
const DAMPING: f64 = 0.3;

/** By how much speed the trial's velocity encroaches on a neighbour, at worst; 0 or less if it does not. */
export function jostle(): f64 {
  const planes = Planes.values;
  let worst: f64 = 0;
  for (let at = 3 * Crowd.firstPlane; at < 3 * Planes.count; at += 3) {
    worst = maxOf(worst, planes[at + 2] - (planes[at] * Trial.vx + planes[at + 1] * Trial.vy));
  }
  return worst;
}

/** Bends the wish round the agent's neighbours, and leaves their planes on the stack for `jostle`. */
export function giveWay(): void {
  Planes.count = 0;
  Crowd.firstPlane = 0;
  if (Self.speed === 0) return;
  findNeighbours();
  if (Neighbours.count === 0) return;
  const wallTime = maxOf(Rules.step, WALL_FORESIGHT * Rules.foresight);
  pushFaces(wallTime);
  for (let at = 2; at < 3 * Planes.count; at += 3) Planes.values[at] = -maxOf(0, Planes.values[at]) / wallTime;
  Crowd.firstPlane = Planes.count;
  for (let k = 0; k < Neighbours.count; k++) pushNeighbour(Neighbours.rows[k]);

  const wishX = Self.wishX;
  const wishY = Self.wishY;
  Trial.vx = wishX;
  Trial.vy = wishY;
  if (jostle() === 0) return;
  constrainTrial(0, Crowd.firstPlane);
  // The more it is held up, the more it bears to a fixed side: clockwise, where y is up.
  const wish2 = wishX * wishX + wishY * wishY;
  const lost = wish2 - (Trial.vx * wishX + Trial.vy * wishY);
  if (lost > 0.05 * wish2 && wish2 > 0) {
    const veer = VEER * minOf(1, lost / wish2 - 0.05);
    const cut = 1 / Math.sqrt(1 + veer * veer);
    Trial.vx = (wishX + veer * wishY) * cut;
    Trial.vy = (wishY - veer * wishX) * cut;
    constrainTrial(0, Crowd.firstPlane);
  }
  Self.wishX = Trial.vx;
  Self.wishY = Trial.vy;
}

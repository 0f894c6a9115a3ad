import { maxOf, minOf } from "../../primitives/math.ts";
import { Seekers } from "../../world/pairs/extent.ts";
import { RADIUS, SEEKER_SIZE, VX, VY, X, Y } from "../../world/records.ts";
import { Self, Trial } from "../state.ts";
import { isFixed } from "./bodies.ts";
import { isBehindWall } from "./screens.ts";
import { Neighbours } from "./state.ts";

/** Seconds of a dash that are judged. */
const DASH_TIME: f64 = 0.25;
/** One that will not make room counts as this many that will. */
const FIXED_COST: f64 = 8;

/** How much the trial would run into neighbours, as a speed: top speed for going right through one. */
export function jostle(): f64 {
  const agents = Seekers.records;
  let sum: f64 = 0;
  for (let k = 0; k < Neighbours.noticedCount; k++) {
    const row = Neighbours.noticed[k];
    const at = SEEKER_SIZE * row;
    const x = agents[at + X] - Self.x;
    const y = agents[at + Y] - Self.y;
    const vx = Trial.vx - agents[at + VX];
    const vy = Trial.vy - agents[at + VY];
    const closing = x * vx + y * vy;
    if (closing <= 0) continue;
    const time = minOf(DASH_TIME, closing / (vx * vx + vy * vy));
    const touch2 = (Self.radius + agents[at + RADIUS]) * (Self.radius + agents[at + RADIUS]);
    const nearest2 = (x - vx * time) * (x - vx * time) + (y - vy * time) * (y - vy * time);
    const depth = maxOf(0, minOf(touch2, x * x + y * y) - nearest2);
    if (depth === 0 || isBehindWall(x, y)) continue;
    sum += (isFixed(row) ? FIXED_COST * depth : depth) / touch2;
  }
  return sum * Self.speed;
}

// Shows why an agent moves as it does: its plan, what it wanted, and the threats that made the difference.
import { type Body, contactWindow, type Moves, type Point } from "dodgekit";
import type { Army } from "../../scenes/battle/army.ts";
import type { Projectiles } from "../../scenes/battle/projectiles.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Facts } from "../scene.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";

/** A threat is a near miss if it would touch an agent this many times as large. */
const NEAR = 3;

export type Flight = Record<"x" | "y" | "vx" | "vy" | "radius" | "start" | "end", number>;
export type Subject = Record<"x" | "y" | "radius" | "preferredVx" | "preferredVy", number>;

export const PLAN_LEGEND = { "its plan": COLOURS.safe, "shot dodged": COLOURS.danger, "near miss": COLOURS.caution };
export const seconds = (time: number): string => `${time.toFixed(2)} s`;
export const survivalText = (survival: number): string =>
  survival === Infinity ? "not hit" : `hit in ${seconds(Math.max(survival, 0))}`;
export const OUTLOOK = "With this plan";

export function after({ x, y, vx = 0, vy = 0 }: Body, time: number): Point {
  return { x: x + vx * time, y: y + vy * time };
}

/** The row nearest a tap and within `reach` of it, or -1. */
export function pick({ x, y }: Record<"x" | "y", ArrayLike<number>>, at: Point, reach: number): number {
  let picked = -1;
  let least = reach;
  for (let row = 0; row < x.length; row++) {
    const distance = Math.hypot(x[row] - at.x, y[row] - at.y);
    if (distance > least) continue;
    picked = row;
    least = distance;
  }
  return picked;
}

function timeOfContact(body: Body, threat: Flight, horizon: number): number {
  const [from, until] = [Math.max(threat.start, 0), Math.min(threat.end, horizon)];
  if (from > until) return Infinity;
  const [a, b] = [
    { ...body, ...after(body, from) },
    { ...threat, ...after(threat, from - threat.start) },
  ];
  return from + (contactWindow(a, b, until - from)?.enter ?? Infinity);
}

/** Marks the agent, and the threats that would hit it or pass close if it held the velocity of `body`. */
export function paintThreats(pen: Pen, body: Body & { radius: number }, threats: Flight[], horizon: number): Facts {
  let firstHit = Infinity;
  let nearMisses = 0;
  for (const threat of threats) {
    const near = timeOfContact({ ...body, radius: NEAR * body.radius }, threat, horizon);
    if (near === Infinity) continue;
    const hit = timeOfContact(body, threat, horizon);
    const colour = hit < Infinity ? COLOURS.danger : COLOURS.caution;
    const from = after(threat, Math.max(-threat.start, 0));
    const to = after(threat, Math.min(threat.end, horizon, near + horizon / 4) - threat.start);
    pen.arrow(from, to, hit < Infinity ? [colour, 2] : [faded(colour, 0.6), 1]);
    if (threat.start <= 0) pen.ring(from, threat.radius + 4 * pen.pixel, [colour]);
    firstHit = Math.min(firstHit, hit);
    if (hit === Infinity) nearMisses++;
  }
  pen.ring(body, body.radius + 5 * pen.pixel, [COLOURS.white, 2]);
  return [
    ["Without dodging", survivalText(firstHit)],
    ["Near misses", nearMisses],
  ];
}

/** Explains a row of `moves`: its route, if it was traced, and else a move of which one step has been played. */
export function paintMove(
  pen: Pen,
  agent: Subject,
  moves: Moves,
  row: number,
  threats: Flight[],
  horizon: number,
): Facts {
  const wish = { ...agent, vx: agent.preferredVx, vy: agent.preferredVy };
  const plan = { ...agent, vx: moves.vx[row], vy: moves.vy[row] };
  const route = moves.routes?.[row];
  const duration = Math.min(route?.time.at(-1) ?? moves.duration[row], horizon);
  const way = route
    ? Array.from(route.x, (x, k) => ({ x, y: route.y[k] })).filter((_, k) => k === 0 || route.time[k - 1] < horizon)
    : [agent, after(plan, Math.max(duration - STEP, 0))];
  const stop = way[way.length - 1];
  const facts = paintThreats(pen, wish, threats, horizon);
  pen.arrow(agent, after(wish, horizon), [faded(COLOURS.white, 0.7), 1.5, "dashed"]);
  pen.line(
    way.flatMap(({ x, y }) => [x, y]),
    [COLOURS.safe, 2.5],
  );
  pen.arrow(way.at(-2) ?? stop, stop, [COLOURS.safe, 2.5]);
  pen.ring(stop, agent.radius, [COLOURS.safe, 1]);
  const speed = Math.hypot(plan.vx, plan.vy);
  return [
    ["Plan", speed > 0 ? `run at ${speed.toPrecision(3)} for ${seconds(duration)}` : "stand"],
    [OUTLOOK, survivalText(moves.survival[row])],
    ...facts,
  ];
}

/** As {@link paintMove}, for a unit of an army. */
export function paintUnit(pen: Pen, army: Army, moves: Moves, unit: number, fire: Projectiles, horizon: number): Facts {
  const [x, y, preferredVx, preferredVy] = [army.x, army.y, army.preferredVx, army.preferredVy].map((of) => of[unit]);
  const reach = (army.shotSpeed + army.maxSpeed[unit]) * horizon + 2 * NEAR * army.radius[unit];
  const threats: Flight[] = [];
  for (let k = 0; k < fire.count; k++) {
    if (fire.team[k] === army.team[unit] || Math.abs(fire.x[k] - x) > reach || Math.abs(fire.y[k] - y) > reach)
      continue;
    const [vx, vy, start, end] = [fire.vx[k], fire.vy[k], fire.start[k], fire.end[k]];
    threats.push({ x: fire.x[k], y: fire.y[k], vx, vy, radius: fire.radius, start, end });
  }
  return paintMove(pen, { x, y, radius: army.radius[unit], preferredVx, preferredVy }, moves, unit, threats, horizon);
}

import { expect } from "vitest";
import { randomDirection } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { survivalOf } from "../oracles/contact.ts";
import { rowOf } from "../support/backends.ts";

export const STEP = 1 / 60;
export const STANDING = { vx: 0, vy: 0, duration: 0 };

export function randomAgent(random, x, y) {
  const maxSpeed = random(2, 7);
  const [wish, course] = [randomDirection(random), randomDirection(random)];
  const [pace, speed] = [0, 1].map(() => (random() < 0.3 ? 0 : random(0, maxSpeed)));
  const [preferredVx, preferredVy, vx, vy] = [wish[0] * pace, wish[1] * pace, course[0] * speed, course[1] * speed];
  return {
    x,
    y,
    radius: random(0.2, 0.7),
    maxSpeed,
    preferredVx,
    preferredVy,
    vx,
    vy,
    team: Math.floor(random(-1, 3)),
  };
}

/** A shot, a slow drifter or a timed blast that comes near (x, y) within a second. */
export function threatNear(random, { x, y }, spread = 4) {
  const [dx, dy] = randomDirection(random);
  const speed = [0, random(0.5, 4), random(5, 30), random(5, 30)][Math.floor(random(0, 4))];
  const start = random() < 0.3 ? random(-0.3, 0.7) : 0;
  const flight = random(0.2, 1) - start;
  return {
    x: x + random(-spread, spread) - dx * speed * flight,
    y: y + random(-spread, spread) - dy * speed * flight,
    vx: dx * speed,
    vy: dy * speed,
    radius: random(0, 0.5),
    start,
    end: random() < 0.3 ? random(0.2, 1.2) : Infinity,
    team: Math.floor(random(-8, 3)),
  };
}

export function ambush(random, most = 50) {
  const agent = randomAgent(random, random(-9, 9), random(-9, 9));
  return { agent, threats: Array.from({ length: Math.floor(random(1, most)) }, () => threatNear(random, agent)) };
}

/** Dodges on both backends, which must agree to the bit, and gives the moves as rows. */
export function dodgeBoth(agents, threats, options = {}, setting = {}) {
  const [wasm, js] = ["wasm", "js"].map((backend) =>
    new Arena({ ...setting, backend }).dodge(agents, threats, options),
  );
  expect(js).toEqual(wasm);
  return Array.from(wasm.vx, (_, i) => rowOf(wasm, i));
}

export const dodgeOne = (agent, threats, options, setting) => dodgeBoth([agent], threats, options, setting)[0];

/** The move keeps to the speed and the step, and its survival is that of brute force, to within `slack` of length. */
export function expectTrue(agent, move, threats, { horizon = 1, step = STEP } = {}, slack = 1e-9) {
  expect(Math.hypot(move.vx, move.vy)).toBeLessThanOrEqual(agent.maxSpeed * (1 + 1e-12));
  if (move.vx === 0 && move.vy === 0) expect(move.duration).toBe(0);
  else expect(move.duration).toBeGreaterThanOrEqual(step);
  expect(move.survival).toBeGreaterThanOrEqual(survivalOf(agent, move, threats, horizon, slack) - 1e-9);
  expect(move.survival).toBeLessThanOrEqual(survivalOf(agent, move, threats, horizon, -slack) + 1e-9);
}

/** Plays agents forward. `each` runs before every frame, may set their wishes, and returns the threats or "done". */
export function playOut(arena, agents, seconds, options, each) {
  let reversals = 0;
  for (let frame = 0; frame < seconds / STEP; frame++) {
    const threats = each(frame * STEP) ?? [];
    if (threats === "done") return { time: frame * STEP, reversalRate: reversals / agents.length / (frame * STEP) };
    const moves = arena.dodge(agents, threats, options);
    agents.forEach((agent, i) => {
      if (moves.vx[i] * (agent.vx ?? 0) + moves.vy[i] * (agent.vy ?? 0) < -0.25) reversals++;
      Object.assign(agent, { vx: moves.vx[i], vy: moves.vy[i] });
      Object.assign(agent, { x: agent.x + agent.vx * STEP, y: agent.y + agent.vy * STEP });
    });
  }
  return { time: Infinity, reversalRate: reversals / agents.length / seconds };
}

/** Points an agent's wish at a goal, and gives the distance to it. */
export function headFor(agent, x, y, pace = 3) {
  const distance = Math.hypot(x - agent.x, y - agent.y);
  const scale = Math.min(pace / distance, 10);
  Object.assign(agent, { preferredVx: (x - agent.x) * scale, preferredVy: (y - agent.y) * scale });
  return distance;
}

// Dodging as it is usually written by hand: try some velocities against the threats nearby, and take the one hit last.
import type { StormAgents, StormThreats } from "../../examples/scenes/storm.ts";

export interface Velocities {
  vx: Float64Array;
  vy: Float64Array;
}

export type Dodger = (agents: StormAgents, threats: StormThreats) => Velocities;

/** Standing, and 16 headings at full and half speed, as shares of top speed. */
const CANDIDATES = Float64Array.from({ length: 66 }, (_, k) => {
  const candidate = k >> 1;
  const speed = candidate === 32 ? 0 : candidate < 16 ? 1 : 0.5;
  return speed * (k & 1 ? Math.sin : Math.cos)((candidate * Math.PI) / 8);
});

/** One agent's nearby threats, as offset and velocity. */
let near = new Float64Array(0);
let nearEnd = 0;

function note(threats: StormThreats, threat: number, x: number, y: number): void {
  near[nearEnd++] = threats.x[threat] - x;
  near[nearEnd++] = threats.y[threat] - y;
  near[nearEnd++] = threats.vx[threat];
  near[nearEnd++] = threats.vy[threat];
}

function timeToHit(vx: number, vy: number, touch: number, horizon: number): number {
  let soonest = horizon;
  for (let at = 0; at < nearEnd; at += 4) {
    const x = near[at];
    const y = near[at + 1];
    const dx = near[at + 2] - vx;
    const dy = near[at + 3] - vy;
    const a = dx * dx + dy * dy;
    const b = x * dx + y * dy;
    const c = x * x + y * y - touch * touch;
    const discriminant = b * b - a * c;
    if (discriminant < 0 || b >= 0) continue;
    soonest = Math.min(soonest, Math.max(0, (-b - Math.sqrt(discriminant)) / a));
  }
  return soonest;
}

function choose(agents: StormAgents, agent: number, touch: number, horizon: number, out: Velocities): void {
  const wishX = agents.preferredVx[agent];
  const wishY = agents.preferredVy[agent];
  let latest = timeToHit(wishX, wishY, touch, horizon);
  let cheapest = 0;
  out.vx[agent] = wishX;
  out.vy[agent] = wishY;
  if (latest === horizon) return;
  for (let k = 0; k < CANDIDATES.length; k += 2) {
    const vx = CANDIDATES[k] * agents.maxSpeed;
    const vy = CANDIDATES[k + 1] * agents.maxSpeed;
    const time = timeToHit(vx, vy, touch, horizon);
    const cost = (vx - wishX) * (vx - wishX) + (vy - wishY) * (vy - wishY);
    if (time < latest || (time === latest && cost >= cheapest)) continue;
    latest = time;
    cheapest = cost;
    out.vx[agent] = vx;
    out.vy[agent] = vy;
  }
}

/** For small games: no index, only a check of each threat's box. */
export function loopDodger(count: number, horizon: number): Dodger {
  const out = { vx: new Float64Array(count), vy: new Float64Array(count) };
  return (agents, threats) => {
    if (near.length < 4 * threats.x.length) near = new Float64Array(4 * threats.x.length);
    const touch = agents.radius + threats.radius;
    const reach = touch + agents.maxSpeed * horizon;
    for (let agent = 0; agent < count; agent++) {
      const x = agents.x[agent];
      const y = agents.y[agent];
      nearEnd = 0;
      for (let threat = 0; threat < threats.x.length; threat++) {
        const halfX = (threats.vx[threat] * horizon) / 2;
        if (Math.abs(threats.x[threat] + halfX - x) > reach + Math.abs(halfX)) continue;
        const halfY = (threats.vy[threat] * horizon) / 2;
        if (Math.abs(threats.y[threat] + halfY - y) <= reach + Math.abs(halfY)) note(threats, threat, x, y);
      }
      choose(agents, agent, touch, horizon, out);
    }
    return out;
  };
}

/** For crowds: threats are linked into every cell of a uniform grid from which they can be reached. */
export function gridDodger(count: number, side: number, horizon: number): Dodger {
  const out = { vx: new Float64Array(count), vy: new Float64Array(count) };
  let heads = new Int32Array(0);
  let links = new Int32Array(1024);
  return (agents, threats) => {
    const touch = agents.radius + threats.radius;
    const reach = touch + agents.maxSpeed * horizon;
    const cells = Math.ceil(side / reach);
    const cellOf = (at: number): number => Math.max(0, Math.min(cells - 1, Math.floor(at / reach)));
    if (heads.length !== cells * cells) heads = new Int32Array(cells * cells);
    if (near.length < 4 * threats.x.length) near = new Float64Array(4 * threats.x.length);
    heads.fill(-1);
    let used = 0;
    for (let threat = 0; threat < threats.x.length; threat++) {
      const dx = threats.vx[threat] * horizon;
      const dy = threats.vy[threat] * horizon;
      const left = cellOf(threats.x[threat] + Math.min(0, dx) - reach);
      const right = cellOf(threats.x[threat] + Math.max(0, dx) + reach);
      const last = cellOf(threats.y[threat] + Math.max(0, dy) + reach);
      for (let row = cellOf(threats.y[threat] + Math.min(0, dy) - reach); row <= last; row++) {
        if (used + 2 * cells > links.length) {
          const longer = new Int32Array(2 * (used + 2 * cells));
          longer.set(links);
          links = longer;
        }
        for (let cell = row * cells + left; cell <= row * cells + right; cell++) {
          links[used] = threat;
          links[used + 1] = heads[cell];
          heads[cell] = used;
          used += 2;
        }
      }
    }
    for (let agent = 0; agent < count; agent++) {
      const x = agents.x[agent];
      const y = agents.y[agent];
      nearEnd = 0;
      for (let link = heads[cellOf(y) * cells + cellOf(x)]; link >= 0; link = links[link + 1])
        note(threats, links[link], x, y);
      choose(agents, agent, touch, horizon, out);
    }
    return out;
  };
}

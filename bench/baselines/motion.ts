// Dodging with weight as it is usually written by hand: roll some aims out step by step, and take the one hit last.
import { STEP } from "../../examples/scenes/storm.ts";

type Column = Float64Array;

/** A crowd in the plane has no `z`, `vz` or `preferredVz`, and one of walkers no `turnRate`. */
export type Crowd = Record<"x" | "y" | "vx" | "vy" | "preferredVx" | "preferredVy", Column> &
  Partial<Record<"z" | "vz" | "preferredVz" | "headingX" | "headingY", Column>> & {
    radius: number;
    maxSpeed: number;
    maxAccel: number;
    turnRate?: number;
  };
export type Fire = Record<"x" | "y" | "vx" | "vy", Column> & Partial<Record<"z" | "vz", Column>> & { radius: number };

const HORIZON = 1;
/** Steps that are tested as one straight line. */
const STRIDE = 4;

const RING = Array.from({ length: 16 }, (_, k) => [Math.cos((k * Math.PI) / 8), Math.sin((k * Math.PI) / 8), 0]);
const BALL = Array.from({ length: 27 }, (_, k) => [
  (k % 3) - 1,
  (Math.floor(k / 3) % 3) - 1,
  Math.floor(k / 9) - 1,
]).map((way) => way.map((part) => part / (Math.hypot(...way) || 1)));

/** The offset and velocity of each threat near one agent. */
let near = new Float64Array(0);
let nearEnd = 0;

function timeToHit(crowd: Crowd, agent: number, touch: number, aimX: number, aimY: number, aimZ: number): number {
  const push = crowd.maxAccel * STEP;
  const pace = Math.sqrt(aimX * aimX + aimY * aimY);
  const cos = Math.cos((crowd.turnRate ?? 0) * STEP);
  const sin = Math.sqrt(1 - cos * cos);
  let [x, y, z, vx, vy, vz] = [0, 0, 0, crowd.vx[agent], crowd.vy[agent], crowd.vz?.[agent] ?? 0];
  let [headingX, headingY] = [crowd.headingX?.[agent] ?? 0, crowd.headingY?.[agent] ?? 0];
  for (let time = 0; time < HORIZON - 1e-9; time += STRIDE * STEP) {
    let [meanX, meanY, meanZ] = [0, 0, 0];
    for (let k = 0; k < STRIDE; k++) {
      if (crowd.turnRate === undefined) {
        const share = Math.min(1, push / Math.sqrt((aimX - vx) ** 2 + (aimY - vy) ** 2 + (aimZ - vz) ** 2));
        vx += (aimX - vx) * share;
        vy += (aimY - vy) * share;
        vz += (aimZ - vz) * share;
      } else {
        const ahead = aimX * headingX + aimY * headingY;
        const was = vx * headingX + vy * headingY;
        const speed = Math.max(was - push, Math.min(was + push, ahead < 0 ? -pace : pace));
        if (Math.abs(ahead) < cos * pace) {
          const side = (headingX * aimY - headingY * aimX) * ahead < 0 ? -sin : sin;
          const turnedX = headingX * cos - headingY * side;
          headingY = headingX * side + headingY * cos;
          headingX = turnedX;
        }
        vx = speed * headingX;
        vy = speed * headingY;
      }
      meanX += vx / STRIDE;
      meanY += vy / STRIDE;
      meanZ += vz / STRIDE;
    }
    for (let at = 0; at < nearEnd; at += 6) {
      const apartX = near[at] + near[at + 3] * time - x;
      const apartY = near[at + 1] + near[at + 4] * time - y;
      const apartZ = near[at + 2] + near[at + 5] * time - z;
      if (
        meets(
          apartX,
          apartY,
          apartZ,
          near[at + 3] - meanX,
          near[at + 4] - meanY,
          near[at + 5] - meanZ,
          touch,
          STRIDE * STEP,
        )
      )
        return time;
    }
    x += meanX * STRIDE * STEP;
    y += meanY * STRIDE * STEP;
    z += meanZ * STRIDE * STEP;
  }
  return HORIZON;
}

function meets(
  x: number,
  y: number,
  z: number,
  vx: number,
  vy: number,
  vz: number,
  reach: number,
  span: number,
): boolean {
  const time = Math.max(0, Math.min(span, -(x * vx + y * vy + z * vz) / (vx * vx + vy * vy + vz * vz)));
  return (x + vx * time) ** 2 + (y + vy * time) ** 2 + (z + vz * time) ** 2 <= reach * reach;
}

/** Gives each agent's aim, as x, y, z, in a square or cube from 0 to `side`. Threats are found through a grid. */
export function rolloutDodger(side: number): (crowd: Crowd, fire: Fire) => Float64Array {
  let cells: number[][] = [];
  let aims = new Float64Array(0);
  return (crowd, fire) => {
    const touch = 1.05 * (crowd.radius + fire.radius);
    const reach = touch + crowd.maxSpeed * HORIZON;
    const across = Math.ceil(side / reach);
    const cellOf = (place: number): number => Math.max(0, Math.min(across - 1, Math.floor(place / reach)));
    const ways = crowd.z ? BALL : [...RING, [0, 0, 0]];
    if (aims.length === 0) {
      cells = Array.from({ length: across ** (crowd.z ? 3 : 2) }, () => []);
      aims = new Float64Array(3 * crowd.x.length);
      near = new Float64Array(6 * fire.x.length);
    }
    for (const cell of cells) cell.length = 0;
    const first = (place: number, speed: number): number => cellOf(place + Math.min(0, speed * HORIZON) - reach);
    const last = (place: number, speed: number): number => cellOf(place + Math.max(0, speed * HORIZON) + reach);
    for (let k = 0; k < fire.x.length; k++) {
      const [left, right] = [first(fire.x[k], fire.vx[k]), last(fire.x[k], fire.vx[k])];
      const [front, back] = fire.z && fire.vz ? [first(fire.z[k], fire.vz[k]), last(fire.z[k], fire.vz[k])] : [0, 0];
      for (let row = first(fire.y[k], fire.vy[k]), end = last(fire.y[k], fire.vy[k]); row <= end; row++) {
        for (let layer = front; layer <= back; layer++) {
          for (let column = left; column <= right; column++) cells[(layer * across + row) * across + column].push(k);
        }
      }
    }
    for (let agent = 0; agent < crowd.x.length; agent++) {
      const z = crowd.z?.[agent] ?? 0;
      nearEnd = 0;
      for (const k of cells[(cellOf(z) * across + cellOf(crowd.y[agent])) * across + cellOf(crowd.x[agent])]) {
        const at = nearEnd;
        near[at] = fire.x[k] - crowd.x[agent];
        near[at + 1] = fire.y[k] - crowd.y[agent];
        near[at + 2] = (fire.z?.[k] ?? 0) - z;
        near[at + 3] = fire.vx[k];
        near[at + 4] = fire.vy[k];
        near[at + 5] = fire.vz?.[k] ?? 0;
        if (meets(near[at], near[at + 1], near[at + 2], near[at + 3], near[at + 4], near[at + 5], reach, HORIZON))
          nearEnd += 6;
      }
      const wish = [crowd.preferredVx[agent], crowd.preferredVy[agent], crowd.preferredVz?.[agent] ?? 0];
      let latest = timeToHit(crowd, agent, touch, wish[0], wish[1], wish[2]);
      let cheapest = 0;
      aims.set(wish, 3 * agent);
      for (let k = 0; k < ways.length && (latest < HORIZON || cheapest > 0); k++) {
        const aimX = ways[k][0] * crowd.maxSpeed;
        const aimY = ways[k][1] * crowd.maxSpeed;
        const aimZ = ways[k][2] * crowd.maxSpeed;
        const cost = (aimX - wish[0]) ** 2 + (aimY - wish[1]) ** 2 + (aimZ - wish[2]) ** 2;
        if (latest === HORIZON && cost >= cheapest) continue;
        const time = timeToHit(crowd, agent, touch, aimX, aimY, aimZ);
        if (time < latest || (time === latest && cost >= cheapest)) continue;
        latest = time;
        cheapest = cost;
        aims[3 * agent] = aimX;
        aims[3 * agent + 1] = aimY;
        aims[3 * agent + 2] = aimZ;
      }
    }
    return aims;
  };
}

import { type Random, randomDirection, seededRandom } from "./random.ts";

export const STEP = 1 / 60;
const AREA_PER_AGENT = 16;
const WALKING_SPEED = 3;
/** Shots wrap round this far outside the field, further than they fly in a second, so that none appears unseen. */
const APRON = 22;

export interface StormAgents {
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  preferredVx: Float64Array;
  preferredVy: Float64Array;
  radius: number;
  maxSpeed: number;
}

export interface StormThreats {
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  radius: number;
}

/** A crowd that walks between random goals in an open field, under straight shots from every side. */
export class Storm {
  readonly side: number;
  readonly bounds: [number, number, number, number];
  readonly agents: StormAgents;
  readonly threats: StormThreats;
  private readonly goals: Float64Array;
  private readonly random: Random;

  /** There are 1.2 threats to an agent unless `threats` says otherwise. */
  constructor(agents: number, threats: number = Math.round(1.2 * agents), seed: number = 1) {
    const random = seededRandom(seed);
    const side = Math.sqrt(AREA_PER_AGENT * Math.max(agents, 1));
    const within = (count: number, apron: number): Float64Array =>
      Float64Array.from({ length: count }, () => random(-apron, side + apron));
    const zeros = (count: number): Float64Array => new Float64Array(count);
    this.random = random;
    this.side = side;
    this.bounds = [0, 0, side, side];
    this.goals = within(2 * agents, -1);
    this.agents = {
      x: within(agents, -1),
      y: within(agents, -1),
      vx: zeros(agents),
      vy: zeros(agents),
      preferredVx: zeros(agents),
      preferredVy: zeros(agents),
      radius: 0.4,
      maxSpeed: 5,
    };
    this.threats = {
      x: within(threats, APRON),
      y: within(threats, APRON),
      vx: zeros(threats),
      vy: zeros(threats),
      radius: 0.1,
    };
    for (let k = 0; k < threats; k++) {
      const [x, y] = randomDirection(random);
      const speed = random(10, 20);
      this.threats.vx[k] = x * speed;
      this.threats.vy[k] = y * speed;
    }
    this.steer();
  }

  /** Plays one step with these velocities. */
  advance(moves: { vx: ArrayLike<number>; vy: ArrayLike<number> }): void {
    const { agents, threats } = this;
    agents.vx.set(moves.vx);
    agents.vy.set(moves.vy);
    for (let k = 0; k < agents.x.length; k++) {
      agents.x[k] += agents.vx[k] * STEP;
      agents.y[k] += agents.vy[k] * STEP;
    }
    const span = this.side + 2 * APRON;
    const wrap = (at: number): number => (at < -APRON ? at + span : at > span - APRON ? at - span : at);
    for (let k = 0; k < threats.x.length; k++) {
      threats.x[k] = wrap(threats.x[k] + threats.vx[k] * STEP);
      threats.y[k] = wrap(threats.y[k] + threats.vy[k] * STEP);
    }
    this.steer();
  }

  private steer(): void {
    const { agents, goals } = this;
    for (let k = 0; k < agents.x.length; k++) {
      const dx = goals[2 * k] - agents.x[k];
      const dy = goals[2 * k + 1] - agents.y[k];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const pace = Math.min(WALKING_SPEED / distance, 1 / STEP);
      agents.preferredVx[k] = dx * pace;
      agents.preferredVy[k] = dy * pace;
      if (distance > 1) continue;
      goals[2 * k] = this.random(1, this.side - 1);
      goals[2 * k + 1] = this.random(1, this.side - 1);
    }
  }
}

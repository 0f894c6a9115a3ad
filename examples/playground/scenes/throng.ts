import type { Arena, FlowField, Hazards, Moves, Point, Steerings, SteerOptions } from "dodgekit";
import { STEP } from "../../scenes/storm.ts";
import type { Sprites } from "../view/sprites.ts";

/** A crowd that follows a field: `steer`, `dodge`, move. Its columns are the library's input and its output. */
export class Throng {
  readonly count: number;
  readonly maxSpeed: number;
  readonly team = 1;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly preferredVx: Float64Array;
  readonly preferredVy: Float64Array;
  readonly steering: Steerings;
  readonly moves: Moves;

  constructor(discs: (Point & { radius: number })[], maxSpeed: number) {
    const column = (): Float64Array => new Float64Array(discs.length);
    this.count = discs.length;
    this.maxSpeed = maxSpeed;
    [this.x, this.y, this.radius] = (["x", "y", "radius"] as const).map((key) =>
      Float64Array.from(discs, (disc) => disc[key]),
    );
    [this.vx, this.vy, this.preferredVx, this.preferredVy] = [column(), column(), column(), column()];
    this.steering = { preferredVx: this.preferredVx, preferredVy: this.preferredVy, remaining: column() };
    this.moves = { vx: this.vx, vy: this.vy, duration: column(), survival: column() };
  }

  /** How many are all but standing. */
  get resting(): number {
    return this.vx.filter((vx, k) => Math.hypot(vx, this.vy[k]) < this.maxSpeed / 50).length;
  }

  decide(arena: Arena, field: FlowField, options: SteerOptions, hazards: Hazards = {}): void {
    field.steer(this, options, this.steering);
    arena.dodge(this, hazards, { separate: true, horizon: 0.7 }, this.moves);
  }

  move(): void {
    for (let k = 0; k < this.count; k++) {
      this.x[k] += this.vx[k] * STEP;
      this.y[k] += this.vy[k] * STEP;
    }
  }

  paint(sprites: Sprites, colour: string): void {
    const { x, y, radius, vx, vy } = this;
    for (let k = 0; k < this.count; k++) sprites.disc(x[k], y[k], radius[k], colour, -0.2 * vx[k], -0.2 * vy[k]);
  }
}

import { Arena, Blocks, wallsFromPolygons } from "dodgekit";
import { randomDirection, seededRandom } from "../../../examples/scenes/random.ts";
import { Digest } from "./digest.ts";

export const STEP = 1 / 30;
export const SIDE = 40;
const KINDS = [Blocks.all, Blocks.all, Blocks.agents, Blocks.agents + Blocks.shots, Blocks.sight];

export type Backend = "wasm" | "js";

/** What a scene is played on: an arena of crooked walls of every kind, a cast, and a digest of each operation's results. */
export class Stage {
  readonly random = seededRandom(1);
  readonly digests = new Map<string, Digest>();
  readonly backend: Backend;
  readonly arena: Arena;

  constructor(backend: Backend) {
    this.backend = backend;
    this.arena = new Arena({ bounds: [0, 0, SIDE, SIDE], step: STEP, backend });
    const fences = this.many(25, () => this.fence());
    this.arena.setWalls(
      fences.flat(),
      fences.map((_, k) => KINDS[k % KINDS.length]),
    );
    this.arena.addWalls(wallsFromPolygons([[17, 16, 23, 17.5, 22, 23, 16.5, 21]]), Blocks.all + Blocks.solid);
  }

  note<Result>(operation: string, result: Result): Result {
    if (!this.digests.has(operation)) this.digests.set(operation, new Digest());
    this.digests.get(operation).add(result);
    return result;
  }

  many<Row>(count: number, make: (k: number) => Row): Row[] {
    return Array.from({ length: count }, (_, k) => make(k));
  }

  point() {
    return { x: this.random(1, SIDE - 1), y: this.random(1, SIDE - 1) };
  }

  vector(length: number): number[] {
    return randomDirection(this.random).map((part) => part * length);
  }

  fence(): number[] {
    const [{ x, y }, [dx, dy]] = [this.point(), this.vector(this.random(2, 6))];
    return [x, y, x + dx, y + dy];
  }

  agent(k = 0) {
    const [preferredVx, preferredVy] = this.vector(3);
    const radius = this.random(0.3, 0.6);
    return { ...this.point(), vx: 0, vy: 0, radius, maxSpeed: 5, preferredVx, preferredVy, team: k % 2 };
  }

  threat(k = 0) {
    const [vx, vy] = this.vector(this.random(2, 12));
    const start = k % 4 === 0 ? this.random(0, 0.5) : 0;
    return { ...this.point(), vx, vy, radius: this.random(0.1, 0.5), start, end: start + 2, team: (k % 3) - 1 };
  }

  hazards() {
    const hazard = (k: number) => ({ ...this.threat(k), damage: 1 + (k % 3), throughWalls: Number(k % 5 === 0) });
    const pointed = (k: number) => {
      const [dx, dy] = this.vector(8);
      return { ...hazard(k), vx: this.random(-1, 1), vy: 0, dx, dy };
    };
    return {
      shots: this.many(40, (k) => ({ ...hazard(k), ax: k % 2, ay: -2 * (k % 2), bounces: k % 3 })),
      beams: this.many(4, (k) => ({ ...pointed(k), width: 0.4 * (k % 2), spin: this.random(-2, 2) })),
      blasts: this.many(4, (k) => ({ ...pointed(k), radius: 2, inner: k % 2, growth: 2, angle: 1 + 1.5 * k })),
    };
  }
}

/** Feeds a result's columns back into the rows, and moves them for a step. */
export function advance(rows: object[], result: object = {}): void {
  for (const [k, row] of rows.entries()) {
    for (const key of ["vx", "vy", "vz", "headingX", "headingY"]) if (key in result) row[key] = result[key][k];
    for (const axis of ["x", "y", "z"]) if (axis in row) row[axis] += row[`v${axis}`] * STEP;
  }
}

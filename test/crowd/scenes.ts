// Scenes that the tests play small and the benchmark plays large.
import { seededRandom } from "../../examples/scenes/random.ts";
import type { Place, Scene, Unit } from "./play.ts";

export function unitAt(x: number, y: number, traits?: Partial<Unit>): Unit {
  return { x, y, vx: 0, vy: 0, preferredVx: 0, preferredVy: 0, radius: 0.4, maxSpeed: 4, ...traits };
}

export function bound(x: number, y: number): Pick<Unit, "goal"> {
  const place = { x, y };
  return { goal: () => place };
}

/** A block of `depth` along x by `width` along y, about the origin. */
export function block(depth: number, width: number, spacing: number): Place[] {
  return Array.from({ length: depth * width }, (_, k) => ({
    x: (Math.floor(k / width) - (depth - 1) / 2) * spacing,
    y: ((k % width) - (width - 1) / 2) * spacing,
  }));
}

/** Each crosses a ring to the point opposite. */
export function ring(count: number, radius: number, traitsOf: (k: number) => Partial<Unit>): Unit[] {
  return Array.from({ length: count }, (_, k) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => radius * part((2 * Math.PI * k) / count));
    return unitAt(x, y, { ...bound(-x, -y), ...traitsOf(k) });
  });
}

/** People, in metres, who start in `depth` ranks from `back` behind x = 0 and walk along x the `way` of 1 or -1. */
function people(depth: number, width: number, back: number, way: number, goal: Unit["goal"] & {}): Unit[] {
  const random = seededRandom(depth + way);
  return block(depth, width, 0.6).map(({ x, y }) =>
    unitAt(way * (x - back - 0.3 * depth) + random(-0.05, 0.05), y + random(-0.05, 0.05), {
      radius: 0.2,
      maxSpeed: random(1.1, 1.5),
      goal,
    }),
  );
}

const STREAM = { step: 1 / 20, near: 0, ease: 1e-3, after: "leave" } as const;

/** Ranks of ten pass through an opening in a wall along x = 0: `east` of them one way, and `west` the other. */
export function doorway(width: number, east: number, west: number): Scene {
  const lane = Math.max(0, width / 2 - 0.4);
  const through = (way: number) => (from: Place) => {
    if (way * from.x > 1.5) return undefined;
    if (way * from.x > 0) return { x: from.x + way, y: from.y };
    return { x: 0.2 * way, y: Math.max(-lane, Math.min(from.y, lane)) };
  };
  const units = [...people(east, 10, 1, 1, through(1)), ...people(west, 10, 1, -1, through(-1))];
  return { ...STREAM, seconds: 300, walls: [0, -20, 0, -width / 2, 0, width / 2, 0, 20], units };
}

/** Two streams, each `depth` ranks of `abreast`, meet in a corridor that they fill. */
export function counterflow(depth: number, abreast: number): Scene {
  const [half, end] = [0.3 * abreast + 0.1, 0.6 * depth];
  const along = (way: number) => (from: Place) => (way * from.x > end ? undefined : { x: from.x + way, y: from.y });
  const units = [1, -1].flatMap((way) => people(depth, abreast, 0.5, way, along(way)));
  return { ...STREAM, seconds: 300, walls: [-60, -half, 60, -half, -60, half, 60, half], units };
}

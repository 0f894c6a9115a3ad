import { seededRandom } from "./random.ts";

const AREA_PER_UNIT = 16;

/** Columns that serve as both shooters and targets. */
export interface Army {
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  team: Float64Array;
  radius: number;
  maxSpeed: number;
  shotSpeed: number;
  spread: number;
}

/** Two teams of walking units. They mingle in one square or, given a `gap`, face each other across the line x = 0. */
export function twoTeams(count: number, seed: number, gap?: number): Army {
  const random = seededRandom(seed);
  const side = Math.sqrt(AREA_PER_UNIT * count);
  const column = (value: (row: number) => number): Float64Array =>
    Float64Array.from({ length: count }, (_, k) => value(k));
  return {
    x: column((row) => (gap === undefined ? random(0, side) : ((row % 2 ? 1 : -1) * (gap + random(0, side))) / 2)),
    y: column(() => random(0, side)),
    vx: column(() => random(-3, 3)),
    vy: column(() => random(-3, 3)),
    team: column((row) => row % 2),
    radius: 0.4,
    maxSpeed: 5,
    shotSpeed: 20,
    spread: 0.03,
  };
}

// A crowd in a closed loop: wish, move, measure. The benchmark plays its peers by it too.

export interface Place {
  x: number;
  y: number;
}

export interface Unit extends Place {
  vx: number;
  vy: number;
  preferredVx: number;
  preferredVy: number;
  radius: number;
  maxSpeed: number;
  mass?: number;
  /** The speed that it wishes for. Default: its top speed. */
  pace?: number;
  /** Where it heads from where it is; nothing once it is through. Without one it keeps the wish that it has. */
  goal?: (from: Place) => Place | undefined;
}

export interface Scene {
  units: Unit[];
  walls?: number[];
  seconds: number;
  step?: number;
  /** A unit has arrived this near its goal, and slows from this many seconds away. */
  near?: number;
  ease?: number;
  /** What follows arrival: by default the scene ends when all have. */
  after?: "stay" | "leave";
  /** Called after each step. */
  watch?(time: number): void;
}

/** Gives each unit its velocity for the step. */
export type Mover = (units: Unit[], step: number, time: number) => void;

export interface Outcome {
  /** When all had arrived, and from when on none moved at over 5% of top speed. Infinity for never. */
  time: number;
  rest: number;
  /** How many were still on their way at the end. */
  late: number;
  /** The worst, as a share of the summed radii. */
  overlap: number;
  /** For each unit, the steps in which it turned by over a right angle at over a tenth of top speed. */
  reversals: number;
}

export function deepestOverlap(units: readonly Unit[]): number {
  const sorted = units.toSorted((a, b) => a.x - a.radius - (b.x - b.radius));
  let deepest = 0;
  for (const [i, a] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && sorted[j].x - sorted[j].radius < a.x + a.radius; j++) {
      const [x, y] = [sorted[j].x - a.x, sorted[j].y - a.y];
      deepest = Math.max(deepest, 1 - Math.sqrt(x * x + y * y) / (a.radius + sorted[j].radius));
    }
  }
  return deepest;
}

/** Sets a unit's wish, and says whether it is still on its way. */
function wish(unit: Unit, { near = 0.2, ease = 0.2 }: Scene): boolean {
  const goal = unit.goal?.(unit);
  if (!goal) return false;
  const [x, y] = [goal.x - unit.x, goal.y - unit.y];
  const distance = Math.sqrt(x * x + y * y);
  const rate = Math.min(1 / ease, (unit.pace ?? unit.maxSpeed) / distance);
  unit.preferredVx = rate * x;
  unit.preferredVy = rate * y;
  return distance > near;
}

export function play(scene: Scene, move: Mover): Outcome {
  const { step = 1 / 30, seconds, after } = scene;
  const outcome = { time: Infinity, rest: 0, late: 0, overlap: 0, reversals: 0 };
  let { units } = scene;
  for (let frame = 0; frame * step < seconds; frame++) {
    const going = units.filter((unit) => wish(unit, scene));
    outcome.late = going.length;
    if (going.length === 0) outcome.time = Math.min(outcome.time, frame * step);
    if (going.length === 0 && after !== "stay") break;
    if (after === "leave") units = going;
    const before = units.map(({ vx, vy }) => [vx, vy]);
    move(units, step, frame * step);
    for (const [k, unit] of units.entries()) {
      const [[vx, vy], top2] = [before[k], unit.maxSpeed * unit.maxSpeed];
      const speed2 = unit.vx * unit.vx + unit.vy * unit.vy;
      const brisk = Math.min(speed2, vx * vx + vy * vy) > 0.01 * top2;
      if (brisk && vx * unit.vx + vy * unit.vy < 0) outcome.reversals += 1 / scene.units.length;
      if (top2 > 0 && speed2 > 0.0025 * top2) outcome.rest = (frame + 1) * step;
      unit.x += unit.vx * step;
      unit.y += unit.vy * step;
    }
    outcome.overlap = Math.max(outcome.overlap, deepestOverlap(units));
    scene.watch?.((frame + 1) * step);
  }
  if (outcome.rest > seconds - 1) outcome.rest = Infinity;
  return outcome;
}

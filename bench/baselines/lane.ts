// A lane's work as it is written without a library: plain loops over typed arrays.

export interface Court {
  width: number;
  radius: number;
  maxSpeed: number;
  horizon: number;
  grid: number;
}

export interface Balls {
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  radius: number;
}

/** The first time in [from, to] at which (x, y) + (vx, vy) t is within `reach` of the origin, else Infinity. */
function hitTime(x: number, y: number, vx: number, vy: number, reach: number, from: number, to: number): number {
  const a = vx * vx + vy * vy;
  const b = x * vx + y * vy;
  const c = x * x + y * y - reach * reach;
  if (a === 0) return c <= 0 ? from : Infinity;
  const discriminant = b * b - a * c;
  if (discriminant < 0) return Infinity;
  const root = Math.sqrt(discriminant);
  if (root - b < a * from || -b - root > a * to) return Infinity;
  return Math.max(from, (-b - root) / a);
}

export function loopWindows(court: Court, at: number, balls: Balls, enter: Float64Array, exit: Float64Array): void {
  const { x, y, vx, vy } = balls;
  const reach = court.radius + balls.radius;
  for (let j = 0; j < x.length; j++) {
    const dx = x[j] - at;
    const a = vx[j] * vx[j] + vy[j] * vy[j];
    const b = dx * vx[j] + y[j] * vy[j];
    const discriminant = b * b - a * (dx * dx + y[j] * y[j] - reach * reach);
    enter[j] = exit[j] = Infinity;
    if (discriminant < 0) continue;
    const root = Math.sqrt(discriminant);
    const first = Math.max(0, (-b - root) / a);
    const last = Math.min(court.horizon, (root - b) / a);
    if (first <= last) {
      enter[j] = first;
      exit[j] = last;
    }
  }
}

/** Sorts the shadows' ends as events and counts the cover. For balls that roll along the lane. */
export function textbookGaps(court: Court, { x, vx, radius }: Omit<Balls, "y" | "vy">): [number, number][] {
  const reach = court.radius + radius;
  const events: { at: number; opens: number }[] = [];
  for (let j = 0; j < x.length; j++) {
    const end = x[j] + vx[j] * court.horizon;
    events.push({ at: Math.min(x[j], end) - reach, opens: 1 }, { at: Math.max(x[j], end) + reach, opens: -1 });
  }
  events.sort((p, q) => p.at - q.at || q.opens - p.opens);
  const gaps: [number, number][] = [];
  let depth = 0;
  let clearFrom = 0;
  for (const { at, opens } of events) {
    if (depth === 0 && Math.min(at, court.width) > clearFrom) gaps.push([clearFrom, Math.min(at, court.width)]);
    depth += opens;
    clearFrom = Math.max(0, at);
  }
  if (clearFrom < court.width) gaps.push([clearFrom, court.width]);
  return gaps;
}

/** Tries the run to each grid point in reach, and the stand there, against each ball. */
export function exhaustiveGrid(court: Court, from: number, balls: Balls): { target: number; survival: number } {
  const { width, maxSpeed, horizon, grid } = court;
  const { x, y, vx, vy } = balls;
  const reach = court.radius + balls.radius;
  const last = Math.min(width, from + maxSpeed * horizon);
  const best = { target: from, survival: -1 };
  for (let step = Math.ceil(Math.max(0, from - maxSpeed * horizon) / grid); step * grid <= last; step++) {
    const target = step * grid;
    const arrival = Math.abs(target - from) / maxSpeed;
    const run = target < from ? -maxSpeed : maxSpeed;
    let survival = Infinity;
    for (let j = 0; j < x.length; j++) {
      const running = hitTime(x[j] - from, y[j], vx[j] - run, vy[j], reach, 0, arrival);
      const hit = running < Infinity ? running : hitTime(x[j] - target, y[j], vx[j], vy[j], reach, arrival, horizon);
      if (hit < survival) survival = hit;
    }
    const nearer = Math.abs(target - from) < Math.abs(best.target - from);
    if (survival > best.survival || (survival === best.survival && nearer)) {
      best.target = target;
      best.survival = survival;
    }
  }
  return best;
}

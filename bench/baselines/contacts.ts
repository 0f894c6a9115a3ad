export interface Discs {
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  radius: number;
}

/** Finds a frame's hits, and gives how many there are. */
export type HitFinder = (bodies: Discs, shots: Discs, horizon: number) => number;

/**
 * What a game would write, knowing its field, its sizes and its top speed: bodies sorted into a uniform grid each frame,
 * and each shot swept through the cells of its box.
 */
export function gridHitFinder(side: number, cell: number, bodyCount: number, topSpeed: number): HitFinder {
  const columns = Math.ceil(side / cell);
  const starts = new Int32Array(columns * columns + 1);
  const [homes, order, hitBodies, hitShots] = [0, 1, 2, 3].map(() => new Int32Array(bodyCount));
  const times = new Float64Array(bodyCount);
  const lineOf = (place: number): number => Math.min(columns - 1, Math.max(0, (place / cell) | 0));

  return ({ x, y, vx, vy, radius }, shots, horizon) => {
    starts.fill(0);
    for (let body = 0; body < bodyCount; body++) {
      homes[body] = lineOf(y[body]) * columns + lineOf(x[body]);
      starts[homes[body]]++;
    }
    for (let k = 1; k < starts.length; k++) starts[k] += starts[k - 1];
    for (let body = bodyCount - 1; body >= 0; body--) order[--starts[homes[body]]] = body;

    const reach2 = (radius + shots.radius) ** 2;
    let hits = 0;
    for (let shot = 0; shot < shots.x.length; shot++) {
      const halfX = 0.5 * horizon * shots.vx[shot];
      const halfY = 0.5 * horizon * shots.vy[shot];
      const pad = radius + shots.radius + topSpeed * horizon;
      const left = lineOf(shots.x[shot] + halfX - Math.abs(halfX) - pad);
      const right = lineOf(shots.x[shot] + halfX + Math.abs(halfX) + pad);
      const last = lineOf(shots.y[shot] + halfY + Math.abs(halfY) + pad);
      for (let row = lineOf(shots.y[shot] + halfY - Math.abs(halfY) - pad); row <= last; row++) {
        for (let k = starts[row * columns + left], end = starts[row * columns + right + 1]; k < end; k++) {
          const body = order[k];
          const dx = x[body] - shots.x[shot];
          const dy = y[body] - shots.y[shot];
          const closingX = shots.vx[shot] - vx[body];
          const closingY = shots.vy[shot] - vy[body];
          const excess = dx * dx + dy * dy - reach2;
          const along = dx * closingX + dy * closingY;
          const square = along * along - (closingX * closingX + closingY * closingY) * excess;
          if (square < 0) continue;
          const time = excess <= 0 ? 0 : excess / (along + Math.sqrt(square));
          if (time < 0 || time > horizon) continue;
          hitBodies[hits] = body;
          hitShots[hits] = shot;
          times[hits++] = time;
        }
      }
    }
    return hits;
  };
}

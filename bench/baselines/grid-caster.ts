export interface RayColumns {
  x: Float64Array;
  y: Float64Array;
  /** Of unit length, with `dy`. */
  dx: Float64Array;
  dy: Float64Array;
}

export type Caster = (rays: RayColumns, distances: Float64Array) => void;

/** What a game would write: a uniform grid of about a cell per wall, walked cell by cell. Rays start among the walls. */
export function gridCaster(walls: Float64Array): Caster {
  const [xs, ys] = [0, 1].map((axis) => walls.filter((_, k) => k % 2 === axis).sort());
  const [left, bottom] = [xs[0], ys[0]];
  const [width, height] = [xs[xs.length - 1] - left, ys[ys.length - 1] - bottom];
  const size = Math.sqrt((width * height) / (walls.length / 4));
  const [columns, rows] = [Math.floor(width / size) + 1, Math.floor(height / size) + 1];
  const buckets = Array.from({ length: columns * rows }, (): number[] => []);
  for (let k = 0; k < walls.length; k += 4) {
    const [c1, r1, c2, r2] = walls.slice(k, k + 4).map((at, j) => Math.floor((at - (j % 2 ? bottom : left)) / size));
    for (let r = Math.min(r1, r2); r <= Math.max(r1, r2); r++) {
      for (let c = Math.min(c1, c2); c <= Math.max(c1, c2); c++)
        buckets[r * columns + c].push(...walls.slice(k, k + 4));
    }
  }
  const packed = Float64Array.from(buckets.flat());
  const offsets = new Int32Array(buckets.length + 1);
  for (let cell = 0; cell < buckets.length; cell++) offsets[cell + 1] = offsets[cell] + buckets[cell].length;

  return ({ x: fromX, y: fromY, dx: headingX, dy: headingY }, distances) => {
    for (let i = 0; i < distances.length; i++) {
      const x = fromX[i];
      const y = fromY[i];
      const dx = headingX[i];
      const dy = headingY[i];
      const stepC = dx < 0 ? -1 : 1;
      const stepR = dy < 0 ? -1 : 1;
      const perC = size / Math.abs(dx);
      const perR = size / Math.abs(dy);
      let c = ((x - left) / size) | 0;
      let r = ((y - bottom) / size) | 0;
      let leaveC = Math.abs(c + (stepC + 1) / 2 - (x - left) / size) * perC;
      let leaveR = Math.abs(r + (stepR + 1) / 2 - (y - bottom) / size) * perR;
      let best = Infinity;
      while (c >= 0 && c < columns && r >= 0 && r < rows) {
        for (let k = offsets[r * columns + c], end = offsets[r * columns + c + 1]; k < end; k += 4) {
          const a = dx * (packed[k + 1] - y) - dy * (packed[k] - x);
          const b = dx * (packed[k + 3] - y) - dy * (packed[k + 2] - x);
          if (a * b > 0) continue;
          const t = ((packed[k] - x) * (packed[k + 3] - y) - (packed[k + 1] - y) * (packed[k + 2] - x)) / (b - a);
          if (t >= 0 && t < best) best = t;
        }
        if (best <= leaveC && best <= leaveR) break;
        if (leaveC < leaveR) {
          c += stepC;
          leaveC += perC;
        } else {
          r += stepR;
          leaveR += perR;
        }
      }
      distances[i] = best;
    }
  };
}

// Checks of the walls and bounds that callers give.
import { checkArrayLike, checkNumber, FINITE, inRange, refusal } from "../runtime/input/values.ts";

const MOST_WALLS = 4_000_000;

/** minX, minY, maxX, maxY; infinite where the arena has none. */
export type Box = readonly [number, number, number, number];

export function readBounds(bounds: unknown): Box {
  if (bounds === undefined) return [-Infinity, -Infinity, Infinity, Infinity];
  checkArrayLike("bounds", bounds);
  if (bounds.length !== 4) throw new RangeError(`bounds must be minX, minY, maxX, maxY, not ${bounds.length} numbers`);
  const [minX, minY, maxX, maxY] = [0, 1, 2, 3].map((k) => {
    const open = k < 2 ? -Infinity : Infinity;
    return bounds[k] === open ? open : checkNumber(`bounds[${k}]`, bounds[k], FINITE);
  });
  if (minX > maxX || minY > maxY) {
    throw new RangeError(`bounds must be minX, minY, maxX, maxY, but [${[minX, minY, maxX, maxY]}] is inside out`);
  }
  return [minX, minY, maxX, maxY];
}

/** A copy of a caller's walls. */
export function readWalls(walls: unknown): Float64Array {
  checkArrayLike("walls", walls);
  const count = walls.length / 4;
  if (count > MOST_WALLS) throw new RangeError(`walls has ${count} walls; the limit is ${MOST_WALLS}`);
  if (!Number.isInteger(count)) {
    throw new RangeError(`walls must be x1, y1, x2, y2 per wall, but its length is ${walls.length}`);
  }
  const segments = new Float64Array(4 * count);
  for (let k = 0; k < segments.length; k++) {
    const value = walls[k];
    if (!inRange(value, FINITE)) {
      throw refusal(`walls[${k}] (${"xy"[k & 1]}${k & 2 ? 2 : 1} of wall ${k >> 2})`, value, FINITE);
    }
    segments[k] = value;
  }
  return segments;
}

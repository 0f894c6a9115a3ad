import type { Resident } from "../../runtime/backend/workspace.ts";
import { checkArrayLike, checkWhole, describe, FINITE, inRange, refusal } from "../../runtime/input/values.ts";
import { buildIndex } from "./build-index.ts";

const MOST_WALLS = 4_000_000;

/** An arena's walls and their index. New walls make a new object, so caches can key on it. */
export interface WallSet {
  readonly count: number;
  /** x1, y1, x2, y2 per wall. */
  readonly segments: Float64Array;
  /** 1 or 0 per wall. Only `enableWall` changes it. */
  readonly enabled: Uint8Array;
  /** Rises whenever `enabled` changes. */
  revision: number;
  /** The same arrays and the index, as `bindWalls` hands them to kernels. */
  readonly residents: {
    readonly segments: Resident<Float64Array>;
    readonly enabled: Resident<Uint8Array>;
    readonly grids: Resident<Float64Array>;
    readonly cells: Resident<Int32Array>;
    readonly items: Resident<Int32Array>;
    readonly sketches: Resident<Int32Array>;
  };
}

/** Indexes walls that are known to be sound. It keeps both arrays. */
function indexWalls(segments: Float64Array, enabled: Uint8Array): WallSet {
  const arrays = Object.entries({ segments, enabled, ...buildIndex(segments) });
  const residents = Object.fromEntries(arrays.map(([name, array]) => [name, { array, revision: 0 }]));
  return { count: enabled.length, segments, enabled, revision: 0, residents: residents as WallSet["residents"] };
}

/** Checks, copies and indexes a caller's walls. */
export function readWalls(walls: unknown): WallSet {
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
  return indexWalls(segments, new Uint8Array(count).fill(1));
}

export function enableWall(walls: WallSet, wall: unknown, enabled: unknown): void {
  if (walls.count === 0) throw new RangeError(`wall ${describe(wall)} does not exist: the arena has no walls`);
  const index = checkWhole("wall", wall, 0, walls.count - 1);
  if (typeof enabled !== "boolean") throw new TypeError(`enabled must be true or false, not ${describe(enabled)}`);
  if (walls.enabled[index] === Number(enabled)) return;
  walls.enabled[index] = Number(enabled);
  walls.residents.enabled.revision = ++walls.revision;
}

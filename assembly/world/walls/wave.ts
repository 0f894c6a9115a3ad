import type { F64, I32 } from "../../primitives/memory.ts";
import { timeToWall } from "./query.ts";
import { Hit } from "./state.ts";

/**
 * `timeToWall` for `count` thin rays, to the same bits. `times` holds each one's limit, and then its time or Infinity;
 * `walls` gets its wall or -1.
 */
export function timesToWalls(x: F64, y: F64, vx: F64, vy: F64, times: F64, walls: I32, count: i32, kinds: i32): void {
  for (let k = 0; k < count; k++) {
    times[k] = timeToWall(x[k], y[k], vx[k], vy[k], times[k], 0, kinds);
    walls[k] = Hit.wall;
  }
}

import { add, splat } from "../../primitives/f64x2.ts";
import { type F64, type I32, mark, release } from "../../primitives/memory.ts";
import { flyWave, reserveWave, WAVE } from "./grid/queues.ts";
import { aimPair, walkAfter } from "./grid/walk.ts";
import { LEAVING } from "./kinds.ts";
import { TINY, timeToWall, wallCount } from "./query.ts";
import { Hit } from "./state.ts";
import { mayLieOnWall } from "./touch.ts";

export function timesToWalls(x: F64, y: F64, vx: F64, vy: F64, times: F64, walls: I32, count: i32, kinds: i32): void {
  const leaving = (kinds & LEAVING) !== 0 && wallCount() > 0;
  const top = mark();
  const walks = reserveWave();
  for (let from = 0; from < count; from += WAVE) {
    const end = min(from + WAVE, count);
    for (let k = from; k < end; k += 2) {
      const dx = vx.vector(k);
      const dy = vy.vector(k);
      const moves = f64x2.ge(f64x2.pmax(f64x2.abs(dx), f64x2.abs(dy)), splat(TINY));
      const fit = v128.and(moves, i64x2(-1, k + 1 < end ? -1 : 0));
      // Adding 0 turns -0 into 0.
      const limit = v128.bitselect(add(times.vector(k), splat(0)), splat(-1), fit);
      aimPair(walkAfter(walks, k - from), x.vector(k), y.vector(k), dx, dy, limit);
    }
    flyWave(walks, end - from, kinds);
    for (let k = from; k < end; k++) {
      const walk = walkAfter(walks, k - from);
      const wall = walk.wall;
      // A wave is not `LEAVING`, so a ray that it stops where it starts is cast again. Whether it has met a wall at
      // all is a toss-up, so nothing branches on that.
      const onWall = leaving && (i32(wall >= 0) & i32(mayLieOnWall(max(wall, 0), x[k], y[k]))) !== 0;
      const time = v128.bitselect(splat(Infinity), splat(walk.limit), i32x4.splat(wall >> 31));
      const again = walk.limit < 0 || onWall;
      times[k] = again ? timeToWall(x[k], y[k], vx[k], vy[k], times[k], 0, kinds) : f64x2.extract_lane(time, 0);
      walls[k] = again ? Hit.wall : wall;
    }
  }
  release(top);
}

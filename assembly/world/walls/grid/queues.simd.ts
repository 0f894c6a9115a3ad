// Rays go in waves. Each waits in one of two queues, to take a step or to meet a wall, and a queue is worked through in
// short loops without a branch. A ray on its own spends most of its time waiting, and on branches that none can foresee.

import { GRID_ROUNDING } from "../../../geometry/tolerances.ts";
import { add, highs, lows, mul, splat } from "../../../primitives/f64x2.ts";
import { allocU8 } from "../../../primitives/memory.ts";
import { LEAVING } from "../kinds.ts";
import { Probe, Walls } from "../state.ts";
import { GRID_SCALE, PAD } from "./layout.ts";
import { crossWalls, meetAlone, pickWall, settle } from "./meet-walks.ts";
import { nextLayer } from "./sweep.ts";
import { advance, beginPair, stepsLeft, WALK_BYTES, type Walk, walkAfter } from "./walk.ts";

/** So many walks fit the processor's first cache. */
export const WAVE: i32 = 128;
const QUEUE_BYTES: i32 = 4 * WAVE + 16;

/** The addresses at which each queue starts and ends. */
class Queues {
  static stepping: usize = 0;
  static steppingEnd: usize = 0;
  static meeting: usize = 0;
  static meetingEnd: usize = 0;
}

/** Allocates the walks of one wave, which any number of waves may then use in turn. */
export function reserveWave(): Walk {
  Queues.stepping = changetype<usize>(allocU8(2 * QUEUE_BYTES + WAVE * WALK_BYTES));
  Queues.meeting = Queues.meetingEnd = Queues.stepping + QUEUE_BYTES;
  return changetype<Walk>(Queues.meeting + QUEUE_BYTES);
}

/** Of two walks, those with a bit in `which` start so far out that integers cannot steer them. */
function walkAlone(pair: Walk, which: i32, grid: i32): void {
  for (let k = 0; k < 2; k++) {
    if (((which >> k) & 1) === 0) continue;
    walkAfter(pair, k).item = ~grid;
    meetAlone(walkAfter(pair, k));
  }
}

/** Queues the walks that reach a grid. */
function launch(walks: Walk, count: i32, grid: i32): void {
  const scale = Walls.grids.splat(grid + GRID_SCALE);
  let end = Queues.stepping;
  let k = 0;
  do {
    const walk = walkAfter(walks, k);
    const next = walkAfter(walk);
    const x = lows(walk.origin, next.origin);
    const y = highs(walk.origin, next.origin);
    const limit = f64x2(walk.limit, next.limit);
    const flying = i64x2.bitmask(f64x2.ge(limit, splat(0)));
    const far = f64x2.gt(mul(add(f64x2.abs(x), f64x2.abs(y)), scale), splat((0.25 * PAD) / GRID_ROUNDING));
    const alone = flying & i64x2.bitmask(far);
    if (alone !== 0) walkAlone(walk, alone, grid);
    if (flying !== alone) {
      const reaching = beginPair(walk, grid, x, y, v128.bitselect(splat(-1), limit, far));
      store<Walk>(end, walk);
      end += 4 * (reaching & 1);
      store<Walk>(end, next);
      end += 2 * (reaching & 2);
    }
    k += 2;
  } while (k < count);
  Queues.steppingEnd = end;
}

/** Lets each walk of one queue settle its meeting or take its step, and queues it again unless it is over. */
// @inline
function serve(meets: bool): void {
  const cells = Walls.cells;
  const sketches = Walls.sketches;
  let next = meets ? Queues.meeting : Queues.stepping;
  const end = meets ? Queues.meetingEnd : Queues.steppingEnd;
  let stepping = meets ? Queues.steppingEnd : next;
  let meeting = meets ? next : Queues.meetingEnd;
  do {
    const walk = load<Walk>(next);
    if (meets) settle(walk);
    const waits = -(meets ? walk.near : advance(walk, cells, sketches)) >> 31;
    const over = stepsLeft(walk) >> 31;
    store<Walk>(meeting, walk);
    store<Walk>(stepping, walk);
    meeting += 4 & waits;
    stepping += 4 & ~(waits | over);
    next += 4;
  } while (next < end);
  Queues.steppingEnd = stepping;
  Queues.meetingEnd = meeting;
}

function meetAll(): void {
  const end = Queues.meetingEnd;
  for (let next = Queues.meeting; next < end; next += 4) pickWall(load<Walk>(next));
  // An odd one out is paired with itself.
  store<Walk>(end, load<Walk>(end - 4));
  let next = Queues.meeting;
  do {
    crossWalls(load<Walk>(next), load<Walk>(next, 4));
    next += 8;
  } while (next < end);
  serve(true);
}

/** Serves the longer queue until both are empty. */
function fly(): void {
  for (;;) {
    while (Queues.steppingEnd - Queues.stepping > Queues.meetingEnd - Queues.meeting) serve(false);
    if (Queues.meetingEnd === Queues.meeting) return;
    meetAll();
  }
}

/** Casts the first `count` walks, which `aimPair` has aimed, and leaves what each meets in its `limit` and `wall`. */
export function flyWave(walks: Walk, count: i32, kinds: i32): void {
  if (Walls.count === 0) return;
  Probe.kinds = kinds & ~LEAVING;
  let layer = 0;
  do {
    launch(walks, count, layer);
    fly();
    layer = nextLayer(layer);
  } while (layer > 0);
}

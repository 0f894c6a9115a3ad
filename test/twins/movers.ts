// Awkward movers, for the twins that pack, sort and filter them.
import { awkward, pick } from "./harness.ts";

export const HORIZON = 2;

/** At (x, y) at time 0, and live from `from` to `to`. Lengths are multiplied by `scale`, a power of two. */
export function moversOf(random, count, scale = 1) {
  return Array.from({ length: count }, () => {
    const slowed = pick(random, [1, 1, 1, 1, 1e-90, 10 ** random(-163, -161) / scale, 1e-322]);
    const from = pick(random, [0, 0, 0.5, random(0, HORIZON)]);
    return {
      x: scale * awkward(random, 8),
      y: scale * awkward(random, 8),
      vx: scale * slowed * awkward(random, 6),
      vy: scale * slowed * awkward(random, 6),
      radius: scale * Math.abs(awkward(random, 2)),
      team: pick(random, [-1, 0, 1]),
      from,
      to: pick(random, [HORIZON, HORIZON, from, random(from, HORIZON)]),
    };
  });
}

/** As assembly/world/records.ts lays them out. */
export const recordsOf = (movers) =>
  movers.flatMap(({ x, y, vx, vy, radius, team, from, to }) => [x, y, vx, vy, radius, team, from, to]);

/** The least room between a mover and all that a disc can reach at `speed`, by ternary search: it is convex in time. */
export function leastRoom(mover, { x, y, vx = 0, vy = 0, radius, speed = 0 }) {
  const roomAt = (time) =>
    Math.hypot(mover.x - x + (mover.vx - vx) * time, mover.y - y + (mover.vy - vy) * time) -
    (mover.radius + radius + speed * time);
  let { from, to } = mover;
  for (let round = 0; round < 60; round++) {
    const third = (to - from) / 3;
    if (roomAt(from + third) < roomAt(to - third)) to -= third;
    else from += third;
  }
  return Math.min(roomAt(mover.from), roomAt(from), roomAt(mover.to));
}

// The batches that the pool is timed on.

import type { Pool } from "../dist/pool.js";
import { twoTeams } from "../examples/scenes/armies.ts";
import { generateLevel } from "../examples/scenes/level.ts";
import { seededRandom } from "../examples/scenes/random.ts";
import { Storm } from "../examples/scenes/storm.ts";
import { formatCount } from "./harness.ts";
import { Arena } from "./library.ts";

export interface Workload {
  work: string;
  prepare(): { arena: Arena; call(on: Arena | Pool): unknown };
}

function dodging(count: number, separate: boolean): Workload {
  return {
    work: `dodge${separate ? " with separate" : ""}, ${formatCount(count)} agents`,
    prepare() {
      const storm = new Storm(count);
      const arena = new Arena({ bounds: storm.bounds });
      const out = {};
      for (let frame = 0; frame < 5; frame++) storm.advance(arena.dodge(storm.agents, storm.threats, { separate }));
      return { arena, call: (on) => on.dodge(storm.agents, storm.threats, { separate }, out) };
    },
  };
}

function casting(count: number): Workload {
  return {
    work: `raycastAll, ${formatCount(count)} rays`,
    prepare() {
      const { walls, bounds } = generateLevel();
      const random = seededRandom(1);
      const column = (least: number, most: number): Float64Array =>
        Float64Array.from({ length: count }, () => random(least, most));
      const [minX, minY, maxX, maxY] = bounds;
      const rays = { x: column(minX, maxX), y: column(minY, maxY), dx: column(-1, 1), dy: column(-1, 1) };
      const out = {};
      return { arena: new Arena({ walls }), call: (on) => on.raycastAll(rays, out) };
    },
  };
}

function shooting(count: number): Workload {
  return {
    work: `chooseShots, ${formatCount(count)} units`,
    prepare() {
      const units = { ...twoTeams(count, 1), range: 20 };
      const out = {};
      return { arena: new Arena(), call: (on) => on.chooseShots(units, units, undefined, out) };
    },
  };
}

export const WORKLOADS: Workload[] = [
  dodging(100_000, true),
  dodging(10_000, false),
  dodging(100, false),
  casting(100_000),
  shooting(100_000),
];

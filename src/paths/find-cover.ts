import { readRow } from "../runtime/input/table.ts";
import type { Point, Table } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { DISC } from "./input.ts";
import { pathsModule } from "./planner.ts";
import { Scout } from "./scout.ts";
import type { Cover, CoverOptions, Enemy } from "./types.ts";

/**
 * A place within `range` of walking where the agent's whole disc is hidden from every enemy, or null: its own place
 * if that is hidden, else the nearest by path, to within 10% and one radius. Walls that stop sight or shots hide.
 */
export function findCover(
  arena: World,
  agent: Point & { radius: number },
  enemies: Table<Enemy>,
  options?: CoverOptions,
): Cover | null {
  const state = stateOf(arena);
  const disc = readRow("agent", DISC, agent);
  return state.engine.run(pathsModule, (planner) => {
    return new Scout(planner, state, enemies, options).nearest(disc, planner.f64(0), 0);
  });
}

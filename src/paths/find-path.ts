import { STOPS_SIGHT } from "../../assembly/world/walls/kinds.ts";
import { readRow, readTable } from "../runtime/input/table.ts";
import { checkFlag, checkNumber, checkOptions, NOT_NEGATIVE, type Range } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { stateOf } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { DISC, ENEMY, POINT } from "./input.ts";
import { takePlan } from "./plan.ts";
import { bindPlanner, pathsModule } from "./planner.ts";
import type { Path, PathOptions } from "./types.ts";

const EXPOSURE_COST: Range = { least: 0, greatest: 1e6, wording: "a number from 0 to 1e6" };

/**
 * The shortest any-angle path, or null where there is none or the disc does not fit at `to`. It may touch walls but
 * not pass where two meet. With a radius it keeps that clearance and is within 1% of the shortest; a start that
 * overlaps walls or bounds, or is in a solid, first steps clear. With `enemies` it trades length against being seen.
 *
 * There is nothing to bake: a call works out the part of the level that it needs, and later calls reuse that.
 */
export function findPath(
  arena: World,
  from: Point & { radius?: number | undefined },
  to: Point,
  options?: PathOptions,
): Path | null {
  const state = stateOf(arena);
  const [x, y] = readRow("from", POINT, from);
  const [toX, toY] = readRow("to", POINT, to);
  const given = checkOptions("options", options, ["radius", "enemies", "exposureCost", "nearest", "avoid"]);
  const radius =
    given.radius === undefined
      ? checkNumber("from.radius", from.radius, NOT_NEGATIVE, 0)
      : checkNumber("options.radius", given.radius, NOT_NEGATIVE);
  const toll = checkNumber("options.exposureCost", given.exposureCost, EXPOSURE_COST, 4);
  const nearest = checkFlag("options.nearest", given.nearest);
  return state.engine.run(pathsModule, (planner) => {
    const { kernels } = planner;
    const enemies = given.enemies !== undefined && readTable(planner, "options.enemies", ENEMY, given.enemies);
    const avoid = given.avoid !== undefined && readTable(planner, "options.avoid", DISC, given.avoid);
    const cache = bindPlanner(planner, state.walls);
    if (enemies) kernels.useEnemies(enemies.table, STOPS_SIGHT);
    if (avoid) kernels.avoidDiscs(avoid.table);
    const size = cache.lend(planner, radius, () => kernels.planPath(x, y, toX, toY, toll, nearest));
    return takePlan(planner, size, false)?.path ?? null;
  });
}

import { checkNumber, checkOptions, NOT_NEGATIVE } from "../runtime/input/values.ts";
import { stateOf } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { checkPoints } from "./input.ts";
import { bindPlanner, pathsModule } from "./planner.ts";
import type { ClearOptions, Path } from "./types.ts";

/**
 * Whether a disc can still walk a path, after walls have changed. A first leg that steps clear of walls or out of a
 * solid is forgiven, so a new path is always clear at its own radius.
 */
export function pathIsClear(arena: World, path: Path, options?: ClearOptions): boolean {
  const state = stateOf(arena);
  const given = checkPoints(path);
  const radius = checkNumber("options.radius", checkOptions("options", options, ["radius"]).radius, NOT_NEGATIVE, 0);
  return state.engine.run(pathsModule, (planner) => {
    const points = planner.f64(given.length);
    points.set(given);
    bindPlanner(planner, state.walls);
    planner.kernels.useTraveller(radius);
    return Boolean(planner.kernels.isWalkable(points, points.length));
  });
}

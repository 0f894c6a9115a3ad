import { SINGLE_ROUNDING } from "../../assembly/geometry/tolerances.ts";
import { Footing, findFreePlace } from "../../assembly/world/walls/footing.ts";
import { checkNumber, checkObject, FINITE, NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { stateOf } from "./state.ts";
import { bindWorld, DIRECT } from "./walls/bind.ts";
import type { World } from "./world.ts";

/**
 * For spawning: the nearest place where a disc (default radius 0) is clear of the walls that stop agents, within the
 * bounds and outside every solid, or null if there is none. That is its own place, if that is so. It may touch walls,
 * and may lie on the other side of one.
 */
export function nearestFreePlace(arena: World, disc: Point & { radius?: number | undefined }): Point | null {
  const state = stateOf(arena);
  checkObject("disc", disc);
  const x = checkNumber("disc.x", disc.x, FINITE);
  const y = checkNumber("disc.y", disc.y, FINITE);
  const radius = checkNumber("disc.radius", disc.radius, NOT_NEGATIVE, 0);
  bindWorld(DIRECT, state.walls.arrays);
  // A radius that was rounded up to an f32 still fits a gap of its own width.
  return findFreePlace(x, y, radius, 2 * SINGLE_ROUNDING * radius) ? { x: Footing.x, y: Footing.y } : null;
}

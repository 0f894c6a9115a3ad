export {
  avoidDiscs,
  beginPlanning,
  copyPlan,
  measureWalks,
  planCover,
  planPath,
  planWalk,
  usePlanningCache,
} from "../paths/plan.ts";
export { useEnemies } from "../paths/sight/enemies.ts";
export { useTraveller } from "../paths/traveller.ts";
export { isWalkable } from "../paths/walkable.ts";
export { faultyField } from "../primitives/table.ts";
export { useWorld } from "../world/bind.ts";
export { buildWallTree } from "../world/walls/tree/build.ts";
export { useWallTree } from "../world/walls/tree/layout.ts";

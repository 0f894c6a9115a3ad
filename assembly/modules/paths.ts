export { beginPlanning, copyPlan, planCover, planPath, usePlanningCache } from "../paths/plan.ts";
export { useEnemies } from "../paths/sight.ts";
export { faultyField } from "../primitives/table.ts";
export { useWorld } from "../world/bind.ts";
export { buildWallTree } from "../world/walls/tree/build.ts";
export { useWallTree } from "../world/walls/tree/layout.ts";

export { faultyField } from "../primitives/table.ts";
export { buildPathTree } from "../tactics/level.ts";
export { beginPlanning, copyPlan, planCover, planPath, usePlanningCache } from "../tactics/plan.ts";
export { useEnemies } from "../tactics/sight.ts";

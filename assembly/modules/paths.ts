export { beginPlanning, copyPlan, planCover, planPath, usePlanningCache } from "../paths/plan.ts";
export { useEnemies } from "../paths/sight.ts";
export { buildPathTree } from "../paths/terrain.ts";
export { faultyField } from "../primitives/table.ts";

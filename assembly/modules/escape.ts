export { planRoute } from "../escape/plan.ts";
export { faultyField } from "../primitives/table.ts";
export { useWalls } from "../world/walls/state.ts";

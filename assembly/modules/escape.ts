export { planRoute } from "../escape/plan.ts";
export { faultyField } from "../primitives/table.ts";
export { useWorld } from "../world/bind.ts";

export { aimAll } from "../aim/batch.ts";
export { faultyField } from "../primitives/table.ts";

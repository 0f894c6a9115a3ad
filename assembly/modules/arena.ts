export { dodge } from "../dodge/batch.ts";
export { faultyField } from "../primitives/table.ts";

export { faultyField } from "../primitives/table.ts";

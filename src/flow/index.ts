export { FlowField } from "./flow-field.ts";
export type { FlowFieldOptions, Ranks, Steerings, SteerOptions } from "./types.ts";

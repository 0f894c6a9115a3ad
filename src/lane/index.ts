export { Lane } from "./lane.ts";
export type { Intervals, LaneDecision, LaneOptions, LaneThreat, Windows } from "./types.ts";

export { type ContactWindow, contactWindow } from "../contact-window.ts";
export { Lane } from "./lane.ts";
export type { Intervals, LaneDecision, LaneOptions, LaneThreat, Windows } from "./types.ts";

export { aim } from "./aim.ts";
export { type Landing, type LaunchAngles, type Lob, landing, launchAngles } from "./angles.ts";
export { sampleArc } from "./sample-arc.ts";
export type { AimOptions, ArcPoints, Gun, Launch, Quarry, SampleArcOptions, Shot } from "./types.ts";

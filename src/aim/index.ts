export { aim } from "./aim.ts";
export { aimAll } from "./aim-all.ts";
export { type Landing, type LaunchAngles, type Lob, landing, launchAngles } from "./angles.ts";
export { aimClear, castArc } from "./cast-arc.ts";
export { sampleArc } from "./sample-arc.ts";
export type {
  AimOptions,
  ArcHit,
  ArcPoints,
  BatteryGun,
  CastArcOptions,
  Gun,
  Launch,
  Quarry,
  SampleArcOptions,
  Shot,
  Volley,
} from "./types.ts";

export { dodge } from "../dodge/batch.ts";
export { faultyField } from "../primitives/table.ts";
export { chooseShots } from "../shots/batch.ts";
export { castRays } from "../walls/cast-all.ts";
export { checkSights } from "../walls/rays.ts";
export { useWalls } from "../walls/state.ts";

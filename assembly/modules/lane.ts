export { laneDecide, laneGaps, laneShadows, laneSurvival, laneTeam, laneWindows } from "../lane/calls.ts";
export { faultyField } from "../primitives/table.ts";

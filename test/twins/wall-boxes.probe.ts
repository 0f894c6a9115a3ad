export { boxWalls, listMeeting, reserveBoxes } from "../../assembly/dodge/wall-boxes.ts";
export { faultyField } from "../../assembly/primitives/table.ts";
export { useWorld } from "../../assembly/world/bind.ts";
export { extendRound } from "../../assembly/world/pairs/extent.ts";

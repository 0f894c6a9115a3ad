export { setCourt } from "../../assembly/lane/court.ts";
export { contactTimes, earliestAtBoth } from "../../assembly/lane/packed-loops.ts";
export { copySpan, quantize } from "../../assembly/lane/span-loops.ts";
export { castShadows, contactWindows, listOverlapping } from "../../assembly/lane/threat-loops.ts";
export { faultyField } from "../../assembly/primitives/table.ts";

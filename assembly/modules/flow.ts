export { useBeacons } from "../flow/beacons.ts";
export { fitGauge, useGauge } from "../flow/chart/gauge.ts";
export { beginFlood, copyFlood, sizeOfFlood, spreadFlood } from "../flow/flood.ts";
export { useIndexTree } from "../flow/locate/index-tree.ts";
export { steer } from "../flow/steer.ts";
export { faultyField } from "../primitives/table.ts";
export { useWorld } from "../world/bind.ts";
export { buildWallTree } from "../world/walls/tree/build.ts";
export { useWallTree } from "../world/walls/tree/layout.ts";

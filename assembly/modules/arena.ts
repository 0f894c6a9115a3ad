export { dodge } from "../dodge/batch.ts";
export { faultyField } from "../primitives/table.ts";
export { castRays } from "../rays/cast-all.ts";
export { checkSights } from "../rays/rows.ts";
export { chooseShots } from "../shots/batch.ts";
export { useWorld } from "../world/bind.ts";
export { copyRoutes, measureRoutes } from "../world/routes.ts";

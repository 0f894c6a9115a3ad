export { faultyField } from "../primitives/table.ts";
export { dodgeInSpace } from "../space/batch.ts";
export { copyRoutes, measureRoutes } from "../world/routes.ts";

export { Pool } from "./pool.ts";
export type { PoolOptions, PoolWorker } from "./types.ts";

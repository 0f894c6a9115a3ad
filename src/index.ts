export * from "./aim/index.ts";
export { Arena, type ArenaOptions } from "./arena/arena.ts";
export { useWasmModule } from "./backend/supplied-module.ts";
export { columns } from "./columns.ts";
export * from "./escape/index.ts";
export * from "./lane/index.ts";
export * from "./tactics/index.ts";
export type { Agent, BackendOption, Body, Out, Point, Table, Threat } from "./types.ts";
export * from "./walls/index.ts";

import * as js from "../assembly/modules/arena.ts";
import hex from "../build/wasm/arena.ts";
import type { KernelModule } from "./runtime/backend/workspace.ts";

/** The kernels behind an arena's own methods. */
export const arenaModule: KernelModule<typeof js> = { js, hex };

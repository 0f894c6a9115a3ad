// Writes build/wasm/checked.wasm for the tests: all kernels, with every array access checked.
import { compileKernels, entryOf, MODULES } from "./compile-kernels.ts";

await compileKernels("checked", MODULES.map(entryOf), "checked");

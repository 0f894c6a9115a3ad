import { readFileSync } from "node:fs";
import { useWasmModule } from "../../src/runtime/backend/supplied-module.ts";

useWasmModule(new WebAssembly.Module(readFileSync("build/wasm/checked.wasm")));

import { readFileSync } from "node:fs";
import { useWasmModule } from "../../src/backend/supplied-module.ts";

useWasmModule(new WebAssembly.Module(readFileSync("build/wasm/checked.wasm")));

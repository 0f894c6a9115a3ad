// Writes build/wasm/checked.wasm for the tests: all kernels, with every array access checked.
import { writeFileSync } from "node:fs";
import { stampedModule } from "./build-kernels.ts";
import { MODULES, OUTPUT_FOLDER } from "./compile-kernels.ts";

writeFileSync(`${OUTPUT_FOLDER}/checked.wasm`, await stampedModule("checked", MODULES, "checked"));

import { describe } from "../input/values.ts";
import { WasmRefused } from "./compile.ts";
import { jsEngine } from "./js-engine.ts";
import { HAS_JS_PATH } from "./js-path.ts";
import { wasmEngine } from "./wasm-engine.ts";
import type { Engine, KernelModule } from "./workspace.ts";

/** WASM, but for the jobs that the host refuses: it may compile only at start-up, or be short of memory. */
const autoEngine: Engine = {
  backend: "wasm",
  run(module, job) {
    try {
      return wasmEngine.run(module, job);
    } catch (error) {
      if (error instanceof WasmRefused) return jsEngine.run(module, job);
      throw error;
    }
  },
};

/** The engine that a caller's `backend` option asks for. It tries out `module`. */
export function engineFor(module: KernelModule, backend: unknown = "auto"): Engine {
  if (backend !== "auto" && backend !== "wasm" && backend !== "js") {
    throw new RangeError(`options.backend must be "auto", "wasm" or "js", not ${describe(backend)}`);
  }
  if (backend === "js") {
    if (HAS_JS_PATH) return jsEngine;
    throw new RangeError('options.backend cannot be "js" in "dodgekit/wasm-only"; import from "dodgekit"');
  }
  const engine = backend === "auto" && HAS_JS_PATH ? autoEngine : wasmEngine;
  return engine.run(module, ({ kernels }) => kernels === module.js) ? jsEngine : engine;
}

import { describe } from "../input/values.ts";
import { jsEngine } from "./js-engine.ts";
import { supplied } from "./supplied-module.ts";
import { WasmEngine } from "./wasm-engine.ts";
import type { Engine, Kernels } from "./workspace.ts";

function compile(hex: string): WebAssembly.Module {
  const bytes = new Uint8Array(hex.length / 2);
  for (let k = 0; k < bytes.length; k++) bytes[k] = Number.parseInt(hex.slice(2 * k, 2 * k + 2), 16);
  return new WebAssembly.Module(bytes);
}

/** Both engines of one module of kernels: its JS build, and its WASM build as hex. Each is made on first use. */
export function engines<K extends Kernels>(kernels: K, hex: string): (backend: unknown) => Engine<K> {
  let js: Engine<K> | undefined;
  let wasm: Engine<K> | undefined;
  let failure: unknown;
  let triedWith: WebAssembly.Module | undefined | null = null;

  // Only trying tells: under a strict CSP `WebAssembly.validate` says yes and compiling throws.
  function loadWasm(): Engine<K> | undefined {
    if (triedWith === supplied) return wasm;
    triedWith = supplied;
    try {
      const module = supplied ?? compile(hex);
      const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
      const missing = Object.keys(kernels).find((name) => !exported.includes(name));
      if (missing) throw new TypeError(`the module is not this release's dodgekit.wasm: it lacks ${missing}`);
      wasm = new WasmEngine<K>(module);
    } catch (error) {
      wasm = undefined;
      failure = error;
    }
    return wasm;
  }

  return (backend = "auto") => {
    if (backend !== "auto" && backend !== "wasm" && backend !== "js") {
      throw new RangeError(`options.backend must be "auto", "wasm" or "js", not ${describe(backend)}`);
    }
    const engine = backend === "js" ? undefined : loadWasm();
    if (engine) return engine;
    if (backend === "wasm") {
      throw new Error(`WebAssembly with SIMD does not load here (${failure}); use backend "auto" or "js"`, {
        cause: failure,
      });
    }
    js ??= jsEngine(kernels);
    return js;
  };
}

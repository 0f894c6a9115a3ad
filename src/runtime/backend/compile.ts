import { HAS_JS_PATH } from "./js-path.ts";
import { checkStamp, supplied } from "./supplied-module.ts";
import { unpack } from "./unpack.ts";
import type { KernelModule } from "./workspace.ts";

/** The host has refused to compile a module, to start it or to give it memory. */
export class WasmRefused extends RangeError {
  constructor(cause: unknown) {
    const remedy = HAS_JS_PATH ? 'use backend "auto" or "js"' : 'import from "dodgekit", which has a JS path';
    super(`WebAssembly with SIMD does not load here (${cause}); ${remedy}`, { cause });
  }
}

/** How each module fared, and what had been supplied at the time. */
const attempts = /* @__PURE__ */ new Map<KernelModule, [typeof supplied, WebAssembly.Module | WasmRefused]>();

// Only trying tells: under a strict CSP `WebAssembly.validate` says yes and compiling throws.
function attempt({ hex }: KernelModule): WebAssembly.Module | WasmRefused {
  try {
    return supplied ?? new WebAssembly.Module(unpack(hex));
  } catch (cause) {
    return new WasmRefused(cause);
  }
}

/** A module's WASM build, or why there is none. It is compiled on first use, and tried once. */
export function compile(module: KernelModule): WebAssembly.Module | WasmRefused {
  let last = attempts.get(module);
  if (last === undefined || last[0] !== supplied) {
    last = [supplied, attempt(module)];
    attempts.set(module, last);
  }
  return last[1];
}

/** Takes a module's WASM build as another thread compiled it. */
export function adopt(module: KernelModule, compiled: WebAssembly.Module): void {
  if (typeof WebAssembly === "undefined") return;
  checkStamp(compiled);
  attempts.set(module, [supplied, compiled]);
}

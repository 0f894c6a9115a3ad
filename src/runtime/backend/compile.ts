import { supplied } from "./supplied-module.ts";
import type { KernelModule } from "./workspace.ts";

/** The host has refused to compile a module, or to give it memory. */
export class WasmRefused extends RangeError {
  constructor(cause: unknown) {
    super(`WebAssembly with SIMD does not load here (${cause}); use backend "auto" or "js"`, { cause });
  }
}

/** How each module fared, and what had been supplied at the time. */
const attempts = /* @__PURE__ */ new Map<KernelModule, [typeof supplied, WebAssembly.Module | WasmRefused]>();

function decode(hex: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(hex.length / 2);
  for (let k = 0; k < bytes.length; k++) bytes[k] = Number.parseInt(hex.slice(2 * k, 2 * k + 2), 16);
  return bytes;
}

// Only trying tells: under a strict CSP `WebAssembly.validate` says yes and compiling throws.
function attempt({ js, hex }: KernelModule): WebAssembly.Module | WasmRefused {
  try {
    const compiled = supplied ?? new WebAssembly.Module(decode(hex));
    const exported = WebAssembly.Module.exports(compiled).map(({ name }) => name);
    const missing = Object.keys(js).find((name) => !exported.includes(name));
    if (missing) throw new TypeError(`the module is not this release's dodgekit.wasm: it lacks ${missing}`);
    return compiled;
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

import { describe } from "../input/values.ts";

export let supplied: WebAssembly.Module | undefined;

/**
 * Supplies the package's `dodgekit.wasm`, ready compiled, for hosts that forbid compiling bytes at run time.
 * Call it before making the first `Arena` or `Lane`.
 */
export function useWasmModule(module: WebAssembly.Module): void {
  if (typeof WebAssembly === "undefined" || !(module instanceof WebAssembly.Module)) {
    throw new TypeError(`useWasmModule needs a WebAssembly.Module, not ${describe(module)}`);
  }
  supplied = module;
}

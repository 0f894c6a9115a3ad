import stamp from "../../../build/wasm/stamp.ts";
import { describe } from "../input/values.ts";

export let supplied: WebAssembly.Module | undefined;

/** @internal */
export function checkStamp(module: WebAssembly.Module): void {
  if (WebAssembly.Module.customSections(module, stamp).length === 0) {
    throw new RangeError("the module is not this release's dodgekit.wasm; copy that file from the package again");
  }
}

/**
 * Supplies the package's `dodgekit.wasm`, ready compiled, for hosts that forbid compiling bytes at run time.
 * Call it before making the first `Arena` or `Lane`. The file of a release with other kernels is refused.
 */
export function useWasmModule(module: WebAssembly.Module): void {
  if (typeof WebAssembly === "undefined" || !(module instanceof WebAssembly.Module)) {
    throw new TypeError(`useWasmModule needs a WebAssembly.Module, not ${describe(module)}`);
  }
  checkStamp(module);
  supplied = module;
}

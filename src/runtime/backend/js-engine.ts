import { allocF64, allocI32, allocU8, mark, release } from "../../../assembly/primitives/memory.ts";
import type { Engine, Kernels, Workspace } from "./workspace.ts";

/** Runs the kernels as the TypeScript that they also are. */
export function jsEngine<K extends Kernels>(kernels: K): Engine<K> {
  const workspace: Workspace<K> = {
    kernels,
    f64: (length) => allocF64(length).subarray(0, length),
    i32: (length) => allocI32(length).subarray(0, length),
    u8: (length) => allocU8(length).subarray(0, length),
    resident: (resident) => resident.array,
  };
  return {
    backend: "js",
    run(job) {
      const top = mark();
      try {
        return job(workspace);
      } finally {
        release(top);
      }
    },
  };
}

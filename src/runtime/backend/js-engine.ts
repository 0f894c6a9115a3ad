import { allocF64, allocI32, allocU8, mark, release } from "../../../assembly/primitives/memory.ts";
import type { Engine, Kernels, Workspace } from "./workspace.ts";

const workspaces = /* @__PURE__ */ new Map<Kernels, Workspace>();

function workspaceOf(kernels: Kernels): Workspace {
  const workspace: Workspace = workspaces.get(kernels) ?? {
    kernels,
    f64: (length) => allocF64(length).subarray(0, length),
    i32: (length) => allocI32(length).subarray(0, length),
    u8: (length) => allocU8(length).subarray(0, length),
    resident: (resident) => resident.array,
  };
  workspaces.set(kernels, workspace);
  return workspace;
}

/** Runs the kernels as the TypeScript that they also are. */
export const jsEngine: Engine = {
  backend: "js",
  run({ js }, job) {
    const top = mark();
    try {
      return job(workspaceOf(js) as Workspace<typeof js>);
    } finally {
      release(top);
    }
  },
};

import { allocF64, allocI32, allocU8, mark, release } from "../../../assembly/primitives/memory.ts";
import type { KernelArray } from "./resident.ts";
import type { Engine, Kernels, Workspace } from "./workspace.ts";

const workspaces = /* @__PURE__ */ new Map<Kernels, Workspace>();

/** The last view of each array of scratch, which the next job most likely wants again. */
const views = /* @__PURE__ */ new WeakMap<KernelArray, KernelArray>();

function cutTo<T extends KernelArray>(array: T, length: number): T {
  let view = views.get(array);
  if (view?.length !== length) {
    view = array.subarray(0, length);
    views.set(array, view);
  }
  return view as T;
}

function workspaceOf(kernels: Kernels): Workspace {
  const workspace: Workspace = workspaces.get(kernels) ?? {
    kernels,
    f64: (length) => cutTo(allocF64(length), length),
    i32: (length) => cutTo(allocI32(length), length),
    u8: (length) => cutTo(allocU8(length), length),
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

import type { buildWallTree } from "../../../assembly/world/walls/tree/build.ts";
import { LEAF_SIZE, type useWallTree } from "../../../assembly/world/walls/tree/layout.ts";
import { Resident } from "../../runtime/backend/resident.ts";
import type { Workspace } from "../../runtime/backend/workspace.ts";
import { bindWorld, type WorldKernels } from "./bind.ts";
import type { WallStore } from "./store.ts";

/** What a module exports if its kernels search the tree. */
export interface TreeKernels extends WorldKernels {
  buildWallTree: typeof buildWallTree;
  useWallTree: typeof useWallTree;
}

interface Tree {
  readonly leaves: number;
  readonly boxes: Resident<Float64Array>;
  readonly items: Resident<Int32Array>;
}

const MOST_WALLS_PER_LEAF = 8;

const trees = /* @__PURE__ */ new WeakMap<WallStore, Tree>();

function build(workspace: Workspace<TreeKernels>, { count }: WallStore): Tree {
  let leaves = 1;
  while (leaves * MOST_WALLS_PER_LEAF < count) leaves *= 2;
  const [boxes, items, walls] = [workspace.f64(8 * leaves), workspace.i32(LEAF_SIZE * leaves), workspace.i32(count)];
  for (let wall = 0; wall < count; wall++) walls[wall] = wall;
  workspace.kernels.useWallTree(boxes, items, leaves);
  workspace.kernels.buildWallTree(1, walls, count);
  return { leaves, boxes: new Resident(boxes.slice()), items: new Resident(items.slice()) };
}

/** As `bindWorld`, and points the kernels at the walls' tree too, which is built when it is first needed. */
export function bindWorldWithTree(workspace: Workspace<TreeKernels>, store: WallStore): void {
  bindWorld(workspace, store.arrays);
  const tree = trees.get(store) ?? build(workspace, store);
  trees.set(store, tree);
  workspace.kernels.useWallTree(workspace.resident(tree.boxes), workspace.resident(tree.items), tree.leaves);
}

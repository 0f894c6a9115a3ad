import { buildWallTree, fitNode, SPLIT_AXIS, SPLIT_KEY, SPLIT_SIZE } from "../../../assembly/world/walls/tree/build.ts";
import { endOfLeaf, firstOfLeaf, LEAF_SIZE, useWallTree } from "../../../assembly/world/walls/tree/layout.ts";
import { Resident } from "../../runtime/backend/resident.ts";
import type { Workspace } from "../../runtime/backend/workspace.ts";
import { bindWorld, DIRECT, type WorldKernels } from "./bind.ts";
import type { WallEdit, WallStore } from "./store.ts";

/** What a module exports if its kernels search the tree. */
export interface TreeKernels extends WorldKernels {
  buildWallTree: typeof buildWallTree;
  useWallTree: typeof useWallTree;
}

/** Walls for each leaf: the most in a new tree, in a whole tree before it is made larger, and in any one leaf. */
const NEW_FILL = 8;
const ROOT_FILL = 10;
const LEAF_FILL = LEAF_SIZE - 1;

/**
 * The tree of a store's walls. A wall that changes leaves its leaf and joins the one where it now belongs. Where that is
 * full, the least branch with room is sorted afresh. Larger branches must have more to spare, so that happens seldom.
 */
class TreeView {
  readonly leaves: number;
  readonly boxes: Resident<Float64Array>;
  readonly items: Resident<Int32Array>;
  private readonly splits: Float64Array;
  private revision: number;

  /** The workspace is bound to the store. */
  constructor(workspace: Workspace<TreeKernels>, store: WallStore) {
    const stops = store.arrays.stops.array;
    const walls = workspace.i32(store.count);
    let count = 0;
    for (let wall = 0; wall < store.count; wall++) if (stops[wall] !== 0) walls[count++] = wall;
    let leaves = 1;
    while (leaves * NEW_FILL < count) leaves *= 2;
    const boxes = workspace.f64(8 * leaves);
    const items = workspace.i32(LEAF_SIZE * leaves);
    const splits = workspace.f64(SPLIT_SIZE * leaves);
    workspace.kernels.useWallTree(boxes, items, leaves);
    workspace.kernels.buildWallTree(1, splits, walls, count);
    this.leaves = leaves;
    this.boxes = new Resident(boxes.slice());
    this.items = new Resident(items.slice());
    this.splits = splits.slice();
    this.revision = store.revision;
  }

  /** Catches up with the store. False if a new tree is needed. */
  follow(store: WallStore): boolean {
    if (this.revision === store.revision) return true;
    const edits = store.editsSince(this.revision);
    if (edits === undefined) return false;
    const { segments, stops } = store.arrays;
    bindWorld(DIRECT, store.arrays);
    useWallTree(this.boxes.array, this.items.array, this.leaves);
    // A wall's first edit says where the tree has it.
    const changed = new Map<number, WallEdit>(edits.reverse().map((edit) => [edit.wall, edit]));
    const left = [...changed.values()].map((edit) => (edit.stops === 0 ? 0 : this.remove(1, edit)));
    for (const wall of changed.keys()) {
      if (stops.array[wall] !== 0 && !this.insert(wall, segments.array)) return false;
    }
    for (const leaf of left) this.refit(leaf);
    this.revision = store.revision;
    return true;
  }

  /** Positive where the wall at `ends[at]` belongs to a node's second child, negative for its first, and 0 for either. */
  private sideOf(node: number, ends: Float64Array, at: number): number {
    const axis = this.splits[SPLIT_SIZE * node + SPLIT_AXIS];
    return ends[at + axis] + ends[at + axis + 2] - this.splits[SPLIT_SIZE * node + SPLIT_KEY];
  }

  /** Gives the leaf that the wall was in, or 0 if it is not below `node`. */
  private remove(node: number, edit: WallEdit): number {
    if (node < this.leaves) {
      const side = this.sideOf(node, edit.ends, 0);
      return (side >= 0 && this.remove(2 * node + 1, edit)) || (side <= 0 ? this.remove(2 * node, edit) : 0);
    }
    const items = this.items.array;
    const first = firstOfLeaf(node);
    for (let at = first; at < endOfLeaf(node); at++) {
      if (items[at] !== edit.wall) continue;
      items[at] = items[--items[first - 1]];
      this.items.touch(first - 1, at + 1);
      return node;
    }
    return 0;
  }

  /** False if the whole tree is too full. */
  private insert(wall: number, segments: Float64Array): boolean {
    let leaf = 1;
    while (leaf < this.leaves) leaf = 2 * leaf + (this.sideOf(leaf, segments, 4 * wall) >= 0 ? 1 : 0);
    const first = firstOfLeaf(leaf);
    if (endOfLeaf(leaf) - first === LEAF_FILL) return this.makeRoom(leaf, wall);
    this.items.array[this.items.array[first - 1]++] = wall;
    this.items.touch(first - 1, endOfLeaf(leaf));
    this.refit(leaf);
    return true;
  }

  private makeRoom(leaf: number, wall: number): boolean {
    const levels = 31 - Math.clz32(this.leaves);
    for (let height = 1; height <= levels; height++) {
      const node = leaf >> height;
      const walls = [wall];
      for (let below = node << height; below < (node + 1) << height; below++) {
        walls.push(...this.items.array.subarray(firstOfLeaf(below), endOfLeaf(below)));
      }
      if (walls.length > (LEAF_FILL - ((LEAF_FILL - ROOT_FILL) * height) / levels) * (1 << height)) continue;
      buildWallTree(node, this.splits, Int32Array.from(walls), walls.length);
      this.items.touch(firstOfLeaf(node << height) - 1, firstOfLeaf((node + 1) << height) - 1);
      for (let depth = 0; depth <= height; depth++) this.boxes.touch(4 * (node << depth), 4 * ((node + 1) << depth));
      this.refit(node >> 1);
      return true;
    }
    return false;
  }

  private refit(node: number): void {
    for (; node > 0 && fitNode(node); node >>= 1) this.boxes.touch(4 * node, 4 * node + 4);
  }
}

const trees = /* @__PURE__ */ new WeakMap<WallStore, TreeView>();

/** As `bindWorld`, and points the kernels at the walls' tree too, which is built when it is first needed. */
export function bindWorldWithTree(workspace: Workspace<TreeKernels>, store: WallStore): void {
  if (trees.get(store)?.follow(store) === false) trees.delete(store);
  bindWorld(workspace, store.arrays);
  const tree = trees.get(store) ?? new TreeView(workspace, store);
  trees.set(store, tree);
  workspace.kernels.useWallTree(workspace.resident(tree.boxes), workspace.resident(tree.items), tree.leaves);
}

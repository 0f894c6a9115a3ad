import { useWorld } from "../../../assembly/world/bind.ts";
import type { Resident } from "../../runtime/backend/resident.ts";
import type { Kernels, Workspace } from "../../runtime/backend/workspace.ts";

/** All that kernels read of a world. It is all that the pool's threads are sent, too. An array may have room to spare. */
export type WorldArrays = {
  /** As in assembly/world/walls/header.ts. */
  header: Resident<Float64Array>;
  /** x1, y1, x2, y2 per wall. */
  segments: Resident<Float64Array>;
  /** What each wall stops; 0 while it is disabled or removed. */
  stops: Resident<Uint8Array>;
  windings: Resident<Int32Array>;
  grids: Resident<Float64Array>;
  cells: Resident<Int32Array>;
  items: Resident<Int32Array>;
  sketches: Resident<Int32Array>;
};

/** What a module exports if its kernels query walls or bounds. */
export interface WorldKernels extends Kernels {
  useWorld: typeof useWorld;
}

/** The part of a `Workspace` that binding needs. */
type Host = Pick<Workspace, "resident"> & { kernels: Pick<WorldKernels, "useWorld"> };

/** Single queries run the JS build of the kernels on the world's own arrays: the same bits, and no copying. */
export const DIRECT: Host = { kernels: { useWorld }, resident: (resident) => resident.array };

/**
 * Points the kernels' queries at a world. Call it in each job, after reading the caller's tables, since a row's getter
 * may use another arena.
 */
export function bindWorld(host: Host, arrays: WorldArrays): void {
  // Kernels read none of the walls' arrays when there are no walls.
  const { resident } = arrays.stops.array.length === 0 ? DIRECT : host;
  host.kernels.useWorld(
    host.resident(arrays.header),
    resident(arrays.segments),
    resident(arrays.stops),
    resident(arrays.windings),
    resident(arrays.grids),
    resident(arrays.cells),
    resident(arrays.items),
    resident(arrays.sketches),
  );
}

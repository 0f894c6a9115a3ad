import type { useWalls } from "../../../assembly/world/walls/state.ts";
import type { KernelArray, Resident } from "../../runtime/backend/workspace.ts";
import type { WallSet } from "./wall-set.ts";

/** The part of a `Workspace` that binding needs. */
export interface WallHost {
  readonly kernels: { useWalls: typeof useWalls };
  resident<T extends KernelArray>(resident: Resident<T>): T;
}

export function inPlace<T extends KernelArray>(resident: Resident<T>): T {
  return resident.array;
}

/**
 * Points the queries of assembly/walls/query.ts at `walls`. Call it in each job, after reading the caller's tables,
 * since a row's getter may use another arena.
 */
export function bindWalls(workspace: WallHost, walls: WallSet): void {
  const { segments, enabled, grids, cells, items, sketches } = walls.residents;
  // Kernels read none of the arrays when there are no walls.
  const host = walls.count === 0 ? { resident: inPlace } : workspace;
  workspace.kernels.useWalls(
    walls.count,
    host.resident(segments),
    host.resident(enabled),
    host.resident(grids),
    host.resident(cells),
    host.resident(items),
    host.resident(sketches),
  );
}

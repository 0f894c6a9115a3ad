import type { F64, I32, U8 } from "../primitives/memory.ts";
import { useBounds } from "./bounds.ts";
import { useGrid, useWalls } from "./walls/state.ts";

/** Points all queries at one world. */
export function useWorld(
  header: F64,
  segments: F64,
  stops: U8,
  windings: I32,
  grids: F64,
  cells: I32,
  items: I32,
  sketches: I32,
): void {
  useBounds(header);
  useWalls(header, segments, stops, windings);
  useGrid(grids, cells, items, sketches);
}

import { toInt } from "../primitives/math.ts";
import type { F64, I32, U8 } from "../primitives/memory.ts";
import { useBounds } from "./bounds.ts";
import { useWalls } from "./walls/state.ts";

/** A world's header is its bounds, as minX, minY, maxX, maxY, and then this. */
const HEADER_WALL_COUNT: i32 = 4;

/** Points all queries at one world. */
export function useWorld(
  header: F64,
  segments: F64,
  stops: U8,
  grids: F64,
  cells: I32,
  items: I32,
  sketches: I32,
): void {
  useBounds(header);
  useWalls(toInt(header[HEADER_WALL_COUNT]), segments, stops, grids, cells, items, sketches);
}

import { type F64, type I32, NO_F64, NO_I32, NO_U8, type U8 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { HEADER_SOLIDS, HEADER_WALLS } from "./header.ts";

/** The walls that queries run against. grid/layout.ts describes the index. */
export class Walls {
  /** As in header.ts, like the next two. */
  static header: F64 = NO_F64;
  static count: i32 = 0;
  static solids: i32 = 0;
  static segments: F64 = NO_F64;
  /** What each wall stops, as in kinds.ts: 0 for one that is disabled or removed. */
  static stops: U8 = NO_U8;
  /** The table that solids.ts describes. */
  static windings: I32 = NO_I32;
  static grids: F64 = NO_F64;
  static cells: I32 = NO_I32;
  static items: I32 = NO_I32;
  static sketches: I32 = NO_I32;
}

export function useWalls(header: F64, segments: F64, stops: U8, windings: I32): void {
  Walls.header = header;
  Walls.count = nearestInt(header[HEADER_WALLS]);
  Walls.solids = nearestInt(header[HEADER_SOLIDS]);
  Walls.segments = segments;
  Walls.stops = stops;
  Walls.windings = windings;
}

export function useGrid(grids: F64, cells: I32, items: I32, sketches: I32): void {
  Walls.grids = grids;
  Walls.cells = cells;
  Walls.items = items;
  Walls.sketches = sketches;
}

/** Register: the query in hand: a shape that is at (x, y) + (dx, dy) t, from t = 0 to `limit`. */
export class Probe {
  static x: f64 = NaN;
  static y: f64 = NaN;
  static dx: f64 = NaN;
  static dy: f64 = NaN;
  /** A cast lowers it to each hit that it finds. */
  static limit: f64 = NaN;
  /** It meets the walls that stop any of these. */
  static kinds: i32 = 0;
  /** Of a cast's disc. */
  static radius: f64 = NaN;
  /** The length of (dx, dy), while a cast sweeps. */
  static speed: f64 = NaN;
  /** Of a box that holds the shape. */
  static halfWidth: f64 = NaN;
  static halfHeight: f64 = NaN;
  /** Whether walls are listed in `found`, and not cast against. */
  static gathering: bool = false;
  static found: I32 = NO_I32;
  static foundCount: i32 = 0;
}

/** Register: what the last cast met. */
export class Hit {
  /** The wall, or -1. Of several met at once, the lowest. */
  static wall: i32 = -1;
}

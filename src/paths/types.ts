import type { Point, Table } from "../runtime/types.ts";

/** A way through the level, in straight legs. */
export interface Path {
  /** Corner points as x, y pairs, from start to goal. There are at least two, which may be the same. */
  points: Float64Array;
  /** The sum of its legs. */
  length: number;
}

/** Someone who sees in all directions, as far as the walls allow. */
export interface Enemy extends Point {
  /** How far it sees. Default unbounded. */
  range?: number | undefined;
}

/** Options of {@link findPath}. */
export interface PathOptions {
  /** The clearance that the path keeps from walls and bounds. Default: the `radius` of `from`, else 0. */
  radius?: number | undefined;
  /** Enemies to keep out of sight of, where that is worth the detour. Default: none. */
  enemies?: Table<Enemy> | undefined;
  /**
   * How much further to walk in order to spare one unit of length in sight of `enemies`. At 0 the path is the
   * shortest; raise it for wider flanking. At most 1e6. Default 4.
   */
  exposureCost?: number | undefined;
  /**
   * Where the goal cannot be reached, end at the reachable place nearest to it in a straight line, to within 1% of the
   * radius. Default false.
   */
  nearest?: boolean | undefined;
  /**
   * Discs to keep both radii from, such as fires and parked units. One that the start overlaps is left by the nearest
   * way; a goal in one cannot be reached. Default: none.
   */
  avoid?: Table<Point & { radius: number }> | undefined;
}

/** Options of {@link pathIsClear}. */
export interface ClearOptions {
  /** The clearance that the path must keep from walls and bounds. Default 0. */
  radius?: number | undefined;
}

/** Options of {@link findCover} and {@link assignCover}. */
export interface CoverOptions {
  /** The longest path to a place. A shorter one bounds the work too. Default unbounded. */
  range?: number | undefined;
  /** Only a place with a spot beside it to shoot from will do, and {@link Cover.peek} is that spot. Default false. */
  peek?: boolean | undefined;
}

/** A spot one straight step from a place of cover, half a radius into an enemy's sight. */
export interface Peek extends Point {
  /** The row of the enemy that can be seen from there. Others may be too. */
  enemy: number;
}

/** A place where a whole disc is hidden. */
export interface Cover extends Point {
  /** The way there. */
  path: Path;
  /** The length of path on which its centre has no cover from some enemy. */
  exposure: number;
  /** Present with the option `peek`. */
  peek?: Peek | undefined;
}

/** Options of {@link followPath}. */
export interface FollowOptions {
  /** Seconds for which the velocity will be held; 0 is a paused game. Default: the arena's. */
  step?: number | undefined;
  /** The last call's `remaining`, or the path's length at first. With it, a path may close, cross itself or double back. */
  remaining?: number | undefined;
}

/** How to move along a path, in the fields that `dodge` reads. */
export interface Steering {
  /** Length per second, as is `preferredVy`. */
  preferredVx: number;
  preferredVy: number;
  /** The length still to walk: 0 at the goal, and Infinity where there is no way back to the path or on to its goal. */
  remaining: number;
}

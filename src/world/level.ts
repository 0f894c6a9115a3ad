/**
 * What a wall does, as a sum. Water is `agents`; glass is `agents + shots`; smoke is `sight`.
 *
 * `solid` makes it a face of a closed outline, whose inside lies on the side that its direction turns to, from +x
 * towards +y. A point is inside where the winding number of the enabled solid walls that stop agents is above 0, and a
 * point on the outline is outside; so enable, move and remove an outline whole. An agent or a path's start that is
 * inside makes for the nearest free place, and a goal inside has no path. Rays and shots ignore `solid`.
 */
export const Blocks: {
  /** It stops moves, paths and flow fields. */
  readonly agents: 1;
  /** It stops threats, arcs and, by default, rays. */
  readonly shots: 2;
  /** It hides what lies behind it. */
  readonly sight: 4;
  /** `agents + shots + sight`, which is the default. */
  readonly all: 7;
  /** It is a face of a closed outline that has an inside. */
  readonly solid: 8;
} = /* @__PURE__ */ Object.freeze({ agents: 1, shots: 2, sight: 4, all: 7, solid: 8 });

/** A named or typed object of a level's file. */
export interface LevelObject {
  /** Its name in the editor, or "". */
  name: string;
  /** Tiled's type or class, or LDtk's identifier. */
  type: string;
  /** Its centre, with `y`. */
  x: number;
  y: number;
  /** The indices of its outline's walls; empty unless it blocks. */
  walls: Int32Array;
  /** Its custom properties, by name. */
  properties: Record<string, unknown>;
}

/** What a reader makes of a map, for `new Arena({ level })`. */
export interface Level {
  /** x1, y1, x2, y2 per wall. Runs of whole tiles are merged. */
  walls: Float64Array;
  /** What each wall does, as a sum of {@link Blocks}. Closed outlines are `solid`, and are wound to match. */
  blocks: Uint8Array;
  /** minX, minY, maxX, maxY. */
  bounds: [number, number, number, number];
  /** Spawn points, doors, triggers and the like. */
  objects: LevelObject[];
}

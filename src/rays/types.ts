/** A ray, or with a `radius` a swept disc. */
export interface Ray {
  x: number;
  y: number;
  /** The direction, with `dy`. It may be of any length but 0. */
  dx: number;
  dy: number;
  /** How far it reaches, as a length; a wall at just that distance is hit. Default unbounded. */
  range?: number | undefined;
  /** Of the disc that is swept. Default 0. */
  radius?: number | undefined;
}

/** Which walls rays meet. */
export interface RayOptions {
  /** They meet the walls that have any of these `Blocks`. `solid` means nothing to a ray. Default `Blocks.shots`. */
  blocks?: number | undefined;
}

/** Where a ray first touches a wall. */
export interface RayHit {
  /** How far it travelled; 0 if it starts in contact. */
  distance: number;
  /** The wall's index. Of several touched at once, the lowest. */
  wall: number;
  /** Where the ray stops, with `y`. For a disc that is its centre, one radius along the normal from the wall. */
  x: number;
  y: number;
  /** With `normalY`, a unit vector away from the wall, on the side that the ray is on. */
  normalX: number;
  normalY: number;
}

/** Where each of many rays first touches a wall. */
export interface RayHits {
  /** How far each travelled, or Infinity for a miss. */
  distance: Float64Array;
  /** The wall's index, or -1 for a miss. */
  wall: Int32Array;
}

/** A look from (x, y) at a point or a disc. */
export interface SightLine {
  x: number;
  y: number;
  /** The centre of what is looked at, with `toY`. */
  toX: number;
  toY: number;
  /** Walls past the near rim of a disc of this radius do not hide it. Default 0. */
  toRadius?: number | undefined;
}

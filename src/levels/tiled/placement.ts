// Where Tiled draws things. y runs down, so a turn from +x towards +y is clockwise on the screen.
import { Turn, turnBy } from "../../../assembly/geometry/trig.ts";
import type { Point } from "../../runtime/types.ts";
import type { Outline } from "../outline.ts";

/** Maps a shape's own coordinates to those round it. */
export type Placement = (point: Point) => Point;

export const ORIGIN: Point = { x: 0, y: 0 };

/** The top bits of a cell. The fourth turns hexagonal tiles, and is left behind by a change of orientation. */
const [FLIP_X, FLIP_Y, SWAP] = [1 << 31, 1 << 30, 1 << 29];
export const TILE_ID = (1 << 28) - 1;

/** The cosine and sine, exact at right angles so that turned boxes still abut. */
export function directionOf(degrees: number): Point {
  const quarters = Math.round(degrees / 90);
  turnBy(((degrees - 90 * quarters) * Math.PI) / 180);
  let [x, y] = [Turn.cos, Turn.sin];
  for (let k = quarters & 3; k > 0; k--) [x, y] = [-y, x];
  return { x, y };
}

/** Turns about the origin, and then moves that to `at`. */
export function turned(at: Point, degrees: number): Placement {
  const { x: cos, y: sin } = directionOf(degrees);
  return ({ x, y }) => ({ x: at.x + (x * cos - y * sin), y: at.y + (x * sin + y * cos) });
}

export interface Picture {
  readonly size: Point;
  /** The tileset's drawing offset, which scales with the picture but does not flip. */
  readonly offset: Point;
  readonly keepsAspect: boolean;
}

/** Draws a tile in a box of `size` whose top left is `corner`, flipped as `cell` says. */
export function drawn(picture: Picture, cell: number, corner: Point, size: Point): Placement {
  let [scaleX, scaleY] = [size.x / picture.size.x, size.y / picture.size.y];
  if (picture.keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  // With its axes swapped, the box keeps its bottom left corner.
  const shift = cell & SWAP ? (size.y - size.x) / 2 : 0;
  const centreX = corner.x + size.x / 2 + picture.offset.x * scaleX + shift;
  const centreY = corner.y + size.y / 2 + picture.offset.y * scaleY + shift;
  return (point) => {
    let [x, y] = [(point.x - picture.size.x / 2) * scaleX, (point.y - picture.size.y / 2) * scaleY];
    if (cell & SWAP) [x, y] = [y, x];
    return { x: centreX + (cell & FLIP_X ? -x : x), y: centreY + (cell & FLIP_Y ? -y : y) };
  };
}

/** A mirror image is walked backwards, to keep its inside on the same hand. */
export function place(outlines: readonly Outline[], placement: Placement): Outline[] {
  const [o, u, v] = [ORIGIN, { x: 1, y: 0 }, { x: 0, y: 1 }].map(placement);
  const mirrored = (u.x - o.x) * (v.y - o.y) < (u.y - o.y) * (v.x - o.x);
  return outlines.map(({ corners, closed }) => {
    const placed = corners.map(placement);
    return { corners: mirrored ? placed.reverse() : placed, closed };
  });
}

// The shape of an object that is not a tile, about its own origin and before it is turned.
import type { Point } from "../../runtime/types.ts";
import { boundsOf } from "../draft.ts";
import type { Fields } from "../fields.ts";
import { boxOf, lineOf, type Outline, polygonOf } from "../outline.ts";
import { directionOf, ORIGIN } from "./placement.ts";

export interface Figure {
  readonly outlines: readonly Outline[];
  readonly centre: Point;
}

/** Gives the figure at an object's width and height, which polygons and lines ignore. */
export type Shape = (size: Point) => Figure;

/** Degrees between the corners of a curve. Its chords then come within 0.9% of the radius. */
const CURVE_STEP = 15;
/** The signs of the x and y axes in each quarter of a turn. */
const QUARTERS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

export const half = ({ x, y }: Point): Point => ({ x: x / 2, y: y / 2 });

export const RECTANGLE: Shape = (size) => ({ outlines: boxOf(ORIGIN, size), centre: half(size) });

/** A box with corners of radii `rx` and `ry`, which an ellipse and a capsule both are. */
function rounded(where: string, size: Point, rx: number, ry: number): Figure {
  if (rx === 0 || ry === 0) return RECTANGLE(size);
  const centre = half(size);
  const corners = QUARTERS.flatMap(([signX, signY], quarter) => {
    const hubX = centre.x + signX * (Math.abs(centre.x) - rx);
    const hubY = centre.y + signY * (Math.abs(centre.y) - ry);
    return Array.from({ length: 90 / CURVE_STEP + 1 }, (_, k) => {
      const { x, y } = directionOf(90 * quarter + CURVE_STEP * k);
      return { x: hubX + rx * x, y: hubY + ry * y };
    });
  });
  return { outlines: polygonOf(where, corners), centre };
}

function throughCorners(object: Fields, key: "polygon" | "polyline"): Shape {
  const corners = object.list(key, "corner").map((corner) => ({ x: corner.number("x"), y: corner.number("y") }));
  if (corners.length === 0) throw object.refusal(`is a ${key} with no points; delete it`);
  const [left, top, right, bottom] = boundsOf(corners.map(({ x, y }) => [x, y, x, y]));
  const outlines = key === "polygon" ? polygonOf(object.where, corners) : lineOf(corners);
  return () => ({ outlines, centre: half({ x: left + right, y: top + bottom }) });
}

/** The shape that an object names. One that names none has its template's, or is a rectangle. */
export function shapeOf(object: Fields): Shape | undefined {
  const { where } = object;
  if (object.has("polygon")) return throughCorners(object, "polygon");
  if (object.has("polyline")) return throughCorners(object, "polyline");
  if (object.has("text")) return (size) => ({ outlines: [], centre: half(size) });
  if (object.flag("point")) return () => ({ outlines: [], centre: ORIGIN });
  if (object.flag("ellipse")) return (size) => rounded(where, size, Math.abs(size.x) / 2, Math.abs(size.y) / 2);
  if (!object.flag("capsule")) return undefined;
  return (size) => {
    const radius = Math.min(Math.abs(size.x), Math.abs(size.y)) / 2;
    return rounded(where, size, radius, radius);
  };
}

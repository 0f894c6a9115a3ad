import { checkArrayLike, checkNumber, checkObject, FINITE } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";

/** A polygon in either form, as x, y pairs. */
function readCorners(path: string, polygon: unknown): number[] {
  checkArrayLike(path, polygon);
  if (typeof polygon[0] === "object") {
    return Array.from(polygon).flatMap((point, k) => {
      checkObject(`${path}[${k}]`, point);
      const { x, y } = point as Point;
      return [checkNumber(`${path}[${k}].x`, x, FINITE), checkNumber(`${path}[${k}].y`, y, FINITE)];
    });
  }
  if (polygon.length % 2 !== 0) throw new RangeError(`${path} must be x, y pairs, but its length is ${polygon.length}`);
  return Array.from(polygon, (value, k) => checkNumber(`${path}[${k}]`, value, FINITE));
}

/**
 * The edges of closed outlines, as walls, in order: one from each corner to the next, and from the last to the first.
 * A last corner that repeats the first is dropped. Two corners make one wall, and one makes a wall of no length.
 *
 * @param polygons Each is a list of points, or of x, y pairs, in either winding.
 * @returns x1, y1, x2, y2 per wall.
 */
export function wallsFromPolygons(polygons: readonly (readonly Point[] | ArrayLike<number>)[]): Float64Array {
  checkArrayLike("polygons", polygons);
  const walls: number[] = [];
  for (let index = 0; index < polygons.length; index++) {
    const corners = readCorners(`polygons[${index}]`, polygons[index]);
    if (corners.length > 2 && corners[0] === corners.at(-2) && corners[1] === corners.at(-1)) corners.length -= 2;
    for (let k = 0; k < (corners.length === 4 ? 2 : corners.length); k += 2) {
      const next = (k + 2) % corners.length;
      walls.push(corners[k], corners[k + 1], corners[next], corners[next + 1]);
    }
  }
  return Float64Array.from(walls);
}

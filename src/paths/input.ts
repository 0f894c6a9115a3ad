import { ENEMY_RANGE, ENEMY_X, ENEMY_Y } from "../../assembly/paths/sight/enemies.ts";
import type { Schema } from "../runtime/input/schema.ts";
import {
  checkArrayLike,
  checkObject,
  FINITE,
  inRange,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
  refusal,
} from "../runtime/input/values.ts";
import type { Path } from "./types.ts";

export const POINT: Schema = [
  { name: "x", slot: 0, range: FINITE },
  { name: "y", slot: 1, range: FINITE },
];

export const DISC: Schema = [
  { name: "x", slot: 0, range: FINITE },
  { name: "y", slot: 1, range: FINITE },
  { name: "radius", slot: 2, range: NOT_NEGATIVE },
];

export const WALKER: Schema = [
  { name: "x", slot: 0, range: FINITE },
  { name: "y", slot: 1, range: FINITE },
  { name: "radius", slot: 2, range: NOT_NEGATIVE, fallback: 0 },
  { name: "maxSpeed", slot: 3, range: NOT_NEGATIVE },
];

export const ENEMY: Schema = [
  { name: "x", slot: ENEMY_X, range: FINITE },
  { name: "y", slot: ENEMY_Y, range: FINITE },
  { name: "range", slot: ENEMY_RANGE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
];

export function checkPoints(path: Path): Float64Array {
  checkObject("path", path);
  const { points } = path;
  checkArrayLike("path.points", points);
  if (points.length < 4 || points.length % 2 !== 0) {
    throw new RangeError(`path.points must be two or more x, y pairs, not ${points.length} numbers`);
  }
  for (let k = 0; k < points.length; k++) {
    if (!inRange(points[k], FINITE)) throw refusal(`path.points[${k}]`, points[k], FINITE);
  }
  return points instanceof Float64Array ? points : Float64Array.from(points);
}

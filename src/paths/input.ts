import { ENEMY_RANGE, ENEMY_X, ENEMY_Y } from "../../assembly/paths/sight.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { FINITE, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";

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

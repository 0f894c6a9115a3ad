import * as slot from "../../assembly/rays/rows.ts";
import type { Call } from "../runtime/call.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { FINITE, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";
import { noDirection, readRayBlocks } from "./single.ts";
import type { RayHits, RayOptions } from "./types.ts";

const RAY: Schema = [
  { name: "x", slot: slot.RAY_X, range: FINITE },
  { name: "y", slot: slot.RAY_Y, range: FINITE },
  { name: "dx", slot: slot.RAY_DX, range: FINITE },
  { name: "dy", slot: slot.RAY_DY, range: FINITE },
  { name: "range", slot: slot.RAY_RANGE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "radius", slot: slot.RAY_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
];

const SIGHT_LINE: Schema = [
  { name: "x", slot: slot.SIGHT_X, range: FINITE },
  { name: "y", slot: slot.SIGHT_Y, range: FINITE },
  { name: "toX", slot: slot.SIGHT_TO_X, range: FINITE },
  { name: "toY", slot: slot.SIGHT_TO_Y, range: FINITE },
  { name: "toRadius", slot: slot.SIGHT_TO_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
];

export function raysCall(rays: unknown, options?: RayOptions): Call<RayHits> {
  return {
    kernel: "castRays",
    options: [readRayBlocks(options)],
    tables: [{ name: "rays", schema: RAY, source: rays }],
    columns: [
      { name: "distance", slot: slot.HIT_DISTANCE, kind: "f64", blank: Infinity },
      { name: "wall", slot: slot.HIT_WALL, kind: "i32", blank: -1 },
    ],
    split: { into: "runs", minRows: 8000 },
    refusal: (row) => noDirection(`rays[${row}]`),
  };
}

export function sightsCall(pairs: unknown): Call<{ seen: Uint8Array }> {
  return {
    kernel: "checkSights",
    options: [],
    tables: [{ name: "pairs", schema: SIGHT_LINE, source: pairs }],
    columns: [{ name: "seen", slot: 0, kind: "u8", blank: 0 }],
  };
}

import * as slot from "../../assembly/aim/slots.ts";
import { GRAVITY, ORIGIN, VELOCITY } from "../../assembly/geometry/flight.ts";
import * as js from "../../assembly/modules/aim.ts";
import hex from "../../build/wasm/aim.ts";
import { engineFor } from "../runtime/backend/engines.ts";
import type { KernelModule } from "../runtime/backend/workspace.ts";
import { type Call, runCall } from "../runtime/call.ts";
import { placeOf } from "../runtime/input/extent.ts";
import type { Schema } from "../runtime/input/schema.ts";
import type { Input } from "../runtime/input/table.ts";
import { checkWhole, FINITE, NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import type { BackendOption, Out, Table } from "../runtime/types.ts";
import { readOptions, withScratch } from "./records.ts";
import type { AimOptions, BatteryGun, Quarry, Volley } from "./types.ts";

const aimModule: KernelModule<typeof js> = { js, hex };

const BODY: Schema = [
  { name: "x", slot: ORIGIN, range: FINITE },
  { name: "y", slot: ORIGIN + 1, range: FINITE },
  { name: "z", slot: ORIGIN + 2, range: FINITE, fallback: 0 },
  { name: "vx", slot: VELOCITY, range: FINITE, fallback: 0 },
  { name: "vy", slot: VELOCITY + 1, range: FINITE, fallback: 0 },
  { name: "vz", slot: VELOCITY + 2, range: FINITE, fallback: 0 },
];

const GUN: Schema = /* @__PURE__ */ BODY.concat(
  { name: "shotSpeed", slot: slot.GUN_SHOT_SPEED, range: NOT_NEGATIVE },
  { name: "target", slot: slot.GUN_TARGET, range: FINITE, fallback: -1 },
  { name: "quarry", slot: slot.GUN_QUARRY, range: FINITE, fallback: -1, derived: true },
);

const QUARRY: Schema = /* @__PURE__ */ BODY.concat(
  { name: "ax", slot: GRAVITY, range: FINITE, fallback: 0 },
  { name: "ay", slot: GRAVITY + 1, range: FINITE, fallback: 0 },
  { name: "az", slot: GRAVITY + 2, range: FINITE, fallback: 0 },
);

const VOLLEY: readonly Column[] = [
  { name: "vx", slot: slot.SHOT_MUZZLE, kind: "f64", blank: 0 },
  { name: "vy", slot: slot.SHOT_MUZZLE + 1, kind: "f64", blank: 0 },
  { name: "vz", slot: slot.SHOT_MUZZLE + 2, kind: "f64", blank: 0 },
  { name: "x", slot: slot.SHOT_MEETING, kind: "f64", blank: 0 },
  { name: "y", slot: slot.SHOT_MEETING + 1, kind: "f64", blank: 0 },
  { name: "z", slot: slot.SHOT_MEETING + 2, kind: "f64", blank: 0 },
  { name: "time", slot: slot.SHOT_TIME, kind: "f64", blank: Infinity },
];

/** Fills in each gun's row of the kernel's targets. A row that `targets.rows` leaves out is not fired at. */
function findQuarries([guns, quarries]: readonly Input[]): void {
  const { table, rows, objects } = guns;
  const start = table.start(slot.GUN_QUARRY);
  const hasColumn = guns.columns?.target !== undefined;
  for (let k = 0; k < table.count; k++) {
    const row = rows ? rows[k] : k;
    const isGiven = objects ? (objects[k] as BatteryGun).target !== undefined : hasColumn;
    const target = isGiven ? table.at(slot.GUN_TARGET, k) : row;
    if (!(Number.isInteger(target) && target >= -1 && target < quarries.length)) {
      const path = objects ? `shooters[${row}].target` : `shooters.target[${row}]`;
      checkWhole(isGiven ? path : `${path}, which is its own row by default,`, target, -1, quarries.length - 1);
    }
    table.values[start + k] = placeOf(target, quarries);
  }
}

/**
 * {@link aim} for every shooter at once, to the same bits, each at the row of `targets` in its `target` field.
 *
 * @param out The last frame's result, or any arrays to fill.
 * @example
 * aimAll({ x: [0, 5], y: 0, shotSpeed: 30, target: 0 }, [{ x: 40, y: 0, vx: 5 }], { gravity: { y: -10 } });
 */
export function aimAll(
  shooters: Table<BatteryGun>,
  targets: Table<Quarry>,
  options?: AimOptions & BackendOption,
  out?: Out<Volley>,
): Volley {
  const call: Call<Volley> = {
    kernel: "aimAll",
    options: withScratch(() => Array.from(readOptions(options).subarray(0, slot.OPTIONS_SIZE))),
    tables: [
      { name: "shooters", schema: GUN, source: shooters },
      { name: "targets", schema: QUARRY, source: targets },
    ],
    columns: VOLLEY,
    prepare: findQuarries,
  };
  return engineFor(aimModule, options?.backend).run(aimModule, (workspace) => runCall(workspace, call, out));
}

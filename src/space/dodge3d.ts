import * as js from "../../assembly/modules/space.ts";
import * as slot from "../../assembly/space/slots.ts";
import { AGENT_MAX_ACCEL } from "../../assembly/world/fields.ts";
import hex from "../../build/wasm/space.ts";
import { engineFor } from "../runtime/backend/engines.ts";
import type { KernelModule } from "../runtime/backend/workspace.ts";
import { type Call, runCall } from "../runtime/call.ts";
import { FLAG, optionReader } from "../runtime/input/options.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { FINITE, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE, POSITIVE } from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import type { Out, Table } from "../runtime/types.ts";
import { readBox } from "../world/input.ts";
import { traced } from "../world/routes.ts";
import { AGENT, THREAT } from "../world/schemas.ts";
import type { Agent3d, Dodge3dOptions, Moves3d, Threat3d } from "./types.ts";

const spaceModule: KernelModule<typeof js> = { js, hex };

const readOptions = /* @__PURE__ */ optionReader(
  [
    { name: "horizon", slot: slot.OPTION_HORIZON, range: POSITIVE, fallback: 1 },
    { name: "step", slot: slot.OPTION_STEP, range: NOT_NEGATIVE },
    { name: "margin", slot: slot.OPTION_MARGIN, range: NOT_NEGATIVE, fallback: -1 },
    { name: "trace", slot: slot.OPTION_TRACE, among: FLAG },
  ],
  ["bounds", "backend"],
);

const AGENT_3D: Schema = /* @__PURE__ */ AGENT.concat(
  { name: "z", slot: slot.AGENT_Z, range: FINITE },
  { name: "vz", slot: slot.AGENT_VZ, range: FINITE, fallback: 0 },
  { name: "preferredVz", slot: slot.AGENT_PREFERRED_VZ, range: FINITE, fallback: 0 },
  { name: "maxAccel", slot: AGENT_MAX_ACCEL, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
);

const THREAT_3D: Schema = /* @__PURE__ */ THREAT.concat(
  { name: "z", slot: slot.THREAT_Z, range: FINITE },
  { name: "vz", slot: slot.THREAT_VZ, range: FINITE, fallback: 0 },
);

const MOVES: readonly Column[] = [
  { name: "vx", slot: slot.MOVE_VX, kind: "f64", blank: 0 },
  { name: "vy", slot: slot.MOVE_VY, kind: "f64", blank: 0 },
  { name: "vz", slot: slot.MOVE_VZ, kind: "f64", blank: 0 },
  { name: "duration", slot: slot.MOVE_DURATION, kind: "f64", blank: 0 },
  { name: "survival", slot: slot.MOVE_SURVIVAL, kind: "f64", blank: Infinity },
];

/**
 * As `Arena.dodge`, for spheres in open space. An agent with a finite `maxAccel` moves as a walker does with `inertia`.
 *
 * @param out The last frame's result, or any arrays to fill, so that a steady frame makes no garbage.
 * @example
 * const { vx, vy, vz } = dodge3d(drones, missiles, { bounds: [-50, 0, -50, 50, 30, 50] });
 */
export function dodge3d(
  agents: Table<Agent3d>,
  threats: Table<Threat3d>,
  options?: Dodge3dOptions,
  out?: Out<Moves3d>,
): Moves3d {
  const plain: Call<Moves3d> = {
    kernel: "dodgeInSpace",
    options: readOptions(options, { step: 1 / 60 }).concat(readBox("options.bounds", options?.bounds, "XYZ")),
    tables: [
      { name: "agents", schema: AGENT_3D, source: agents },
      { name: "threats", schema: THREAT_3D, source: threats },
    ],
    columns: MOVES,
  };
  const call = plain.options[slot.OPTION_TRACE] > 0 ? traced(plain, 3) : plain;
  return engineFor(spaceModule, options?.backend).run(spaceModule, (workspace) => runCall(workspace, call, out));
}

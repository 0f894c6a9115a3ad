import * as slot from "../../assembly/dodge/slots.ts";
import { AGENT_MASS } from "../../assembly/world/fields.ts";
import type { Call } from "../runtime/call.ts";
import { optionReader } from "../runtime/input/options.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE, POSITIVE } from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import { threatTables } from "../world/hazards.ts";
import { AGENT } from "../world/schemas.ts";
import type { WorldState } from "../world/state.ts";
import type { DodgeOptions, Moves } from "./types.ts";

const readOptions = /* @__PURE__ */ optionReader([
  { name: "horizon", slot: slot.OPTION_HORIZON, range: POSITIVE, fallback: 1 },
  { name: "step", slot: slot.OPTION_STEP, range: NOT_NEGATIVE },
  { name: "margin", slot: slot.OPTION_MARGIN, range: NOT_NEGATIVE, fallback: -1 },
  { name: "separate", slot: slot.OPTION_SEPARATE, among: [false, true, "byMass"] },
]);

const AGENT_WITH_MASS: Schema = /* @__PURE__ */ AGENT.concat({
  name: "mass",
  slot: AGENT_MASS,
  range: NOT_NEGATIVE_OR_INFINITE,
  fallback: -1,
});

const MOVES: readonly Column[] = [
  { name: "vx", slot: slot.MOVE_VX, kind: "f64", blank: 0 },
  { name: "vy", slot: slot.MOVE_VY, kind: "f64", blank: 0 },
  { name: "duration", slot: slot.MOVE_DURATION, kind: "f64", blank: 0 },
  { name: "survival", slot: slot.MOVE_SURVIVAL, kind: "f64", blank: Infinity },
];

const MOVES_WITH_DAMAGE: readonly Column[] = /* @__PURE__ */ MOVES.concat({
  name: "damage",
  slot: slot.MOVE_DAMAGE,
  kind: "f64",
  blank: 0,
});

export function dodgeCall({ step }: WorldState, agents: unknown, threats: unknown, given?: DodgeOptions): Call<Moves> {
  const options = readOptions(given, { step });
  const { shaped, tables, check } = threatTables(threats);
  options[slot.OPTION_SHAPED] = +shaped;
  return {
    kernel: "dodge",
    options,
    tables: [
      {
        name: "agents",
        schema: options[slot.OPTION_SEPARATE] === slot.BY_MASS ? AGENT_WITH_MASS : AGENT,
        source: agents,
      },
      ...tables,
    ],
    columns: shaped ? MOVES_WITH_DAMAGE : MOVES,
    prepare: (inputs) => check(inputs.slice(slot.THREATS), options[slot.OPTION_HORIZON]),
    // Agents give way to those of other strips too.
    split: { into: "strips", whole: options[slot.OPTION_SEPARATE] > 0, minRows: 2000 },
  };
}

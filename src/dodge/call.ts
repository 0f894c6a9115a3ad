import { NO_MASS } from "../../assembly/dodge/crowd/bodies.ts";
import * as slot from "../../assembly/dodge/slots.ts";
import { AGENT_MASS } from "../../assembly/world/fields.ts";
import type { Call } from "../runtime/call.ts";
import { FLAG, optionReader } from "../runtime/input/options.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE, POSITIVE } from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import { threatTables } from "../world/hazards.ts";
import { traced } from "../world/routes.ts";
import { AGENT } from "../world/schemas.ts";
import type { WorldState } from "../world/state.ts";
import { checkMotion, MOTION, readChoices } from "./motion.ts";
import type { DodgeOptions, Moves } from "./types.ts";

const readOptions = /* @__PURE__ */ optionReader(
  [
    { name: "horizon", slot: slot.OPTION_HORIZON, range: POSITIVE, fallback: 1 },
    { name: "step", slot: slot.OPTION_STEP, range: NOT_NEGATIVE },
    { name: "margin", slot: slot.OPTION_MARGIN, range: NOT_NEGATIVE, fallback: -1 },
    { name: "separate", slot: slot.OPTION_SEPARATE, among: [false, true, "byMass"] },
    { name: "inertia", slot: slot.OPTION_INERTIA, among: FLAG },
    { name: "trace", slot: slot.OPTION_TRACE, among: FLAG },
  ],
  ["choices"],
);

const MASS: Schema = [{ name: "mass", slot: AGENT_MASS, range: NOT_NEGATIVE_OR_INFINITE, fallback: NO_MASS }];

const MOVES: readonly Column[] = [
  { name: "vx", slot: slot.MOVE_VX, kind: "f64", blank: 0 },
  { name: "vy", slot: slot.MOVE_VY, kind: "f64", blank: 0 },
  { name: "duration", slot: slot.MOVE_DURATION, kind: "f64", blank: 0 },
  { name: "survival", slot: slot.MOVE_SURVIVAL, kind: "f64", blank: Infinity },
];
const DAMAGE: Column = { name: "damage", slot: slot.MOVE_DAMAGE, kind: "f64", blank: 0 };
const HEADING: readonly Column[] = [
  { name: "headingX", slot: slot.MOVE_HEADING_X, kind: "f64", blank: 0 },
  { name: "headingY", slot: slot.MOVE_HEADING_Y, kind: "f64", blank: 0 },
];
const CHOICE: Column = { name: "choice", slot: slot.MOVE_CHOICE, kind: "i32", blank: -1 };

export function dodgeCall({ step }: WorldState, agents: unknown, threats: unknown, given?: DodgeOptions): Call<Moves> {
  const options = readOptions(given, { step });
  const choices = readChoices(given?.choices);
  const { shaped, tables, check } = threatTables(threats);
  const inertia = options[slot.OPTION_INERTIA] > 0;
  const hasPad = choices.length > 0;
  options[slot.OPTION_SHAPED] = +shaped;
  options[slot.OPTION_CHOICES] = choices.length / 2;
  options.push(...choices);
  const schema = [...AGENT];
  const columns = [...MOVES];
  if (options[slot.OPTION_SEPARATE] === slot.BY_MASS) schema.push(...MASS);
  if (inertia) schema.push(...MOTION);
  if (shaped) columns.push(DAMAGE);
  if (inertia) columns.push(...HEADING);
  if (hasPad) columns.push(CHOICE);
  const call: Call<Moves> = {
    kernel: "dodge",
    options,
    tables: [{ name: "agents", schema, source: agents }, ...tables],
    columns,
    prepare(inputs) {
      if (inertia) checkMotion(inputs[slot.AGENTS], hasPad);
      check(inputs.slice(slot.THREATS), options[slot.OPTION_HORIZON]);
    },
    // Agents give way to those of other strips too.
    split: { into: "strips", whole: options[slot.OPTION_SEPARATE] > 0, minRows: 2000 },
  };
  return options[slot.OPTION_TRACE] > 0 ? traced(call, 2) : call;
}

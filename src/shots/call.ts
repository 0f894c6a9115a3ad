import * as slot from "../../assembly/shots/slots.ts";
import type { Call } from "../runtime/call.ts";
import { placeOf } from "../runtime/input/extent.ts";
import { FLAG, optionReader } from "../runtime/input/options.ts";
import type { Field, Schema } from "../runtime/input/schema.ts";
import type { Input } from "../runtime/input/table.ts";
import {
  FINITE,
  FINITE_OR_INFINITE,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
  type Range,
  refusal,
} from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import { markSelves } from "./selves.ts";
import type { ShotOptions, Shots } from "./types.ts";

const ROW_OR_NONE: Range = { least: -1, greatest: 1e50, wording: "a row of targets or -1" };
const CHANCE: Range = { least: 0, greatest: 1, wording: "a number from 0 to 1" };

const SHOOTER: Schema = [
  { name: "x", slot: slot.SHOOTER_X, range: FINITE },
  { name: "y", slot: slot.SHOOTER_Y, range: FINITE },
  { name: "shotSpeed", slot: slot.SHOOTER_SHOT_SPEED, range: NOT_NEGATIVE },
  { name: "shotRadius", slot: slot.SHOOTER_SHOT_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
  { name: "team", slot: slot.SHOOTER_TEAM, range: FINITE, fallback: -1 },
  { name: "range", slot: slot.SHOOTER_RANGE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "spread", slot: slot.SHOOTER_SPREAD, range: NOT_NEGATIVE, fallback: 0 },
  { name: "lastTarget", slot: slot.SHOOTER_LAST_TARGET, range: ROW_OR_NONE, fallback: -1 },
  { name: "self", slot: slot.SHOOTER_SELF, range: ROW_OR_NONE, fallback: -1, derived: true },
];

const TARGET: Schema = [
  { name: "x", slot: slot.TARGET_X, range: FINITE },
  { name: "y", slot: slot.TARGET_Y, range: FINITE },
  { name: "radius", slot: slot.TARGET_RADIUS, range: NOT_NEGATIVE },
  { name: "vx", slot: slot.TARGET_VX, range: FINITE, fallback: 0 },
  { name: "vy", slot: slot.TARGET_VY, range: FINITE, fallback: 0 },
  { name: "maxSpeed", slot: slot.TARGET_MAX_SPEED, range: NOT_NEGATIVE, fallback: 0 },
  { name: "priority", slot: slot.TARGET_PRIORITY, range: NOT_NEGATIVE, fallback: 1 },
  { name: "team", slot: slot.TARGET_TEAM, range: FINITE, fallback: -1 },
];

const TURRET: Schema = [
  { name: "facingX", slot: slot.SHOOTER_FACING_X, range: FINITE },
  { name: "facingY", slot: slot.SHOOTER_FACING_Y, range: FINITE },
  { name: "fov", slot: slot.SHOOTER_FOV, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "turretRate", slot: slot.SHOOTER_TURRET_RATE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
];
const DAMAGE: Field = { name: "damage", slot: slot.SHOOTER_DAMAGE, range: NOT_NEGATIVE, fallback: 1 };
const HEALTH: Field = { name: "health", slot: slot.TARGET_HEALTH, range: FINITE_OR_INFINITE, fallback: Infinity };

const readOptions = /* @__PURE__ */ optionReader([
  { name: "minHitChance", slot: slot.OPTION_MIN_HIT_CHANCE, range: CHANCE, fallback: 0 },
  { name: "facing", slot: slot.OPTION_FACING, among: FLAG },
  { name: "share", slot: slot.OPTION_SHARE, among: FLAG },
]);

const SHOTS: readonly Column[] = [
  { name: "target", slot: slot.SHOT_TARGET, kind: "i32", blank: -1 },
  { name: "vx", slot: slot.SHOT_VX, kind: "f64", blank: 0 },
  { name: "vy", slot: slot.SHOT_VY, kind: "f64", blank: 0 },
  { name: "x", slot: slot.SHOT_X, kind: "f64", blank: 0 },
  { name: "y", slot: slot.SHOT_Y, kind: "f64", blank: 0 },
  { name: "time", slot: slot.SHOT_TIME, kind: "f64", blank: Infinity },
  { name: "hitChance", slot: slot.SHOT_HIT_CHANCE, kind: "f64", blank: 0 },
];

const DELAY: Column = { name: "delay", slot: slot.SHOT_DELAY, kind: "f64", blank: 0 };

/** Turns the copy of `lastTarget` from the caller's rows into the kernel's. */
function renumberLastTargets(shooters: Input, targets: Input): void {
  const { table, objects } = shooters;
  const start = table.start(slot.SHOOTER_LAST_TARGET);
  const constant = table.mask(slot.SHOOTER_LAST_TARGET) === 0;
  for (let k = 0; k < (constant ? 1 : table.count); k++) {
    const last = table.values[start + k];
    if (!Number.isInteger(last)) {
      const row = constant ? "" : `[${shooters.rows?.[k] ?? k}]`;
      throw refusal(objects ? `shooters${row}.lastTarget` : `shooters.lastTarget${row}`, last, ROW_OR_NONE);
    }
    table.values[start + k] = placeOf(last, targets);
  }
}

function checkFacings({ table, rows, objects }: Input): void {
  for (let k = 0; k < table.count; k++) {
    if (table.at(slot.SHOOTER_FACING_X, k) !== 0 || table.at(slot.SHOOTER_FACING_Y, k) !== 0) continue;
    const path = objects ? `shooters[${k}].facingX` : `shooters.facingX[${rows?.[k] ?? k}]`;
    throw new RangeError(`${path} and facingY must give a direction, not 0, 0`);
  }
}

export function shotsCall(shooters: unknown, targets: unknown, given?: ShotOptions): Call<Shots> {
  const options = readOptions(given);
  const [facing, share] = [options[slot.OPTION_FACING] > 0, options[slot.OPTION_SHARE] > 0];
  return {
    kernel: "chooseShots",
    options,
    tables: [
      { name: "shooters", schema: SHOOTER.concat(facing ? TURRET : [], share ? DAMAGE : []), source: shooters },
      { name: "targets", schema: share ? [...TARGET, HEALTH] : TARGET, source: targets },
    ],
    columns: facing ? [...SHOTS, DELAY] : SHOTS,
    // Shared fire is dealt in order of row, so it runs on one thread.
    split: share ? undefined : { into: "strips", minRows: 2000 },
    prepare(inputs) {
      renumberLastTargets(inputs[slot.SHOOTERS], inputs[slot.TARGETS]);
      markSelves(inputs[slot.SHOOTERS], inputs[slot.TARGETS], facing);
      if (facing) checkFacings(inputs[slot.SHOOTERS]);
    },
    finish(columns, extents) {
      const target = columns[slot.SHOT_TARGET];
      const { rows } = extents[slot.TARGETS];
      if (rows) for (let k = 0; k < target.length; k++) if (target[k] >= 0) target[k] = rows[target[k]];
    },
  };
}

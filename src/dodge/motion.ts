// The checks of `choices`, and of the fields that `inertia` reads.
import * as slot from "../../assembly/world/fields.ts";
import type { Schema } from "../runtime/input/schema.ts";
import type { Input } from "../runtime/input/table.ts";
import {
  checkArrayLike,
  checkNumber,
  FINITE,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
  type Range,
} from "../runtime/input/values.ts";

const MOST_CHOICES = 256;
const SHARE: Range = { least: -1000, greatest: 1000, wording: "a share of maxSpeed, within ±1000" };

export const MOTION: Schema = [
  { name: "maxAccel", slot: slot.AGENT_MAX_ACCEL, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "turnRate", slot: slot.AGENT_TURN_RATE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "headingX", slot: slot.AGENT_HEADING_X, range: FINITE, fallback: 0 },
  { name: "headingY", slot: slot.AGENT_HEADING_Y, range: FINITE, fallback: 0 },
  { name: "minSpeed", slot: slot.AGENT_MIN_SPEED, range: FINITE, fallback: 0 },
  { name: "turnRadius", slot: slot.AGENT_TURN_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
  { name: "drift", slot: slot.AGENT_DRIFT, range: { least: 0, greatest: 1, wording: "0 or 1" }, fallback: 0 },
];

/** A copy of the numbers, or none if there is no pad. */
export function readChoices(choices: unknown): number[] {
  if (choices === undefined) return [];
  checkArrayLike("options.choices", choices);
  if (choices.length % 2 !== 0 || choices.length > 2 * MOST_CHOICES) {
    throw new RangeError(`options.choices must be up to ${MOST_CHOICES} x, y pairs, not ${choices.length} numbers`);
  }
  const shares = Array.from(choices, (share, k) => checkNumber(`options.choices[${k}]`, share, SHARE));
  if (!shares.some((x, k) => k % 2 === 0 && x === 0 && shares[k + 1] === 0)) {
    throw new RangeError("options.choices must include the pair 0, 0");
  }
  return shares;
}

/** Checks what the schema cannot. */
export function checkMotion({ table, rows, columns }: Input, hasPad: boolean): void {
  const refuse = (row: number, name: string, field: number, wording: string): never => {
    const path = columns ? `.${name}[${rows?.[row] ?? row}]` : `[${row}].${name}`;
    throw new RangeError(`agents${path} must be ${wording}, not ${table.at(field, row)}`);
  };
  for (let row = 0; row < table.count; row++) {
    const drift = table.at(slot.AGENT_DRIFT, row);
    if (drift !== 0 && drift !== 1) refuse(row, "drift", slot.AGENT_DRIFT, "0 or 1");
    if (table.at(slot.AGENT_TURN_RATE, row) === Infinity) continue;
    if (hasPad) refuse(row, "turnRate", slot.AGENT_TURN_RATE, "Infinity with options.choices");
    if (table.at(slot.AGENT_HEADING_X, row) === 0 && table.at(slot.AGENT_HEADING_Y, row) === 0) {
      refuse(row, "headingX", slot.AGENT_HEADING_X, "a direction with headingY, since it has a turnRate");
    }
    if (table.at(slot.AGENT_MIN_SPEED, row) > table.at(slot.AGENT_MAX_SPEED, row)) {
      refuse(row, "minSpeed", slot.AGENT_MIN_SPEED, "at most its maxSpeed");
    }
  }
}

// The tables of hazards that callers give, and their checks.
import { FULL_TURN } from "../../assembly/geometry/angles.ts";
import { THREAT_END, THREAT_RADIUS, THREAT_START } from "../../assembly/world/fields.ts";
import * as slot from "../../assembly/world/hazards/fields.ts";
import type { Call } from "../runtime/call.ts";
import type { Schema } from "../runtime/input/schema.ts";
import type { Input } from "../runtime/input/table.ts";
import { FINITE, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE, type Range, refusal } from "../runtime/input/values.ts";
import type { Hazards } from "./hazards-types.ts";
import { THREAT } from "./schemas.ts";

/** Each costs a cast against the walls. */
const MOST_BOUNCES = 1000;
/** Within the horizon. Each costs some steps for every agent that the beam passes. */
const MOST_TURNS = 1000;

const BOUNCES: Range = { least: 0, greatest: MOST_BOUNCES, wording: `a whole number from 0 to ${MOST_BOUNCES}` };
const ZERO_OR_ONE: Range = { least: 0, greatest: 1, wording: "0 or 1" };

const hazardWith = (...own: Schema): Schema => [
  ...THREAT,
  { name: "damage", slot: slot.HAZARD_DAMAGE, range: NOT_NEGATIVE_OR_INFINITE, fallback: 1 },
  { name: "throughWalls", slot: slot.HAZARD_THROUGH_WALLS, range: ZERO_OR_ONE, fallback: 0 },
  ...own,
];

const SCHEMAS: Readonly<Record<keyof Hazards, Schema>> = {
  shots: /* @__PURE__ */ hazardWith(
    { name: "ax", slot: slot.PROJECTILE_AX, range: FINITE, fallback: 0 },
    { name: "ay", slot: slot.PROJECTILE_AY, range: FINITE, fallback: 0 },
    { name: "bounces", slot: slot.PROJECTILE_BOUNCES, range: BOUNCES, fallback: 0 },
  ),
  beams: /* @__PURE__ */ hazardWith(
    { name: "dx", slot: slot.HAZARD_DX, range: FINITE },
    { name: "dy", slot: slot.HAZARD_DY, range: FINITE },
    { name: "width", slot: slot.BEAM_WIDTH, range: NOT_NEGATIVE, fallback: 0 },
    { name: "spin", slot: slot.BEAM_SPIN, range: FINITE, fallback: 0 },
  ),
  blasts: /* @__PURE__ */ hazardWith(
    { name: "dx", slot: slot.HAZARD_DX, range: FINITE, fallback: 0 },
    { name: "dy", slot: slot.HAZARD_DY, range: FINITE, fallback: 0 },
    { name: "inner", slot: slot.BLAST_INNER, range: FINITE, fallback: 0 },
    { name: "growth", slot: slot.BLAST_GROWTH, range: FINITE, fallback: 0 },
    { name: "angle", slot: slot.BLAST_ANGLE, range: NOT_NEGATIVE_OR_INFINITE, fallback: FULL_TURN },
  ),
};

const KINDS = ["shots", "beams", "blasts"] as const;

/** A call's threats, in either form. */
export interface ThreatTables {
  /** Whether they are `Hazards`. Then the tables are the shots, beams and blasts; else there is one. */
  readonly shaped: boolean;
  readonly tables: Call<unknown>["tables"];
  /** Checks what a schema cannot, once those tables have been read. */
  check(inputs: readonly Input[], horizon: number): void;
}

/** The name of a field of one row, as the caller would write it. */
function pathOf(kind: string, { rows, columns }: Input, row: number, field: string): string {
  if (!columns) return `threats.${kind}[${row}].${field}`;
  return `threats.${kind}.${field}${typeof columns[field] === "object" ? `[${rows?.[row] ?? row}]` : ""}`;
}

function checkWholeField(kind: string, input: Input, name: string, field: number, range: Range): void {
  const { table } = input;
  const count = table.mask(field) === 0 ? Math.min(table.count, 1) : table.count;
  for (let row = 0; row < count; row++) {
    const value = table.at(field, row);
    if (!Number.isInteger(value)) throw refusal(pathOf(kind, input, row, name), value, range);
  }
}

function checkBeams(input: Input, horizon: number): void {
  const { table } = input;
  for (let row = 0; row < table.count; row++) {
    const spin = table.at(slot.BEAM_SPIN, row);
    const life = Math.min(horizon, table.at(THREAT_END, row)) - Math.max(0, table.at(THREAT_START, row));
    if (Math.abs(spin) * life <= MOST_TURNS * FULL_TURN) continue;
    const path = pathOf("beams", input, row, "spin");
    throw new RangeError(`${path} must make at most ${MOST_TURNS} turns within the horizon, which ${spin} does not`);
  }
}

function checkBlasts(input: Input): void {
  const { table } = input;
  for (let row = 0; row < table.count; row++) {
    const inner = table.at(slot.BLAST_INNER, row);
    const radius = table.at(THREAT_RADIUS, row);
    if (inner > radius) {
      throw new RangeError(
        `${pathOf("blasts", input, row, "inner")} must be at most its radius, ${radius}, not ${inner}`,
      );
    }
    const angle = table.at(slot.BLAST_ANGLE, row);
    if (angle < FULL_TURN && table.at(slot.HAZARD_DX, row) === 0 && table.at(slot.HAZARD_DY, row) === 0) {
      const path = pathOf("blasts", input, row, "angle");
      throw new RangeError(`${path} of ${angle} makes a cone, so its dx and dy must be a direction, not 0, 0`);
    }
  }
}

function checkHazards(inputs: readonly Input[], horizon: number): void {
  for (let k = 0; k < KINDS.length; k++) {
    checkWholeField(KINDS[k], inputs[k], "throughWalls", slot.HAZARD_THROUGH_WALLS, ZERO_OR_ONE);
  }
  checkWholeField("shots", inputs[0], "bounces", slot.PROJECTILE_BOUNCES, BOUNCES);
  checkBeams(inputs[1], horizon);
  checkBlasts(inputs[2]);
}

export function threatTables(threats: unknown): ThreatTables {
  if (typeof threats !== "object" || threats === null || Symbol.iterator in threats || "x" in threats) {
    return { shaped: false, tables: [{ name: "threats", schema: THREAT, source: threats }], check() {} };
  }
  const hazards = threats as Record<string, unknown>;
  for (const key in hazards) {
    if (hazards[key] === undefined || (KINDS as readonly string[]).includes(key)) continue;
    throw new TypeError(
      `threats.${key} is none of ${KINDS.join(", ")}; and threats.x, which a table has, is undefined`,
    );
  }
  const tables = KINDS.map((kind) => {
    return { name: `threats.${kind}`, schema: SCHEMAS[kind], source: hazards[kind] === undefined ? [] : hazards[kind] };
  });
  return { shaped: true, tables, check: checkHazards };
}

import * as slot from "../../assembly/flow/slots.ts";
import { lengthOf } from "../../assembly/geometry/segment.ts";
import { AGENT_RADIUS, AGENT_VY } from "../../assembly/world/fields.ts";
import type { Call } from "../runtime/call.ts";
import { optionReader } from "../runtime/input/options.ts";
import type { Input } from "../runtime/input/table.ts";
import { checkNumber, checkOptions, FINITE, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import { AGENT } from "../world/schemas.ts";
import type { Ranks, Steerings, SteerOptions } from "./types.ts";

/** What a call needs to know of its field. */
interface FieldFacts {
  readonly step: number;
  readonly radius: number;
  readonly goalCount: number;
}

const readOptions = /* @__PURE__ */ optionReader(
  [
    { name: "step", slot: slot.OPTION_STEP, range: NOT_NEGATIVE },
    { name: "settle", slot: slot.OPTION_STREAM, among: [true, false] },
    { name: "within", slot: slot.OPTION_WITHIN, range: NOT_NEGATIVE, fallback: 0 },
  ],
  ["ranks"],
);

const MARCHER = /* @__PURE__ */ AGENT.filter((field) => field.slot <= AGENT_VY);

const STEERINGS: readonly Column[] = [
  { name: "preferredVx", slot: slot.STEERING_VX, kind: "f64", blank: 0 },
  { name: "preferredVy", slot: slot.STEERING_VY, kind: "f64", blank: 0 },
  { name: "remaining", slot: slot.STEERING_REMAINING, kind: "f64", blank: Infinity },
];
const PLACES: readonly Column[] = [
  { name: "placeX", slot: slot.STEERING_PLACE_X, kind: "f64", blank: 0 },
  { name: "placeY", slot: slot.STEERING_PLACE_Y, kind: "f64", blank: 0 },
];

function readRanks(ranks: Ranks, goalCount: number, options: number[]): void {
  const given = checkOptions("options.ranks", ranks, ["dx", "dy", "width", "gap"]);
  const dx = checkNumber("options.ranks.dx", given.dx, FINITE);
  const dy = checkNumber("options.ranks.dy", given.dy, FINITE);
  const larger = Math.max(Math.abs(dx), Math.abs(dy));
  if (larger === 0) throw new RangeError("options.ranks.dx and dy must give the way that the ranks face, not 0, 0");
  if (goalCount > 1) throw new RangeError(`options.ranks needs a field with one goal, not ${goalCount}`);
  // Scaled first, so that the squares cannot underflow.
  const length = lengthOf(dx / larger, dy / larger);
  options[slot.OPTION_FACING_X] = dx / larger / length;
  options[slot.OPTION_FACING_Y] = dy / larger / length;
  options[slot.OPTION_WIDTH] = checkNumber("options.ranks.width", given.width, NOT_NEGATIVE_OR_INFINITE, -1);
  options[slot.OPTION_GAP] = checkNumber("options.ranks.gap", given.gap, NOT_NEGATIVE, -1);
}

export function steerCall(
  { step, radius, goalCount }: FieldFacts,
  agents: unknown,
  given?: SteerOptions,
): Call<Steerings> {
  const options = readOptions(given, { step });
  const ranks = given?.ranks;
  options[slot.OPTION_RADIUS] = radius;
  options[slot.OPTION_GOAL_COUNT] = goalCount;
  options[slot.OPTION_FACING_X] = options[slot.OPTION_FACING_Y] = 0;
  if (ranks !== undefined) readRanks(ranks, goalCount, options);
  let inputs: readonly Input[];
  return {
    kernel: "steer",
    options,
    tables: [{ name: "agents", schema: MARCHER, source: agents }],
    columns: ranks === undefined ? STEERINGS : [...STEERINGS, ...PLACES],
    prepare: (read) => {
      inputs = read;
    },
    refusal(row) {
      const [{ table, rows, objects }] = inputs;
      const path = objects ? `agents[${row}].radius` : `agents.radius[${row}]`;
      const value = table.at(AGENT_RADIUS, rows ? Array.from(rows).indexOf(row) : row);
      return new RangeError(`${path} must be at most the field's radius, ${radius}, not ${value}`);
    },
  };
}

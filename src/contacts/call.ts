import * as slot from "../../assembly/contacts/slots.ts";
import type { KernelArray } from "../runtime/backend/resident.ts";
import type { Call } from "../runtime/call.ts";
import type { Extent } from "../runtime/input/extent.ts";
import { FLAG, optionReader } from "../runtime/input/options.ts";
import { NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Column } from "../runtime/output.ts";
import { threatTables } from "../world/hazards.ts";
import { THREAT } from "../world/schemas.ts";
import type { WorldState } from "../world/state.ts";
import type { ContactOptions, Contacts } from "./types.ts";

const readOptions = /* @__PURE__ */ optionReader([
  { name: "horizon", slot: slot.OPTION_HORIZON, range: NOT_NEGATIVE },
  { name: "walls", slot: slot.OPTION_WALLS, among: FLAG },
  { name: "first", slot: slot.OPTION_FIRST, among: [undefined, "threat", "body"] },
]);

const CONTACTS: readonly Column[] = [
  { name: "body", slot: slot.CONTACT_BODY, kind: "i32", blank: -1, over: "list" },
  { name: "kind", slot: slot.CONTACT_KIND, kind: "u8", blank: 0, over: "list" },
  { name: "threat", slot: slot.CONTACT_THREAT, kind: "i32", blank: -1, over: "list" },
  { name: "time", slot: slot.CONTACT_TIME, kind: "f64", blank: Infinity, over: "list" },
];

const WITH_WALLS: readonly Column[] = /* @__PURE__ */ CONTACTS.concat(
  { name: "wall", slot: slot.SHOT_WALL, kind: "i32", blank: -1, over: slot.SHOTS },
  { name: "wallTime", slot: slot.SHOT_WALL_TIME, kind: "f64", blank: Infinity, over: slot.SHOTS },
);

/** Each thread gives the first contact of a threat among its own bodies. This keeps the first of those. */
function keepFirstOfThreats(columns: KernelArray[], extents: readonly Extent[]): void {
  const [, kind, threat, time] = columns;
  const firsts = extents.slice(slot.SHOTS).map(({ length, rows }) => new Int32Array(rows?.length ?? length).fill(-1));
  for (let k = 0; k < time.length; k++) {
    const first = firsts[kind[k]][threat[k]];
    if (first < 0 || time[k] < time[first]) firsts[kind[k]][threat[k]] = k;
  }
  let count = 0;
  for (let k = 0; k < time.length; k++) {
    if (firsts[kind[k]][threat[k]] !== k) continue;
    for (const column of CONTACTS) columns[column.slot][count] = columns[column.slot][k];
    count++;
  }
  for (const column of CONTACTS) columns[column.slot] = columns[column.slot].subarray(0, count);
}

function renumber([body, kind, threat]: readonly KernelArray[], extents: readonly Extent[]): void {
  if (extents.every(({ rows }) => rows === undefined)) return;
  for (let k = 0; k < body.length; k++) {
    body[k] = extents[slot.BODIES].rows?.[body[k]] ?? body[k];
    threat[k] = extents[slot.SHOTS + kind[k]].rows?.[threat[k]] ?? threat[k];
  }
}

export function contactsCall(
  { step }: WorldState,
  bodies: unknown,
  threats: unknown,
  given?: ContactOptions,
): Call<Contacts> {
  const options = readOptions(given, { horizon: step });
  const { shaped, tables, check } = threatTables(threats);
  options[slot.OPTION_SHAPED] = +shaped;
  options[slot.OPTION_OWN_KIND] = tables.findIndex(({ source }) => source === bodies);
  options[slot.OPTION_FIRST_ROW] = 0;
  return {
    kernel: "findContacts",
    list: { count: "countContacts", write: "listContacts" },
    options,
    tables: [{ name: "bodies", schema: THREAT, source: bodies }, ...tables],
    columns: options[slot.OPTION_WALLS] > 0 ? WITH_WALLS : CONTACTS,
    split: { into: "runs", firstRow: slot.OPTION_FIRST_ROW, minRows: 20000 },
    prepare: (inputs) => check(inputs.slice(slot.SHOTS), options[slot.OPTION_HORIZON]),
    join: options[slot.OPTION_FIRST] === slot.FIRST_OF_THREAT ? keepFirstOfThreats : undefined,
    finish: renumber,
  };
}

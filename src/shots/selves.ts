// Finds each shooter among the targets, so that it never shoots itself.
import * as slot from "../../assembly/shots/slots.ts";
import { NO_TARGET } from "../../assembly/shots/targets.ts";
import { placeOf } from "../runtime/input/extent.ts";
import type { Input } from "../runtime/input/table.ts";

/** What to add to a shooter's row to get its row among the targets, or NaN if their `x` arrays are unrelated. */
function shiftBetween(own: unknown, other: unknown): number {
  if (own === other) return typeof own === "object" ? 0 : NaN;
  // Views of one array, as `subarray` makes them.
  const [a, b] = [own, other] as Float64Array[];
  if (!(ArrayBuffer.isView(a) && ArrayBuffer.isView(b)) || a.buffer !== b.buffer) return NaN;
  const shift = (a.byteOffset - b.byteOffset) / a.BYTES_PER_ELEMENT;
  return a.constructor === b.constructor ? shift : NaN;
}

/** A table's rows as objects. One row may stand as a table by itself. */
function objectsOf({ objects, columns, length }: Input): readonly object[] {
  return objects ?? (length === 1 && columns ? [columns] : []);
}

function markObjects(shooters: Input, targets: Input, selves: Float64Array, delayed: boolean): void {
  const own = objectsOf(shooters);
  const others = objectsOf(targets);
  const places = new Map<object, number>();
  for (let row = 0; row < own.length; row++) {
    if (own[row] === others[row]) selves[row] = row;
    // One with a team is its own ally, and no ally that is on the muzzle at launch is in the way.
    if (delayed || shooters.table.at(slot.SHOOTER_TEAM, row) < 0) places.set(own[row], -1);
  }
  if (places.size === 0) return;
  const { table } = targets;
  for (let row = 0; row < others.length; row++) {
    const place = places.get(others[row]);
    if (place === -1) places.set(others[row], row);
    else if (place !== undefined) {
      // It is listed again, and its first listing wins every tie.
      table.values[table.start(slot.TARGET_PRIORITY) + row] = NO_TARGET;
      table.values[table.start(slot.TARGET_TEAM) + row] = -1;
    }
  }
  for (let row = 0; row < own.length; row++) selves[row] = places.get(own[row]) ?? selves[row];
}

/** Fills in `SHOOTER_SELF`: the very row object, or the same row of a table that shares its `x` array. Launches may be `delayed`. */
export function markSelves(shooters: Input, targets: Input, delayed: boolean): void {
  const { table, rows, columns } = shooters;
  const start = table.start(slot.SHOOTER_SELF);
  const selves = table.values.subarray(start, start + table.count);
  if (!columns || !targets.columns) {
    markObjects(shooters, targets, selves, delayed);
  } else if (columns === targets.columns) {
    for (let k = 0; k < selves.length; k++) selves[k] = k;
  } else {
    const shift = shiftBetween(columns.x, targets.columns.x);
    if (Number.isNaN(shift)) return;
    for (let k = 0; k < selves.length; k++) selves[k] = placeOf((rows?.[k] ?? k) + shift, targets);
  }
}

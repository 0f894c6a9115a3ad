import { checkObject, describe } from "./input/values.ts";

/**
 * Gathers an engine's own objects into columns.
 *
 * @param items Any iterable; it is walked once.
 * @param read For each column, a function of an item, or one number for all rows.
 * @example
 * columns(sprites, { x: (s) => s.x, y: (s) => s.y, vx: (s) => s.body.velocity.x, radius: 8 });
 */
export function columns<Item, Key extends string>(
  items: Iterable<Item>,
  read: Record<Key, number | ((item: Item) => number)>,
): Record<Key, Float64Array> & { count: number } {
  if (typeof items?.[Symbol.iterator] !== "function") {
    throw new TypeError(`items must be iterable, not ${describe(items)}`);
  }
  checkObject("read", read);
  const list: readonly Item[] = Array.isArray(items) ? items : [...items];
  const table: Record<string, Float64Array | number> = {};
  for (const [key, reader] of Object.entries<unknown>(read)) {
    if (reader === undefined) continue;
    if (key === "count" || key === "rows") throw new TypeError(`read.${key} is refused: a table uses that name itself`);
    if (typeof reader !== "number" && typeof reader !== "function") {
      throw new TypeError(`read.${key} must be a number or a function, not ${describe(reader)}`);
    }
    const column = new Float64Array(list.length);
    for (let row = 0; row < list.length; row++) {
      const value: unknown = typeof reader === "number" ? reader : reader(list[row]);
      if (typeof value !== "number") {
        throw new TypeError(`read.${key} must give a number, but gave ${describe(value)} for row ${row}`);
      }
      column[row] = value;
    }
    table[key] = column;
  }
  table.count = list.length;
  return table as Record<Key, Float64Array> & { count: number };
}

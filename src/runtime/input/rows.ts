/** An iterator can be walked only once, and a job may have to start again, so what each gave is kept while it lives. */
const walked = /* @__PURE__ */ new WeakMap<Iterator<unknown>, unknown[]>();

/** A table's rows as an array, or undefined if it is not made of rows. It stops after `most` and one more. */
export function rowObjects(source: object, most: number): readonly unknown[] | undefined {
  if (Array.isArray(source)) return source;
  // Columns may be the fields of an object that can also be iterated, such as an ECS's query.
  if (!(Symbol.iterator in source) || "x" in source) return undefined;
  const iterator = (source as Iterable<unknown>)[Symbol.iterator]();
  const known = walked.get(iterator);
  if (known) return known;
  const rows: unknown[] = [];
  for (let next = iterator.next(); !next.done && rows.push(next.value) <= most; ) next = iterator.next();
  walked.set(iterator, rows);
  return rows;
}

export const BACKENDS = ["wasm", "js"] as const;

/** Row `i` of a result in columns. */
export const rowOf = (columns, i) => Object.fromEntries(Object.keys(columns).map((key) => [key, columns[key][i]]));

/** Row objects as f64 columns. */
export const toColumns = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((key) => [key, Float64Array.from(rows, (row) => row[key])]));

import type { Range } from "./values.ts";

export interface Field {
  readonly name: string;
  /** Its index in the kernels' table. A slot that a schema leaves out holds 0. */
  readonly slot: number;
  readonly range: Range;
  /** Without one, the field is required. */
  readonly fallback?: number;
  /** It is not read from the caller's rows: each gets the fallback, until the call's `prepare` writes another. */
  readonly derived?: boolean;
}

/** The fields of a kind of row. A call puts together the one that its options ask for. */
export type Schema = readonly Field[];

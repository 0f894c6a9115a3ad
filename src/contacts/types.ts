/** Pairs that touch. The first `count` entries of the four lists are ordered by body, then kind, then threat. */
export interface Contacts {
  count: number;
  /** A row of the bodies. */
  body: Int32Array;
  /** 0 for shots or a plain table, 1 for beams, 2 for blasts. */
  kind: Uint8Array;
  /** A row of the table of that kind. */
  threat: Int32Array;
  /** Seconds until they first touch. */
  time: Float64Array;
  /** With `walls`, for each row of the shots: the wall that ends it by the horizon, or -1. A bounce is no end. */
  wall?: Int32Array;
  /** Seconds until then, or Infinity. It is negative for a shot with a negative `start` that has ended already. */
  wallTime?: Float64Array;
}

/** How far ahead `findContacts` looks, and what it tells. */
export interface ContactOptions {
  /** Seconds; 0 is now. Default: the arena's `step`. */
  horizon?: number | undefined;
  /** The result gains `wall` and `wallTime`. Walls act on threats either way. Default false. */
  walls?: boolean | undefined;
  /** Only the earliest contact of each threat, or of each body; the first in order on a tie. Default: all contacts. */
  first?: "threat" | "body" | undefined;
}

/** A place in the plane, in any one unit of length. */
export interface Point {
  x: number;
  y: number;
}

/** A disc or sphere at constant velocity. Missing fields are 0. */
export interface Body extends Point {
  z?: number | undefined;
  /** Length per second, as are `vy` and `vz`. */
  vx?: number | undefined;
  vy?: number | undefined;
  vz?: number | undefined;
  radius?: number | undefined;
}

/**
 * Many rows, as objects in an array or any other iterable, or as columns. A column is any array-like of numbers, or one number for all
 * rows. The table is the first `count` rows, else as long as its array columns, which must then agree; with neither
 * it is one row. With `rows` (an ECS query's ids, say) only those rows are read or checked, and columns need only reach
 * them; results and indices keep
 * the original row numbers, and unlisted rows stand and hold fire. Fields that a call does not know are not read.
 */
export type Table<Row> =
  | Iterable<Row>
  | ({ [K in keyof Row]: ArrayLike<number> | number | Extract<Row[K], undefined> } & {
      count?: number | undefined;
      rows?: ArrayLike<number> | undefined;
    });

/**
 * Where results go. The object is filled in place and returned; an array that is missing or too short is replaced,
 * and entries past the table's end are left alone. Its arrays may be f32, and may be the input's own, in
 * which the rows that `rows` does not list are left alone too.
 */
export type Out<Result> = { [K in keyof Result]?: Result[K] | Float32Array | undefined };

/**
 * A disc that is dangerous from `start` to `end`, and is at (x, y) at `start`. So a warned-of blast is a late, still
 * disc, and a curving shot is a chain of legs.
 */
export interface Threat {
  x: number;
  y: number;
  /** Length per second, as is `vy`. Default 0. */
  vx?: number | undefined;
  vy?: number | undefined;
  /** Default 0. */
  radius?: number | undefined;
  /** Seconds from now; negative for one that is already under way. Default 0. */
  start?: number | undefined;
  /** Seconds from now. Default never. A threat that ends before it starts is harmless. */
  end?: number | undefined;
  /** It spares agents of this team. A missing or negative team is no team; for a free-for-all, use the entity's id. */
  team?: number | undefined;
}

/**
 * How a body's velocity can change in one step. Read only with `inertia`. Rows of all three kinds may share a call.
 * - A walker (no `turnRate`): by at most `maxAccel * step`, in any direction.
 * - A vehicle (a `turnRate`): the heading turns first, and the velocity lies along it. Its signed speed, which was the
 *   old velocity along the old heading, changes by at most `maxAccel * step`. Sideways velocity is dropped.
 * - A ship (a `turnRate`, and `drift` 1): the heading turns first; then from 0 to `maxAccel * step` is added along it,
 *   never so as to pass `maxSpeed`.
 *
 * A body over `maxSpeed`, or a vehicle under `minSpeed`, gets no further outside that range, and heads back into it.
 */
export interface Motion {
  /** Length per second squared. Default Infinity. */
  maxAccel?: number | undefined;
  /** Radians a second. Default Infinity, which makes it a walker. */
  turnRate?: number | undefined;
  /** Where it points, with `headingY`, of any length but 0. Needed with a `turnRate`; a walker's may be 0, 0. */
  headingX?: number | undefined;
  headingY?: number | undefined;
  /** A vehicle's least signed speed: negative to reverse, positive for an aircraft; at most `maxSpeed`. Default 0. */
  minSpeed?: number | undefined;
  /** A car's tightest circle: a step's turn is also at most |new speed| * step / turnRadius. Default 0. */
  turnRadius?: number | undefined;
  /** 1 for a ship. Default 0. */
  drift?: number | undefined;
}

/**
 * A plan: at (x[k], y[k]) at time[k], from time 0; straight and even in between; standing after the last. With `inertia`
 * it runs to the horizon, or ends where stopping is a legal step, and its first leg lasts at least a step, even at rest.
 */
export interface Route {
  x: Float64Array;
  y: Float64Array;
  /** Seconds from now. */
  time: Float64Array;
}

/** A disc that can change its velocity at once, unless a call has `inertia`. */
export interface Agent extends Motion {
  x: number;
  y: number;
  radius: number;
  /** Length per second. */
  maxSpeed: number;
  /** Present velocity: keeps decisions steady from frame to frame. Default 0. */
  vx?: number | undefined;
  vy?: number | undefined;
  /** How it would move if nothing threatened it. Default 0. */
  preferredVx?: number | undefined;
  preferredVy?: number | undefined;
  /** Threats of this team spare it. A missing or negative team is no team. */
  team?: number | undefined;
  /**
   * Read only with `separate: "byMass"`: the lighter gives more way. One of mass Infinity with no preferred velocity is
   * never moved by others. Default: the radius squared.
   */
  mass?: number | undefined;
}

/** Chooses where an object's kernels run. Both backends give the same bits. */
export interface BackendOption {
  /** `"auto"`, the default, takes WebAssembly where it loads, else JS. `"wasm"` throws where it does not load. */
  backend?: "auto" | "wasm" | "js" | undefined;
}

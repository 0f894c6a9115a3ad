// Checks of single values, and the wording of every refusal.

/** The allowed values of a number, ends included. */
export interface Range {
  readonly least: number;
  readonly greatest: number;
  /** Completes "must be ...". */
  readonly wording: string;
}

// Kernels multiply up to six lengths, and 1e50 keeps such products finite.
export const FINITE: Range = { least: -1e50, greatest: 1e50, wording: "a finite number within ±1e50" };
export const NOT_NEGATIVE: Range = { least: 0, greatest: 1e50, wording: "a number from 0 to 1e50" };
export const POSITIVE: Range = { least: 5e-324, greatest: 1e50, wording: "a number above 0, up to 1e50" };
export const NOT_NEGATIVE_OR_INFINITE: Range = { least: 0, greatest: Infinity, wording: "0 or more, or Infinity" };
export const FINITE_OR_INFINITE: Range = { least: -1e50, greatest: Infinity, wording: "a finite number or Infinity" };

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : `an object (${value.constructor?.name ?? "no prototype"})`;
}

export function inRange(value: unknown, range: Range): value is number {
  return typeof value === "number" && value >= range.least && value <= range.greatest;
}

/** The error for a `value` at `path` that is not in `range`. */
export function refusal(path: string, value: unknown, range: Range): Error {
  const Kind = typeof value === "number" ? RangeError : TypeError;
  return new Kind(`${path} must be ${range.wording}, not ${describe(value)}`);
}

/** `value`, or `fallback` where it is undefined; without a fallback it is required. */
export function checkNumber(path: string, value: unknown, range: Range, fallback?: number): number {
  if (inRange(value, range)) return value;
  if (value === undefined && fallback !== undefined) return fallback;
  throw refusal(path, value, range);
}

export function checkWhole(path: string, value: unknown, least: number, greatest: number): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= greatest) return value as number;
  throw refusal(path, value, { least, greatest, wording: `a whole number from ${least} to ${greatest}` });
}

/** A flag that defaults to false. */
export function checkFlag(path: string, value: unknown): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw new TypeError(`${path} must be true or false, not ${describe(value)}`);
}

export function checkObject(path: string, value: unknown): asserts value is object {
  if (typeof value !== "object" || value === null) {
    throw new TypeError(`${path} must be an object, not ${describe(value)}`);
  }
}

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);
}

export function checkArrayLike(path: string, value: unknown): asserts value is ArrayLike<unknown> {
  if (!isArrayLike(value)) throw new TypeError(`${path} must be an array or a typed array, not ${describe(value)}`);
}

/** Refuses options that are not `known`, so that a misspelling cannot pass for a default. Undefined ones are absent. */
export function checkOptions<T extends object>(
  path: string,
  options: T | undefined,
  known: readonly (keyof T & string)[],
): Partial<T> {
  if (options === undefined) return {};
  checkObject(path, options);
  for (const key in options) {
    if (options[key] !== undefined && !known.includes(key)) {
      throw new TypeError(`${path}.${key} is not an option; the options are ${known.join(", ")}`);
    }
  }
  return options;
}

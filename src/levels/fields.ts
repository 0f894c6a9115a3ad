import { checkNumber, checkWhole, describe, type Range, refusal } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";

// Within these, whatever a file can do to a shape (scale it twice, turn it, move it) leaves it a valid wall.
export const PLACE: Range = { least: -1e9, greatest: 1e9, wording: "a number within ±1e9" };
export const SIZE: Range = { least: 1e-3, greatest: 1e9, wording: "a number from 0.001 to 1e9" };

const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;

/** XML has its numbers as text. What is no number stays as it is, for a refusal to quote. */
export function numeric(value: unknown): unknown {
  return typeof value === "string" && DECIMAL.test(value) ? Number(value) : value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A record of a file, of which nothing is trusted. Null counts as absent, and a field with no fallback is required. */
export class Fields {
  /** How a refusal names it: `map, layer "ground"`. */
  readonly where: string;
  readonly values: Record<string, unknown>;

  constructor(where: string, values: unknown) {
    if (!isRecord(values)) throw new TypeError(`${where} must be an object, not ${describe(values)}`);
    this.where = where;
    this.values = values;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  get(key: string): unknown {
    return this.values[key] ?? undefined;
  }

  number(key: string, fallback?: number, range: Range = PLACE): number {
    return checkNumber(this.pathOf(key), numeric(this.get(key)), range, fallback);
  }

  size(key: string, fallback?: number): number {
    return this.number(key, fallback, SIZE);
  }

  whole(key: string, fallback?: number, least: number = 0): number {
    return checkWhole(this.pathOf(key), numeric(this.get(key) ?? fallback), least, 2 ** 32 - 1);
  }

  /** From two fields, each 0 where absent. */
  point(xKey: string = "x", yKey: string = "y"): Point {
    return { x: this.number(xKey, 0), y: this.number(yKey, 0) };
  }

  /** From one field, as [x, y]. */
  pair(key: string): Point {
    const [x, y] = [0, 1].map((k) => checkNumber(`${this.pathOf(key)}[${k}]`, this.array(key)[k], PLACE));
    return { x, y };
  }

  text(key: string, fallback?: string): string {
    const value = this.get(key) ?? fallback;
    if (typeof value === "string") return value;
    throw new TypeError(`${this.pathOf(key)} must be text, not ${describe(value)}`);
  }

  /** The first of `choices` is the default. */
  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice {
    const value = this.text(key, "") || choices[0];
    if (choices.includes(value as Choice)) return value as Choice;
    throw new RangeError(
      `${this.pathOf(key)} must be one of ${choices.map(describe).join(", ")}, not ${describe(value)}`,
    );
  }

  /** False where absent. */
  flag(key: string): boolean {
    const value = numeric(this.get(key) ?? false);
    if (value === true || value === 1 || value === "true") return true;
    if (value === false || value === 0 || value === "false") return false;
    throw refusal(this.pathOf(key), value, { ...PLACE, wording: "true or false" });
  }

  array(key: string, fallback?: readonly unknown[]): readonly unknown[] {
    const value = this.get(key) ?? fallback;
    if (Array.isArray(value)) return value;
    throw new TypeError(`${this.pathOf(key)} must be a list, not ${describe(value)}`);
  }

  child(key: string): Fields | undefined {
    return this.has(key) ? new Fields(`${this.where}, ${key}`, this.get(key)) : undefined;
  }

  /** The records of a list, each called a `noun` with its name, or else its id, or else its index. */
  list(key: string, noun: string, fallback?: readonly unknown[]): Fields[] {
    return Array.from(this.array(key, fallback), (values, k) => {
      const { name, identifier, __identifier, id } = isRecord(values) ? values : ({} as Record<string, unknown>);
      const label = name || identifier || __identifier || numeric(id ?? k);
      return new Fields(`${this.where}, ${noun} ${describe(label)}`, values);
    });
  }

  /** The error for a record that is well formed but cannot be used. `fault` completes its name. */
  refusal(fault: string): RangeError {
    return new RangeError(`${this.where} ${fault}`);
  }

  private pathOf(key: string): string {
    return `${this.where}: ${key}`;
  }
}

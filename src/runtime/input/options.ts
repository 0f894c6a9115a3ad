import { checkOptions, describe, inRange, type Range, refusal } from "./values.ts";

/** An option that kernels read as a number. */
export type Option = {
  readonly name: string;
  /** Its index in the kernels' options. */
  readonly slot: number;
} & (
  | { readonly range: Range /** Without one, the option is required. */; readonly fallback?: number }
  | { /** Kernels get the index of the one given. The first is the default. */ readonly among: readonly unknown[] }
);

export const FLAG: readonly boolean[] = [false, true];

function readOption(option: Option, value: unknown, fallback: number | undefined): number {
  if ("range" in option) {
    const given = value === undefined ? (fallback ?? option.fallback) : value;
    if (inRange(given, option.range) || (value === undefined && given !== undefined)) return given as number;
    throw refusal(`options.${option.name}`, value, option.range);
  }
  const index = value === undefined ? 0 : option.among.indexOf(value);
  if (index >= 0) return index;
  const Kind = option.among.some((known) => typeof known === typeof value) ? RangeError : TypeError;
  throw new Kind(
    `options.${option.name} must be ${option.among.map(describe).reverse().join(" or ")}, not ${describe(value)}`,
  );
}

/**
 * Makes a function that checks a call's options and gives their values by slot. `others` are allowed too, and left to
 * the caller. The function's `defaults` are for those that depend on the arena.
 */
export function optionReader(
  options: readonly Option[],
  others: readonly string[] = [],
): (given: object | undefined, defaults?: Readonly<Record<string, number>>) => number[] {
  const names = [...options.map(({ name }) => name), ...others];
  return (given, defaults) => {
    const known = checkOptions("options", given as Record<string, unknown>, names);
    const values: number[] = [];
    for (const option of options) values[option.slot] = readOption(option, known[option.name], defaults?.[option.name]);
    return values;
  };
}

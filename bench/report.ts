import type { Measurement } from "./harness.ts";

export function formatTime(ms: number): string {
  const [value, unit] =
    ms < 1e-3 ? [ms * 1e6, "ns"] : ms < 1 ? [ms * 1e3, "µs"] : ms < 1e3 ? [ms, "ms"] : [ms / 1e3, "s"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

function formatRatio(ratio: number): string {
  return `${ratio.toFixed(ratio < 1 ? 2 : ratio < 20 ? 1 : 0)}x`;
}

export const HEADINGS: string[] = ["Work", "WASM", "JS path", "Against", "Note"];

/** A measurement's cells. Every ratio is that time over dodgekit's own: WASM where it was run, else JS. */
export function cellsOf({ work, ms = {}, note = "" }: Measurement): string[] {
  const { wasm, js, ...others } = ms;
  const own = wasm ?? js;
  const compared = (time: number): string => formatTime(time) + (own ? ` (${formatRatio(time / own)})` : "");
  return [
    work,
    wasm === undefined ? "" : formatTime(wasm),
    js === undefined ? "" : wasm === undefined ? formatTime(js) : compared(js),
    Object.entries(others)
      .map(([name, time]) => `${name} ${compared(time)}`)
      .join("; "),
    note,
  ];
}

const WIDTHS = [58, 9, 17, 34, 0];

/** A line of the terminal's table, which is printed as the results come in. */
export function textRow(cells: string[]): string {
  return cells
    .map((cell, k) => cell.padEnd(WIDTHS[k]))
    .join("  ")
    .trimEnd();
}

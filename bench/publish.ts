// Writes measurements into docs/performance.md, each between the markers that bear its suite's name, and the headline
// ones into the README.
import { readFileSync, writeFileSync } from "node:fs";
import { drawChart } from "./chart.ts";
import type { Measurement } from "./harness.ts";
import { cellsOf, HEADINGS } from "./report.ts";

const PAGE = new URL("../docs/performance.md", import.meta.url);
const README = new URL("../README.md", import.meta.url);
/** The README's lines: the suite of each, and how its work begins. */
const HEADLINES = [
  ["battle", "A frame"],
  ["scaling", "dodge, 10,000"],
  ["crowd", "A crowd of"],
  ["flow", "steer"],
  ["contacts", "findContacts"],
  ["gunnery", "aimAll"],
  ["rays", "raycastAll"],
  ["paths", "first path"],
];
const CHART = new URL("../docs/images/frame-time.svg", import.meta.url);

/** Without the columns that are empty throughout. */
function markdownTable(measurements: Measurement[]): string {
  const rows = measurements.map(cellsOf);
  const line = (cells: string[]): string => `| ${cells.filter((_, k) => rows.some((row) => row[k])).join(" | ")} |`;
  return [HEADINGS, HEADINGS.map(() => "---"), ...rows].map(line).join("\n");
}

function fill(page: string, name: string, content: string): string {
  const [open, close] = [`<!-- ${name} -->\n`, `<!-- /${name} -->`];
  const [start, end] = [page.indexOf(open), page.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`no place is marked for "${name}"`);
  return `${page.slice(0, start)}${open}\n${content}\n\n${page.slice(end)}`;
}

export function publish(machine: string, suites: Record<string, Measurement[]>): void {
  let page = fill(readFileSync(PAGE, "utf8"), "machine", `Measured on ${machine}.`);
  for (const [name, measurements] of Object.entries(suites)) page = fill(page, name, markdownTable(measurements));
  writeFileSync(PAGE, page);
  const headlines = HEADLINES.flatMap(
    ([suite, start]) => suites[suite]?.find(({ work }) => work.startsWith(start)) ?? [],
  );
  if (headlines.length === HEADLINES.length) {
    const table = markdownTable(headlines.map(({ work, ms }) => ({ work, ms })));
    writeFileSync(README, fill(readFileSync(README, "utf8"), "headlines", table));
  }
  if (suites.scaling) writeFileSync(CHART, drawChart(suites.scaling));
}

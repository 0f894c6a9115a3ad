import { gzipSync } from "node:zlib";
import { bundle } from "../bundle.ts";
import type { Measurement } from "../harness.ts";

const using = (names: string): string => `export { ${names} } from "dodgekit";`;

const GAMES: Record<string, string> = {
  Arena: using("Arena"),
  "Arena from dodgekit/wasm-only": 'export { Arena } from "dodgekit/wasm-only";',
  "aim only": using("aim"),
  "Lane only": using("Lane"),
  "Arena and planEscape": using("Arena, planEscape"),
  "Arena, paths and cover": using("Arena, findPath, followPath, findCover, assignCover"),
  "Arena and FlowField": using("Arena, FlowField"),
  "Arena and levelFromTiled": using("Arena, levelFromTiled"),
  "Arena and Pool": `${using("Arena")} export * from "dodgekit/pool";`,
  "the pool's worker": 'import "dodgekit/pool/worker";',
  'everything in "dodgekit"': 'export * from "dodgekit";',
  "everything, with Pool": 'export * from "dodgekit"; export * from "dodgekit/pool";',
};

const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

/** Minified bundles, with their inlined WASM. */
export default async function* size(): AsyncIterable<Measurement> {
  for (const [game, source] of Object.entries(GAMES)) {
    const { code } = await bundle(source, { minify: true });
    const note = `${kilobytes(gzipSync(code, { level: 9 }).length)} gzipped, ${kilobytes(code.length)} minified`;
    yield { work: `bundle, ${game}`, note };
  }
}

// What each bundler makes of a game that imports little, minified and gzipped.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build as esbuild } from "esbuild";
import { build as rolldown } from "rolldown";
import { pack, projectWith } from "../support/project.ts";
import { webpack } from "../support/tools.ts";

/** An arena's two are a few percent over what it weighs, to guard against growth. */
const BUDGETS: [name: string, from: string, kilobytes: number][] = [
  ["Arena", "dodgekit", 146],
  ["Arena", "dodgekit/wasm-only", 95],
  ["Lane", "dodgekit", 16],
  ["aim", "dodgekit", 5],
  ["contactWindow", "dodgekit", 3],
  ["wallsFromGrid", "dodgekit", 2],
  ["columns", "dodgekit", 1],
];

const project = projectWith(pack());
const [input, file] = ["game.js", "bundle.js"].map((name) => join(project, name));

const BUNDLERS = {
  esbuild: () => esbuild({ entryPoints: [input], outfile: file, bundle: true, minify: true, format: "esm" }),
  rolldown: () => rolldown({ input, output: { file, minify: true } }),
  webpack: () => webpack({ entry: input, output: { path: project, filename: "bundle.js" } }),
};

for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
  for (const [name, from, budget] of BUDGETS) {
    test(`${name} alone from ${from} is under ${budget} kB by ${bundler}`, async (context) => {
      writeFileSync(input, `import { ${name} } from "${from}"; globalThis.used = ${name};`);
      await bundle();
      const size = gzipSync(readFileSync(file), { level: 9 }).length / 1000;
      context.diagnostic(`${size} kB`);
      assert.ok(size > 0.2 && size < budget, `it is ${size} kB`);
    });
  }
}

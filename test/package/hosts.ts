// The packed package under the tools that users run in Node.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { ownWorkerRecipe, pack, projectWith, run } from "../support/project.ts";
import { scratchFolder } from "../support/scratch.ts";
import { pathOfTool } from "../support/tools.ts";

const project = projectWith(pack());
cpSync("test/package/consumer", project, { recursive: true });

/** Jest has no setting here but which file to run. `babel` is what a project that writes `import` has. */
function jest(file: string, flags: string[], type: string, babel: string[] = []): void {
  const folder = join(project, "jest");
  const plugins = babel.map((name) => pathOfTool(`@babel/plugin-transform-${name}`));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type, babel: { plugins } }));
  const args = [pathOfTool("jest/bin/jest"), "--json", "--no-cache", "--no-watchman", "--testRegex", file];
  assert.ok(JSON.parse(run(folder, process.execPath, ...flags, ...args)).numPassedTests >= 2);
}

test("Jest requires it", () => jest("required.js", [], "commonjs"));
test("Jest imports it through Babel", () =>
  jest("imported.js", [], "commonjs", ["modules-commonjs", "dynamic-import"]));
test("Jest imports it as a module", () => jest("imported.js", ["--experimental-vm-modules"], "module"));

test("require and import give one copy, where Node can require a module", {
  skip: !process.features.require_module,
}, () => {
  const script = 'import("dodgekit").then(({ Arena }) => console.log(Arena === require("dodgekit").Arena))';
  assert.equal(run(project, process.execPath, "--eval", script), "true\n");
});

/** Calls into two modules of kernels in turn, each large enough to be shared. */
const REPORT = `
  const line = { x: Float64Array.from({ length: 50000 }, (_, k) => 10 + k), y: 0, radius: 0.1 };
  const cast = () => pool.raycastAll({ x: 0, y: 0, dx: 1, dy: 0, count: 20000 });
  Promise.all([cast(), pool.findContacts(line, { ...line }), cast()]).then(([, { count }, { distance }]) => {
    console.log(pool.threads, count, distance.at(-1));
  });`;

/** What a server prints once it is bundled, and moved away from node_modules. */
async function runBundled(files: Record<string, string>, format: "esm" | "cjs"): Promise<string> {
  const outdir = scratchFolder();
  for (const [name, code] of Object.entries(files)) writeFileSync(join(project, name), code);
  const entryPoints = Object.keys(files).map((name) => join(project, name));
  await build({ entryPoints, outdir, bundle: true, platform: "node", format, logLevel: "error" });
  writeFileSync(join(outdir, "package.json"), JSON.stringify({ type: format === "esm" ? "module" : "commonjs" }));
  return run(outdir, process.execPath, "main.js");
}

for (const format of ["esm", "cjs"] as const) {
  test(`the pool starts its workers in a server that esbuild has bundled as ${format}`, async () => {
    const main = `
      import { Arena } from "dodgekit";
      import { Pool } from "dodgekit/pool";
      const pool = new Pool(new Arena({ walls: [5, -1, 5, 1] }), { threads: 2 });`;
    assert.equal(await runBundled({ "main.js": main + REPORT }, format), "2 50000 5\n");
  });
}

test("the manual's own worker starts in such a server", async () => {
  const files = ownWorkerRecipe();
  const main = `import { Worker } from "node:worker_threads";\n${files["main.js"]}${REPORT}`;
  assert.equal(await runBundled({ ...files, "main.js": main }, "esm"), "2 50000 5\n");
});

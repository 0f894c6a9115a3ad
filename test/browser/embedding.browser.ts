// The packed package in Chromium, with and without a bundler.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { build as esbuild } from "esbuild";
import { build as rolldown } from "rolldown";
import { build as vite } from "vite";
import { PINNED_HASH as hash } from "../../examples/scenes/hash.ts";
import { ownWorkerRecipe, pack, projectWith } from "../support/project.ts";
import { scratchFolder } from "../support/scratch.ts";
import { importTool, webpack } from "../support/tools.ts";
import { ISOLATION_HEADERS, launchChromium, serve, withPage } from "./support.ts";

const policy = (rules: string) => ({ "Content-Security-Policy": `default-src 'self'; ${rules}` });
const STRICT_POLICY = policy("script-src 'self'");

const project = projectWith(pack());
const installed = join(project, "node_modules/dodgekit/dist");
const source = join(project, "test/browser/site");
for (const folder of ["test/browser/site", "examples/scenes"])
  cpSync(folder, join(project, folder), { recursive: true });

async function buildWithVite(site: string): Promise<void> {
  await vite({ root: source, configFile: false, logLevel: "error", build: { outDir: site } });
}

/** Only the page's own TypeScript is compiled. It imports the installed files by URL, with no import map. */
async function buildBare(site: string): Promise<void> {
  const paths = { dodgekit: "./dodgekit/index.js", "dodgekit/pool": "./dodgekit/pool.js" };
  const input = ["page.ts", "simulation.worker.ts"].map((file) => join(source, file));
  await rolldown({ input, external: Object.keys(paths), output: { dir: site, paths } });
  cpSync(installed, join(site, "dodgekit"), { recursive: true });
  cpSync(join(source, "index.html"), join(site, "index.html"));
  for (const file of ["index.html", "page.js"].map((name) => join(site, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replace(/("\.\/[\w.]+)\.ts"/g, '$1.js"'));
  }
}

const sites = { "a Vite build": join(project, "vite"), "a bare module script": join(project, "bare") };
await buildWithVite(sites["a Vite build"]);
await buildBare(sites["a bare module script"]);
for (const site of Object.values(sites)) cpSync(join(installed, "dodgekit.wasm"), join(site, "dodgekit.wasm"));

const browser = await launchChromium();
after(() => browser.close());

const outcomeAt = (url: string, excused?: RegExp) =>
  withPage(browser, url, (page) => page.evaluate("globalThis.outcome"), excused);
const pooled = (backend: string, shared: boolean) => ({ backend, shared, threads: 3, same: true });

const CASES: [title: string, probe: string, headers: Record<string, string>, expected: object][] = [
  ["WASM gives Node's hash", "auto", {}, { backend: "wasm", hash }],
  ["so does the JS path", "js", {}, { backend: "js", hash }],
  ["so does a Worker", "worker", {}, { backend: "wasm", hash }],
  ["so does dodgekit.wasm, supplied", "wasmFile", {}, { backend: "wasm", hash }],
  ["a strict CSP falls back to JS", "auto", STRICT_POLICY, { backend: "js", hash }],
  ["'wasm-unsafe-eval' is enough", "auto", policy("script-src 'self' 'wasm-unsafe-eval'"), { backend: "wasm", hash }],
  ["the pool shares memory when isolated", "pool", ISOLATION_HEADERS, pooled("wasm", true)],
  ["the pool copies when not", "pool", {}, pooled("wasm", false)],
  ["the pool works under a strict CSP", "pool", STRICT_POLICY, pooled("js", false)],
];

for (const [name, site] of Object.entries(sites)) {
  describe(name, () => {
    for (const [title, probe, headers, expected] of CASES) {
      test(title, { timeout: 120_000 }, async (context) => {
        const server = await serve(site, headers);
        context.after(server.close);
        assert.deepEqual(await outcomeAt(`${server.url}?${probe}`), expected);
      });
    }
  });
}

/** Where a bundler has left it behind, the browser logs that it cannot be had, and the pool starts its own text. */
const WORKER_FILE = /\/worker\.js/;

for (const [name, load] of Object.entries({
  "Vite 6": () => importTool("vite6"),
  "Vite 7": () => importTool("vite7"),
  "Vite 8": () => import("vite"),
})) {
  test(`the pool has its workers under the dev server of ${name}`, { timeout: 120_000 }, async (context) => {
    const { createServer } = await load();
    const server = await createServer({
      root: source,
      configFile: false,
      logLevel: "error",
      cacheDir: join(project, "node_modules", name.replace(" ", "")),
      server: { host: "127.0.0.1", port: 0, hmr: false, watch: null },
    });
    context.after(() => server.close());
    await server.listen();
    assert.deepEqual(await outcomeAt(`${server.resolvedUrls.local[0]}?pool`, WORKER_FILE), pooled("wasm", false));
  });
}

/** The outcome of a site whose script `bundle` writes to `main.js`. */
async function outcomeOfBundle(bundle: (site: string) => Promise<unknown>, headers: Record<string, string>) {
  const site = scratchFolder();
  await bundle(site);
  writeFileSync(join(site, "index.html"), '<!doctype html><script type="module" src="./main.js"></script>');
  const server = await serve(site, headers);
  return outcomeAt(`${server.url}?pool`, WORKER_FILE).finally(server.close);
}

const page = { main: join(source, "page.ts") };

for (const [format, headers] of [
  ["esm", ISOLATION_HEADERS],
  ["iife", {}],
] as const) {
  test(`the pool has its workers in esbuild's ${format}`, { timeout: 120_000 }, async () => {
    const bundle = (outdir: string) => esbuild({ entryPoints: page, outdir, bundle: true, format, logLevel: "error" });
    assert.deepEqual(await outcomeOfBundle(bundle, headers), pooled("wasm", format === "esm"));
  });
}

/** Writes the manual's recipe, with a call that shows whether its pool has workers, and gives its files. */
function writeRecipe(edit: (main: string) => string): string[] {
  const files = ownWorkerRecipe();
  files["main.js"] = `${edit(files["main.js"])}
    globalThis.outcome = pool.raycastAll({ x: 0, y: 0, dx: 1, dy: 0, count: 20000 })
      .then(({ distance }) => [arena.backend, pool.threads, distance.at(-1)]);`;
  for (const [name, code] of Object.entries(files)) writeFileSync(join(project, name), code);
  return Object.keys(files).map((name) => join(project, name));
}

test("the manual's own worker starts under esbuild and a strict CSP", { timeout: 120_000 }, async () => {
  const entryPoints = writeRecipe((main) => main);
  const bundle = (outdir: string) => esbuild({ entryPoints, outdir, bundle: true, format: "esm" });
  assert.deepEqual(await outcomeOfBundle(bundle, STRICT_POLICY), ["js", 2, 5]);
});

test("webpack emits the pool's worker itself", { timeout: 120_000 }, async () => {
  writeRecipe((main) => main.replace(/createWorker:.*/, ""));
  const bundle = (path: string) => webpack({ entry: join(project, "main.js"), output: { path, publicPath: "/" } });
  assert.deepEqual(await outcomeOfBundle(bundle, STRICT_POLICY), ["js", 2, 5]);
});

// The packed package in Chromium, with and without a bundler.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { build as rolldown } from "rolldown";
import { createServer, build as vite } from "vite";
import { PINNED_HASH as hash } from "../../examples/scenes/hash.ts";
import { pack, projectWith } from "../support/project.ts";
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

const outcomeAt = (url: string) => withPage(browser, url, (page) => page.evaluate("globalThis.outcome"));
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

test("the pool finds its workers under Vite's dev server", { timeout: 120_000 }, async (context) => {
  const options = { host: "127.0.0.1", port: 0, hmr: false, watch: null };
  const server = await createServer({ root: source, configFile: false, logLevel: "error", server: options });
  context.after(() => server.close());
  await server.listen();
  assert.deepEqual(await outcomeAt(`${server.resolvedUrls?.local[0]}?pool`), pooled("wasm", false));
});

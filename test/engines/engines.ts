// Runs the simulation, bundled with the build as one plain script, on each engine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { scratchFolder } from "../support/scratch.ts";
import { firefoxCommand } from "./firefox.ts";

export const SIMULATION = "test/engines/simulation";
export const PINS = "test/engines/pinned.json";
const TIME_LIMIT_MS = 300_000;

export const ENGINES = {
  V8: (script: string) => [process.execPath, script],
  JavaScriptCore: (script: string) => ["jsc", script],
  SpiderMonkey: firefoxCommand,
};

/** The hash of each operation, for each way of running the kernels. */
export async function hashesOn(engine: keyof typeof ENGINES): Promise<Record<string, Record<string, string>>> {
  const outfile = join(scratchFolder(), "simulation.js");
  const entryPoints = [`${SIMULATION}/main.ts`];
  buildSync({ entryPoints, outfile, bundle: true, target: "es2022", loader: { ".wasm": "binary" }, logLevel: "error" });

  const [program, ...args] = ENGINES[engine](outfile);
  const child = spawn(program, args, { timeout: TIME_LIMIT_MS });
  const OUTCOME = /^OUTCOME (.*)\n/m;
  let [printed, complaints] = ["", ""];
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  child.stdout.on("data", (text) => {
    printed += text;
    // A browser does not end with its page.
    if (OUTCOME.test(printed)) child.kill();
  });
  await once(child, "close");

  const outcome = JSON.parse(OUTCOME.exec(printed)?.[1] ?? '{ "error": "it gave no outcome" }');
  if (outcome.error) throw new Error(`${engine}: ${outcome.error}\n${printed}${complaints}`);
  return outcome;
}

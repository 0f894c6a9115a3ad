// Plays every scene in each way, and prints one line of JSON. It uses nothing of its host but a way to print.
import { useWasmModule } from "dodgekit";
import wasmFile from "dodgekit/dodgekit.wasm";
import * as dodging from "./dodging.ts";
import * as levels from "./levels.ts";
import * as shooting from "./shooting.ts";
import { type Backend, Stage } from "./stage.ts";
import * as walking from "./walking.ts";

/** The hash of each operation's results, by scene. Every scene has a fresh stage, so a fault shows where it lies. */
async function simulate(backend: Backend) {
  const hashes = {};
  for (const [name, scene] of Object.entries({ ...dodging, ...levels, ...shooting, ...walking })) {
    const stage = new Stage(backend);
    await scene(stage);
    for (const [operation, digest] of stage.digests) hashes[`${name}: ${operation}`] = `${digest}`;
  }
  return hashes;
}

async function simulateAll() {
  const inlined = { wasm: await simulate("wasm"), js: await simulate("js") };
  useWasmModule(new WebAssembly.Module(wasmFile));
  return { ...inlined, "dodgekit.wasm": await simulate("wasm") };
}

const print = globalThis.dump ?? globalThis.print ?? console.log;

simulateAll()
  .catch((error) => ({ error: `${error}\n${error.stack}` }))
  .then((outcome) => print(`\nOUTCOME ${JSON.stringify(outcome)}\n`));

// Writes dist/: the library in each of its forms, its declarations, and all its kernels as one .wasm file.
import { rmSync, writeFileSync } from "node:fs";
import { inlineWorker, writeCommonJs, writeModules } from "./build-bundles.ts";
import { writeDeclarations } from "./build-declarations.ts";
import { inlineKernels, stampedModule } from "./build-kernels.ts";
import { MODULES } from "./compile-kernels.ts";

const index = "src/index.ts";
const [pool, nodePool] = ["src/pool/index.ts", "src/pool/index.node.ts"];
const [worker, nodeWorker] = ["src/pool/worker.ts", "src/pool/worker.node.ts"];

await inlineKernels();
await inlineWorker("worker", worker, "iife");
await inlineWorker("worker.node", nodeWorker, "cjs");

rmSync("dist", { recursive: true, force: true });
await writeModules({ index, pool, worker, "pool.node": nodePool, "worker.node": nodeWorker });
await writeCommonJs({ index, pool: nodePool });
writeDeclarations({
  "index.d.ts": index,
  "index.d.cts": index,
  "pool.d.ts": pool,
  "pool.d.cts": pool,
  "worker.d.ts": worker,
});

// The slowest step, and one that work on a single module can do without.
if (!process.argv.includes("--no-wasm-file")) {
  writeFileSync("dist/dodgekit.wasm", await stampedModule("dodgekit", MODULES, "release"));
}

// What the "node" export condition selects. Its declarations are those of index.ts.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import script from "../../build/worker.node.ts";
import { Pool as WebPool } from "./pool.ts";
import type { PoolWorker } from "./types.ts";

export class Pool extends WebPool {
  static override cores(): number {
    return availableParallelism();
  }

  static override createWorker(): PoolWorker {
    // The program's flags are not for workers: some, such as --input-type, stop them from starting.
    return new Worker(new URL("./worker.node.js", import.meta.url), { execArgv: [] });
  }

  static createWorkerFromText(): PoolWorker {
    return new Worker(script, { eval: true, execArgv: [] });
  }
}

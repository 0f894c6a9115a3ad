/** A web `Worker`, or a `Worker` of `node:worker_threads`, that runs `dodgekit/pool/worker`. */
export interface PoolWorker {
  /** The pool sends its orders through this. */
  postMessage(message: unknown): void;
  /** The pool calls this when it is closed. */
  terminate(): unknown;
}

/** How to set up a `Pool`. No option changes a result. */
export interface PoolOptions {
  /** How many threads work, the calling one included: 1 starts no worker. From 1 to 256. Default: the machine's cores. */
  threads?: number | undefined;
  /**
   * The fewest agents, rays or shooters that are worth a thread; a batch of under twice this stays on the calling
   * thread. Lower it where rows are costly, as in very dense fire. Default: 2,000 agents or shooters, 8,000 rays,
   * or 20,000 rows of `findContacts`.
   */
  minRows?: number | undefined;
  /**
   * Starts one worker, for hosts on which the pool cannot start its own. It is called again to replace a worker that
   * dies. Default: the file beside the pool's or, where a bundler has left that behind, a script that the pool carries.
   */
  createWorker?: (() => PoolWorker) | undefined;
}

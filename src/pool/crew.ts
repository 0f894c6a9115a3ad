import type { ArenaKernels } from "../arena/state.ts";
import type { Engine } from "../backend/workspace.ts";
import { Balance } from "./balance.ts";
import { Link } from "./link.ts";
import { type Order, type Report, Runner, type Scene } from "./runner.ts";
import type { Batch } from "./tasks.ts";
import type { PoolWorker } from "./types.ts";

/** Milliseconds to wait for workers to start; and for an answer, beyond `SLOWEST` times the caller's own share. */
const PATIENCE = 10_000;
const SLOWEST = 100;
/** Timers overflow past this. */
const LONGEST_TIMER = 0x7fffffff;

/** Whether `promise` settles in time. Workers never keep Node alive: this timer does, while they are waited for. */
function settlesWithin(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.min(ms, LONGEST_TIMER), false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    promise.then(settled, settled);
  });
}

/** The calling thread and its workers. They take one batch at a time. */
export class Crew {
  private readonly engine: Engine<ArenaKernels>;
  private readonly shared: boolean;
  private readonly create: () => PoolWorker;
  private readonly runner = new Runner(false);
  private readonly balances = { dodge: new Balance(), rays: new Balance(), shots: new Balance() };
  links: Link[];

  constructor(engine: Engine<ArenaKernels>, shared: boolean, workers: number, create: () => PoolWorker) {
    this.engine = engine;
    this.shared = shared;
    this.create = create;
    this.links = Array.from({ length: workers }, () => new Link(create));
  }

  /** Replaces the dead, and gives the workers that are ready once none is starting. */
  async muster(): Promise<Link[]> {
    this.links = this.links.map((link) => (link.state === "dead" ? new Link(this.create) : link));
    const starting = this.links.filter(({ state }) => state === "starting");
    if (starting.length > 0) await settlesWithin(PATIENCE, Promise.all(starting.map(({ started }) => started)));
    for (const link of starting) if (link.state === "starting") link.end(`no word from it in ${PATIENCE / 1000} s`);
    return this.links.filter(({ state }) => state === "ready");
  }

  /** Shares a batch among at most `threads`. The reports are good until the next batch. */
  async run(scene: Scene, batch: Batch, threads: number): Promise<Report[]> {
    const { engine, runner, shared } = this;
    const mustered = threads > 1 ? await this.muster() : [];
    const links = mustered.filter(({ state }) => state === "ready").slice(0, threads - 1);
    if (links.length === 0) return [runner.run(engine, scene, { scene, batch, from: 0, to: 1, shared })];

    const balance = this.balances[batch.task];
    const edges = balance.edges(links.length + 1);
    const order = (k: number): Order => ({ scene, batch, from: edges[k], to: edges[k + 1], shared });
    const start = performance.now();
    const answers = links.map((link, k) => link.ask(order(k + 1)));
    const own = new Promise<Report>((resolve) => resolve(runner.run(engine, scene, order(0))));
    // All of them, even after one has failed: none may still be at work when the next batch comes.
    if (
      !(await settlesWithin(PATIENCE + SLOWEST * (performance.now() - start), Promise.allSettled([own, ...answers])))
    ) {
      for (const link of links) link.end("it stopped answering");
    }
    const reports = await Promise.all([own, ...answers]);
    balance.learn(reports.map(({ ms }) => ms));
    return reports;
  }

  async close(): Promise<void> {
    await Promise.all(this.links.splice(0).map((link) => link.end()));
  }
}

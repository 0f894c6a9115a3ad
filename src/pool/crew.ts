import type { Engine } from "../runtime/backend/workspace.ts";
import type { ArenaKernels } from "../world/world.ts";
import { Balance } from "./balance.ts";
import type { Call } from "./calls.ts";
import { Link } from "./link.ts";
import { type Report, Runner, type Scene } from "./runner.ts";
import { placePart } from "./shares.ts";
import type { PoolWorker } from "./types.ts";

/** Seconds to wait for workers to start; and for an answer, beyond `SLOWEST` times the caller's own share. */
const PATIENCE = 20;
const SLOWEST = 100;

/**
 * Whether `promise`, which never rejects, resolves in time. Time is counted in ticks, so that a blocked thread or a
 * sleeping machine uses little of it. Workers never keep Node alive: this timer does, while they are waited for.
 */
function settlesWithin(seconds: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    let ticks = 0;
    const timer = setInterval(() => ++ticks >= seconds && finish(false), 1000);
    const finish = (settled: boolean): void => {
      clearInterval(timer);
      resolve(settled);
    };
    promise.then(() => finish(true));
  });
}

/** The calling thread and its workers. They take one batch at a time. */
export class Crew {
  private readonly engine: Engine<ArenaKernels>;
  private readonly shared: boolean;
  private readonly create: () => PoolWorker;
  private readonly runner = new Runner();
  private readonly balances = { dodge: new Balance(), rays: new Balance(), shots: new Balance() };
  links: Link[];

  constructor(engine: Engine<ArenaKernels>, shared: boolean, workers: number, create: () => PoolWorker) {
    this.engine = engine;
    this.shared = shared;
    this.create = create;
    this.links = Array.from({ length: workers }, () => new Link(create));
  }

  /** Replaces the dead, and waits until no worker is starting. */
  async muster(): Promise<void> {
    this.links = this.links.map((link) => (link.state === "dead" ? new Link(this.create) : link));
    const starting = this.links.filter(({ state }) => state === "starting");
    if (starting.length > 0) await settlesWithin(PATIENCE, Promise.all(starting.map(({ started }) => started)));
    for (const link of starting) if (link.state === "starting") link.end(`no word from it in ${PATIENCE} s`);
  }

  /** Fills in a call's results, on at most this many `threads`. */
  async run(scene: Scene, { batch, results }: Call<object>, threads: number): Promise<void> {
    const runHere = (from: number, to: number): Report =>
      this.runner.run(this.engine, scene, { scene, batch, from, to, results });
    if (threads > 1) await this.muster();
    const links = this.links.filter(({ state }) => state === "ready").slice(0, Math.max(threads - 1, 0));
    if (links.length === 0) {
      runHere(0, 1);
      return;
    }
    const balance = this.balances[batch.task];
    const edges = balance.edges(links.length + 1);
    const order = { scene, batch, results: this.shared ? results : undefined };
    const start = performance.now();
    const answers = links.map((link, k) => link.ask({ ...order, from: edges[k + 1], to: edges[k + 2] }));
    answers.unshift(new Promise((resolve) => resolve(runHere(0, edges[1]))));
    // All are waited for, even after one has failed: none may still be at work when the next batch comes.
    const patience = PATIENCE + (SLOWEST * (performance.now() - start)) / 1000;
    if (!(await settlesWithin(patience, Promise.allSettled(answers)))) {
      for (const link of links) link.end("it stopped answering");
    }
    const reports = await Promise.all(answers);
    for (const { part } of reports) if (part) placePart(part, results);
    balance.learn(reports.map(({ ms }) => ms));
  }

  async close(): Promise<void> {
    await Promise.all(this.links.splice(0).map((link) => link.end()));
  }
}

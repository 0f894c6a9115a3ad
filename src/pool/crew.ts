import type { KernelArray } from "../runtime/backend/resident.ts";
import type { Engine } from "../runtime/backend/workspace.ts";
import { Balance } from "./balance.ts";
import { Link } from "./link.ts";
import { applyPatch, type Patch } from "./mirror.ts";
import { clock, type Report, ShareRunner } from "./runner.ts";
import { type Part, placePart, type StoredCall } from "./shares.ts";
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
  private readonly engine: Engine;
  private readonly shared: boolean;
  private readonly ways: (() => PoolWorker)[];
  private readonly runner = new ShareRunner();
  /** For each kernel. */
  private readonly balances: Record<string, Balance> = {};
  links: Link[];

  constructor(engine: Engine, shared: boolean, workers: number, ways: (() => PoolWorker)[]) {
    this.engine = engine;
    this.shared = shared;
    this.ways = ways;
    this.links = Array.from({ length: workers }, () => new Link(...ways));
  }

  /** Replaces the dead, and waits until no worker is starting. */
  async muster(): Promise<void> {
    this.links = this.links.map((link) => (link.state === "dead" ? new Link(...this.ways) : link));
    const starting = this.links.filter(({ state }) => state === "starting");
    if (starting.length > 0) await settlesWithin(PATIENCE, Promise.all(starting.map(({ started }) => started)));
    for (const link of starting) if (link.state === "starting") link.end(`no word from it in ${PATIENCE} s`);
  }

  /**
   * Brings the world up to date by `patch`, and fills in a call's `results` on at most this many `threads`. Gives each
   * share's report, in order.
   */
  async run(patch: Patch, call: StoredCall, results: readonly KernelArray[], threads: number): Promise<Report[]> {
    const { runner, engine } = this;
    const runHere = (to: number): Report => runner.run(engine, { call, from: 0, to, results });
    applyPatch(runner.world, patch);
    if (threads > 1) await this.muster();
    const links = this.links.filter(({ state }) => state === "ready").slice(0, Math.max(threads - 1, 0));
    if (links.length === 0) return [runHere(1)];

    this.balances[call.task.kernel] ??= new Balance();
    const balance = this.balances[call.task.kernel];
    const edges = balance.edges(links.length + 1);
    const order = { call, results: this.shared ? results : undefined };
    const start = clock();
    const answers = links.map((link, k) =>
      link.ask({ ...order, from: edges[k + 1], to: edges[k + 2] }, runner.world, engine.backend),
    );
    answers.unshift(new Promise((resolve) => resolve(runHere(edges[1]))));
    // All are waited for, even after one has failed: none may still be at work when the next batch comes.
    const patience = PATIENCE + (SLOWEST * (clock() - start)) / 1000;
    if (!(await settlesWithin(patience, Promise.allSettled(answers)))) {
      for (const link of links) link.end("it stopped answering");
    }
    const reports = await Promise.all(answers);
    if (!this.shared) for (const { part } of reports.slice(1)) placePart(part as Part, call.task, false, results);
    // Workers start late, so it is the ends that should meet. The limits hold where clocks disagree.
    const elapsed = clock() - start;
    balance.learn(reports.map(({ ms, end }) => Math.min(Math.max(end - start, ms), elapsed)));
    return reports;
  }

  async close(): Promise<void> {
    await Promise.all(this.links.splice(0).map((link) => link.end()));
  }
}

import type { Arena } from "../arena.ts";
import { arenaModule } from "../arena-module.ts";
import { contactsCall } from "../contacts/call.ts";
import type { ContactOptions, Contacts } from "../contacts/types.ts";
import { dodgeCall } from "../dodge/call.ts";
import type { DodgeOptions, Moves } from "../dodge/types.ts";
import { raysCall } from "../rays/calls.ts";
import type { Ray, RayHits, RayOptions } from "../rays/types.ts";
import type { KernelArray } from "../runtime/backend/resident.ts";
import { type Call, readCall, writeAnswer } from "../runtime/call.ts";
import { checkOptions, checkWhole, describe } from "../runtime/input/values.ts";
import { ARRAYS, type Column } from "../runtime/output.ts";
import type { Agent, Out, Table, Threat } from "../runtime/types.ts";
import { shotsCall } from "../shots/call.ts";
import type { Shooter, ShotOptions, Shots, Target } from "../shots/types.ts";
import type { Hazards } from "../world/hazards-types.ts";
import { stateOf, type WorldState } from "../world/state.ts";
import { Crew } from "./crew.ts";
import { Patcher } from "./mirror.ts";
import { joinLists, type Part, type StoredCall } from "./shares.ts";
import { Shelf } from "./shelf.ts";
import type { PoolOptions, PoolWorker } from "./types.ts";
import { workerTextUrl } from "./worker-text.ts";

const MOST_THREADS = 256;

/** Each overlapping call has a shelf. After a burst, only this many are kept. */
const SPARE_SHELVES = 4;

/**
 * Runs an arena's batch calls on several cores, with the same bits as one thread.
 *
 * A call reads its input and the arena's walls and doors before it returns, so they may be changed at once. It writes
 * `out` later, just before its promise resolves. Calls may overlap, and settle in the order in which they were made.
 * Bad input rejects with the arena's own error. A worker that dies rejects the call in hand, and is replaced.
 */
export class Pool {
  /** Whether threads share memory: in Node, and on a cross-origin isolated page. Otherwise batches are copied. */
  readonly shared: boolean;
  readonly #arena: WorldState;
  readonly #crew: Crew;
  readonly #minRows: number | undefined;
  readonly #shelves: Shelf[] = [];
  readonly #patcher = new Patcher();
  #queue: Promise<unknown> = Promise.resolve();
  #closed: Promise<void> | undefined;

  /** @internal */
  static cores(): number {
    return globalThis.navigator?.hardwareConcurrency || 1;
  }

  /** @internal */
  static createWorker(): PoolWorker {
    // Bundlers look for this very form.
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  }

  /** @internal */
  static createWorkerFromText(): PoolWorker {
    return new Worker(workerTextUrl());
  }

  /** Starts the workers. Where they cannot start, the calling thread does their work, and `startError` says why. */
  constructor(arena: Arena, options?: PoolOptions) {
    this.#arena = stateOf(arena);
    const {
      threads = Math.min(new.target.cores(), MOST_THREADS),
      minRows,
      createWorker = new.target.createWorker,
    } = checkOptions("options", options, ["threads", "minRows", "createWorker"]);
    checkWhole("options.threads", threads, 1, MOST_THREADS);
    if (minRows !== undefined) checkWhole("options.minRows", minRows, 1, Number.MAX_SAFE_INTEGER);
    if (typeof createWorker !== "function") {
      throw new TypeError(`options.createWorker must be a function, not ${describe(createWorker)}`);
    }
    this.#minRows = minRows;
    this.shared = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
    const { engine } = this.#arena;
    const ways = [createWorker];
    if (createWorker === new.target.createWorker && engine.backend === "wasm")
      ways.push(new.target.createWorkerFromText);
    this.#crew = new Crew(engine, this.shared, threads - 1, ways);
  }

  /** How many threads share a large batch, the calling one included: those asked for, less any that did not start. */
  get threads(): number {
    return 1 + this.#crew.links.filter(({ state }) => state !== "unstarted").length;
  }

  /** Why a worker did not start, if one did not: a content security policy, say, or a script that is not found. */
  get startError(): Error | undefined {
    return this.#crew.links.find(({ state }) => state === "unstarted")?.error;
  }

  /** Resolves once every worker has started or failed to. Without it, the first large batch waits for them. */
  ready(): Promise<void> {
    return this.#inTurn(() => this.#crew.muster());
  }

  /** As `Arena.dodge`. */
  dodge(
    agents: Table<Agent>,
    threats: Table<Threat> | Hazards,
    options?: DodgeOptions,
    out?: Out<Moves>,
  ): Promise<Moves> {
    return this.#call(() => dodgeCall(this.#arena, agents, threats, options), out);
  }

  /** As `findContacts`, on the pool's arena. */
  findContacts(
    bodies: Table<Threat>,
    threats: Table<Threat> | Hazards,
    options?: ContactOptions,
    out?: Out<Contacts>,
  ): Promise<Contacts> {
    return this.#call(() => contactsCall(this.#arena, bodies, threats, options), out, "contacts");
  }

  /** As `Arena.raycastAll`. */
  raycastAll(rays: Table<Ray>, out?: Out<RayHits>, options?: RayOptions): Promise<RayHits> {
    return this.#call(() => raysCall(rays, options), out);
  }

  /** As `Arena.chooseShots`. */
  chooseShots(
    shooters: Table<Shooter>,
    targets: Table<Target>,
    options?: ShotOptions,
    out?: Out<Shots>,
  ): Promise<Shots> {
    return this.#call(() => shotsCall(shooters, targets, options), out);
  }

  /** Lets the calls in hand finish, then ends the workers. Later calls reject. It is safe to call again. */
  close(): Promise<void> {
    this.#closed ??= this.#inTurn(() => {
      this.#shelves.length = 0;
      return this.#crew.close();
    });
    return this.#closed;
  }

  async #call<Result>(
    describeCall: () => Call<Result>,
    out: object | undefined,
    module: StoredCall["module"] = "arena",
  ): Promise<Result> {
    if (this.#closed) throw new Error("the pool is closed");
    const shelf = this.#shelves.pop() ?? new Shelf(this.shared);
    try {
      return await this.#inTurn(this.#read(describeCall, module, shelf, out));
    } finally {
      if (this.#shelves.length < SPARE_SHELVES && !this.#closed) this.#shelves.push(shelf);
    }
  }

  /** Reads a call and the arena as they are now, and gives what is left to do in turn: the work, or its refusal. */
  #read<Result>(
    describeCall: () => Call<Result>,
    module: StoredCall["module"],
    shelf: Shelf,
    out: object | undefined,
  ): () => Promise<Result> {
    try {
      const call = describeCall();
      const { kernel, options, columns, list, split } = call;
      const { tables, extents } = this.#arena.engine.run(arenaModule, (workspace) => {
        const inputs = readCall(workspace, call);
        return {
          tables: inputs.map((input, slot) => shelf.table(call.tables[slot].name, input)),
          extents: inputs.map((input, slot) => shelf.extent(call.tables[slot].name, input)),
        };
      });
      const [{ count }] = tables;
      const results: KernelArray[] = [];
      const allocate = ({ name, kind }: Column, length: number) => shelf.array<KernelArray>(name, ARRAYS[kind], length);
      for (const column of columns) {
        if (column.over !== "list") results[column.slot] = allocate(column, tables[column.over ?? 0].count);
      }
      const threads = split ? Math.floor(count / (this.#minRows ?? split.minRows)) : 1;
      const patch = this.#patcher.patchTo(this.#arena.walls.arrays);
      return async () => {
        const stored = { module, task: { kernel, options, columns, list }, split, tables };
        const reports = await this.#crew.run(patch, stored, results, threads);
        const parts = reports.map(({ part }) => part as Part);
        for (const column of columns) {
          if (column.over === "list")
            results[column.slot] = joinLists(parts, column.slot, (length) => allocate(column, length));
        }
        if (parts.length > 1) call.join?.(results, extents);
        const refusals = reports.map(({ refused }) => refused).filter((row) => row >= 0);
        return writeAnswer(
          call,
          { columns: results, refused: refusals.length > 0 ? Math.min(...refusals) : -1 },
          extents,
          out,
        );
      };
    } catch (error) {
      return () => Promise.reject(error);
    }
  }

  #inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(job);
    const forget = (): void => {};
    this.#queue = result.then(forget, forget);
    return result;
  }
}

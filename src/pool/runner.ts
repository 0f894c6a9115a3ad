import { arenaModule } from "../arena-module.ts";
import { contactsModule } from "../contacts/module.ts";
import type { KernelArray } from "../runtime/backend/resident.ts";
import type { Engine, KernelModule } from "../runtime/backend/workspace.ts";
import { bindWorld, type WorldArrays, type WorldKernels } from "../world/walls/bind.ts";
import type { Mirror, Patch } from "./mirror.ts";
import { type Part, placePart, runShare, type StoredCall } from "./shares.ts";
import { Shelf } from "./shelf.ts";

export const MODULES: Readonly<Record<StoredCall["module"], KernelModule<WorldKernels>>> = {
  arena: arenaModule,
  contacts: contactsModule,
};

/** Milliseconds, alike on all threads, but that a machine's sleep may set their clocks apart. */
export function clock(): number {
  return performance.timeOrigin + performance.now();
}

/** Asks for the share of a call between the fractions `from` and `to`. */
export interface Order {
  readonly call: StoredCall;
  readonly from: number;
  readonly to: number;
  /** Where the columns go, if the runner can reach that memory. Otherwise it reports them. */
  readonly results: readonly KernelArray[] | undefined;
}

/** An order as it is posted, with what has changed since the worker's last. */
export interface PostedOrder extends Order {
  readonly patch: Patch;
  readonly backend: "wasm" | "js";
  /** The call's module, the first time that it is needed. */
  readonly module: WebAssembly.Module | undefined;
}

export interface Report {
  /** Results that are still to be placed, or that have a list. */
  readonly part: Part | undefined;
  /** The row that the kernel refused, or -1. */
  readonly refused: number;
  /** How long the share took, and when it ended by the `clock`. */
  readonly ms: number;
  readonly end: number;
}

/** What a worker posts: a greeting, with the name of a lock that it holds for life; then an answer to each order. */
export type Message =
  { dodgekit: "ready"; lock?: string } | { dodgekit: "done"; report: Report } | { dodgekit: "failed"; error: unknown };

/** Carries out orders on its own thread. */
export class ShareRunner {
  /** The arena as it stood at the call in hand. */
  readonly world: Mirror = {};
  private readonly shelf = new Shelf(false);

  run(engine: Engine, { call, from, to, results }: Order): Report {
    const start = clock();
    return engine.run(MODULES[call.module], (workspace) => {
      bindWorld(workspace, this.world as WorldArrays);
      const part = runShare(workspace, call, from, to);
      if (results) placePart(part, call.task, from === 0, results);
      const kept = results && !call.task.list ? undefined : this.keep(part, call.task.kernel);
      const end = clock();
      return { part: kept, refused: part.refused, ms: end - start, end };
    });
  }

  /** A copy of a part that outlasts its workspace. */
  private keep({ rows, columns, refused }: Part, name: string): Part {
    const copies = columns.map((column, slot) => this.shelf.copy(name + slot, column));
    return { rows: this.shelf.copy(name, rows), columns: copies, refused };
  }
}

import { compile, WasmRefused } from "../runtime/backend/compile.ts";
import type { KernelModule } from "../runtime/backend/workspace.ts";
import { describe } from "../runtime/input/values.ts";
import { type Mirror, Patcher } from "./mirror.ts";
import { type Message, MODULES, type Order, type PostedOrder, type Report } from "./runner.ts";
import type { PoolWorker } from "./types.ts";

interface NodeWorker extends PoolWorker {
  on(event: string, listener: (value: never) => void): void;
  unref(): void;
}

function listen(worker: PoolWorker, hear: (message: Message) => void, die: (cause: unknown) => void): void {
  if ("on" in worker) {
    const node = worker as NodeWorker;
    node.on("message", hear);
    node.on("error", die);
    node.on("messageerror", die);
    node.on("exit", (code) => die(new Error(`it exited with code ${code}`)));
    // Last, since listening for messages undoes it.
    node.unref();
    return;
  }
  const web = worker as Worker;
  web.addEventListener("message", ({ data }) => hear(data));
  web.addEventListener("messageerror", () => die(new Error("its answer could not be read")));
  web.addEventListener("error", (event) => {
    event.preventDefault();
    die(new Error(event.message || "its script did not load"));
  });
}

/** Where locks are refused, the time limit on answers remains. */
function onceFree(lock: string, then: () => void): void {
  navigator.locks?.request(lock, then).catch(() => {});
}

/** The calling thread's end of one worker, from its start to its death. */
export class Link {
  /** One that ends before it is ready is "unstarted", and not worth starting again. */
  state: "starting" | "ready" | "dead" | "unstarted" = "starting";
  /** Why it ended. */
  error: Error | undefined;
  /** Resolves when it is no longer starting. */
  readonly started: Promise<void>;
  private onStarted!: () => void;
  private worker: PoolWorker | undefined;
  private ended: unknown;
  private readonly patcher = new Patcher();
  private readonly sent = new Map<KernelModule, WebAssembly.Module>();
  private inHand: { resolve(report: Report): void; reject(error: unknown): void } | undefined;

  /** Tries each way of starting a worker in turn. */
  constructor(...ways: (() => PoolWorker)[]) {
    this.started = new Promise((resolve) => {
      this.onStarted = resolve;
    });
    this.start(ways);
  }

  /** Sends an order, with what has changed in `world`. There is one in hand at a time. */
  ask(order: Order, world: Mirror, backend: "wasm" | "js"): Promise<Report> {
    return new Promise((resolve, reject) => {
      const kernels = MODULES[order.call.module];
      // Threads that share a module share its machine code, so it is compiled and optimised only once.
      const compiled = backend === "wasm" ? compile(kernels) : undefined;
      const module = compiled instanceof WasmRefused || compiled === this.sent.get(kernels) ? undefined : compiled;
      const posted: PostedOrder = { ...order, patch: this.patcher.patchTo(world), backend, module };
      this.worker?.postMessage(posted);
      if (module) this.sent.set(kernels, module);
      this.inHand = { resolve, reject };
    });
  }

  /** Stops the worker and rejects the order in hand. In Node, the result is a promise of its exit. */
  end(cause?: unknown): unknown {
    if (this.error) return this.ended;
    const starting = this.state === "starting";
    const reason = cause instanceof Error ? cause.message : cause;
    this.state = starting ? "unstarted" : "dead";
    this.error = new Error(`a worker of the pool ${starting ? "did not start" : "died"}: ${reason}`, { cause });
    this.onStarted();
    this.inHand?.reject(this.error);
    this.ended = this.worker?.terminate();
    return this.ended;
  }

  private start([create, ...others]: (() => PoolWorker)[]): void {
    let abandoned = false;
    const die = (cause: unknown): void => {
      if (abandoned) return;
      abandoned = this.state === "starting" && others.length > 0;
      if (abandoned) {
        this.worker?.terminate();
        this.start(others);
      } else {
        this.end(cause);
      }
    };
    try {
      const worker = create();
      if (typeof worker?.terminate !== "function") {
        throw new TypeError(`createWorker must return a Worker, not ${describe(worker)}`);
      }
      listen(worker, (message) => abandoned || this.hear(message), die);
      this.worker = worker;
    } catch (cause) {
      die(cause);
    }
  }

  private hear(message: Message): void {
    // A worker of the user's own may post other things too.
    switch (message?.dodgekit) {
      case "ready":
        if (this.state !== "starting") return;
        this.state = "ready";
        this.onStarted();
        if (message.lock) onceFree(message.lock, () => this.end("it was terminated"));
        return;
      case "done":
        this.inHand?.resolve(message.report);
        return;
      case "failed":
        this.inHand?.reject(message.error);
    }
  }
}

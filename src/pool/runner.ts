import type { ArenaKernels, Bounds } from "../arena/state.ts";
import type { Engine } from "../backend/workspace.ts";
import type { WallSet } from "../walls/wall-set.ts";
import { Shelf } from "./shelf.ts";
import { type Batch, type Part, runShare } from "./tasks.ts";

/** The arena as it stood at a call. A worker is sent only what has changed since its last order. */
export interface Scene {
  readonly bounds: Bounds;
  readonly backend: "wasm" | "js";
  readonly module: WebAssembly.Module | undefined;
  readonly walls: WallSet;
  /** A copy of `walls.enabled`, which may have changed since. */
  readonly doors: Uint8Array;
}

/** Asks for the share of a batch between the fractions `from` and `to`. */
export interface Order {
  readonly scene: Partial<Scene>;
  readonly batch: Batch;
  readonly from: number;
  readonly to: number;
  readonly shared: boolean;
}

/** A share's results, which are good until the runner's next order, and the milliseconds that they took. */
export interface Report extends Part {
  readonly ms: number;
}

/** What a worker posts: a greeting, with the name of a lock that it holds for life; then an answer to each order. */
export type Message =
  { dodgekit: "ready"; lock?: string } | { dodgekit: "done"; report: Report } | { dodgekit: "failed"; error: unknown };

/** Carries out orders on its own thread. */
export class Runner {
  private readonly shelf: Shelf;
  private scene: Scene | undefined;
  /** The scene's walls and index, with doors of its own. */
  private walls!: WallSet;

  constructor(shared: boolean) {
    this.shelf = new Shelf(shared);
  }

  run(engine: Engine<ArenaKernels>, scene: Scene, { batch, from, to }: Order): Report {
    const start = performance.now();
    this.follow(scene);
    const arena = { walls: this.walls, bounds: scene.bounds };
    const part = engine.run((workspace) => runShare(workspace, this.shelf, arena, batch, from, to));
    return { ...part, ms: performance.now() - start };
  }

  private follow(scene: Scene): void {
    const { walls, doors } = scene;
    if (walls !== this.scene?.walls) {
      const enabled = doors.slice();
      this.walls = { ...walls, enabled, residents: { ...walls.residents, enabled: { array: enabled, revision: 0 } } };
    } else if (doors !== this.scene.doors) {
      this.walls.enabled.set(doors);
      this.walls.residents.enabled.revision++;
    }
    this.scene = scene;
  }
}

import type { Engine } from "../runtime/backend/workspace.ts";
import type { WallSet } from "../world/walls/wall-set.ts";
import type { ArenaKernels, Bounds } from "../world/world.ts";
import type { Batch } from "./calls.ts";
import { keepPart, type Part, placePart, runShare } from "./shares.ts";
import { Shelf } from "./shelf.ts";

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
  /** Where the results go, if the runner can reach that memory. Otherwise it reports them. */
  readonly results: object | undefined;
}

export interface Report {
  /** Results that are still to be placed. */
  readonly part: Part | undefined;
  /** How long the share took. */
  readonly ms: number;
}

/** What a worker posts: a greeting, with the name of a lock that it holds for life; then an answer to each order. */
export type Message =
  { dodgekit: "ready"; lock?: string } | { dodgekit: "done"; report: Report } | { dodgekit: "failed"; error: unknown };

/** Carries out orders on its own thread. */
export class Runner {
  private readonly shelf = new Shelf(false);
  private scene: Scene | undefined;
  /** The scene's walls and index, with doors of its own. */
  private walls!: WallSet;

  run(engine: Engine<ArenaKernels>, scene: Scene, { batch, from, to, results }: Order): Report {
    const start = performance.now();
    this.follow(scene);
    const share = { walls: this.walls, bounds: scene.bounds, from, to };
    const part = engine.run((workspace) => {
      const done = runShare({ ...share, workspace }, batch);
      if (results === undefined) return keepPart(done, batch, this.shelf);
      placePart(done, results);
    });
    return { part, ms: performance.now() - start };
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

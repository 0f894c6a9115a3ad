import { STOPS_SHOTS, STOPS_SIGHT } from "../../assembly/world/walls/kinds.ts";
import { readTable } from "../runtime/input/table.ts";
import { checkFlag, checkNumber, checkOptions, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";
import type { WorldState } from "../world/state.ts";
import type { GraphCache } from "./graph-cache.ts";
import { ENEMY } from "./input.ts";
import { takePlan } from "./plan.ts";
import { bindPlanner, type Planner } from "./planner.ts";
import type { Cover, CoverOptions } from "./types.ts";

/** @internal */
export type Disc = readonly [x: number, y: number, radius: number] | number[];

/**
 * Questions about cover from one table of enemies, for the length of one job.
 * @internal
 */
export class Scout {
  readonly range: number;
  private readonly peeks: boolean;
  private readonly planner: Planner;
  private readonly cache: GraphCache;
  private readonly enemyRows: ArrayLike<number> | undefined;

  constructor(planner: Planner, state: WorldState, enemies: unknown, options: CoverOptions | undefined) {
    const { range, peek } = checkOptions("options", options, ["range", "peek"]);
    this.range = checkNumber("options.range", range, NOT_NEGATIVE_OR_INFINITE, Infinity);
    this.peeks = checkFlag("options.peek", peek);
    const { table, rows } = readTable(planner, "enemies", ENEMY, enemies);
    this.planner = planner;
    this.cache = bindPlanner(planner, state.walls);
    this.enemyRows = rows;
    planner.kernels.useEnemies(table, STOPS_SIGHT | STOPS_SHOTS);
  }

  /** The nearest cover that overlaps none of the places in the first `takenEnd` numbers of `taken`. */
  nearest([x, y, radius]: Disc, taken: Float64Array, takenEnd: number): Cover | null {
    const { planner, range, peeks } = this;
    const cover = this.plan(radius, peeks, () => planner.kernels.planCover(x, y, range, peeks, taken, takenEnd));
    if (cover?.peek && this.enemyRows) cover.peek.enemy = this.enemyRows[cover.peek.enemy];
    return cover;
  }

  /** The same place, as reached by another agent. */
  reach([x, y, radius]: Disc, place: Cover): Cover | null {
    const cover = this.plan(radius, false, () => this.planner.kernels.planWalk(x, y, place.x, place.y, this.range));
    return cover && { ...place, ...cover };
  }

  /** Fills `lengths` with the walk to each place in `taken`, or `limit` where it is no shorter. */
  measure([x, y, radius]: Disc, limit: number, taken: Float64Array, lengths: Float64Array): void {
    const { planner } = this;
    this.cache.lend(planner, radius, () => planner.kernels.measureWalks(x, y, limit, taken, lengths.length, lengths));
  }

  private plan(radius: number, peeks: boolean, kernel: () => number): Cover | null {
    const cover = takePlan(this.planner, this.cache.lend(this.planner, radius, kernel), peeks);
    return cover && cover.path.length <= this.range ? cover : null;
  }
}

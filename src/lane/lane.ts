import { CALL_SURVIVAL, CALL_TARGET, CALL_X } from "../../assembly/lane/court.ts";
import { checkNumber, FINITE } from "../runtime/input/values.ts";
import { type Column, writeColumns } from "../runtime/output.ts";
import type { Out, Table } from "../runtime/types.ts";
import { type Court, readCourt, withThreats } from "./court.ts";
import { decideTeam } from "./team.ts";
import type { Intervals, LaneDecision, LaneOptions, LaneThreat, Windows } from "./types.ts";

const WINDOWS: readonly Column[] = [
  { name: "enter", slot: 0, kind: "f64", blank: Infinity },
  { name: "exit", slot: 1, kind: "f64", blank: Infinity },
];

const INTERVALS: readonly Column[] = [
  { name: "from", slot: 0, kind: "f64", blank: Infinity },
  { name: "to", slot: 1, kind: "f64", blank: Infinity },
];

function decide(court: Court, x: number, threats: Table<LaneThreat>, tryGaps: boolean): LaneDecision {
  checkNumber("x", x, court.extent);
  return withThreats(court, threats, ({ kernels }, call, { table }) => {
    call[CALL_X] = x;
    const tier = kernels.laneDecide(call, table, tryGaps) ? "gap" : "maximin";
    return { target: call[CALL_TARGET], survival: call[CALL_SURVIVAL], tier };
  });
}

/**
 * Agents confined to y = 0, 0 <= x <= width, and threats anywhere in the plane: a paddle, a ship at the foot of the
 * screen, a dodgeball team's back line. An agent's *reach* is the part of the lane that it can get to within the
 * horizon. A lane keeps nothing from one call to the next, and there is nothing to free.
 *
 * @example
 * const lane = new Lane({ width: 120, radius: 1, maxSpeed: 8, horizon: 2 });
 * lane.decide(45, { x: [10, 70, 100], vx: [-6, 0, 8], radius: 2 }); // { target: 40, survival: Infinity, tier: "gap" }
 */
export class Lane {
  /** Where its kernels run. */
  readonly backend: "wasm" | "js";
  readonly #court: Court;

  constructor(options: LaneOptions) {
    this.#court = readCourt(options);
    this.backend = this.#court.engine.backend;
  }

  /**
   * Each threat's contact window with an agent standing at `x`, clipped to the horizon and the threat's life; both
   * Infinity where there is none.
   */
  dangerWindows(x: number, threats: Table<LaneThreat>, out?: Out<Windows>): Windows {
    checkNumber("x", x, FINITE);
    return withThreats(this.#court, threats, (workspace, call, input) => {
      const windows = [workspace.f64(input.table.count), workspace.f64(input.table.count)];
      call[CALL_X] = x;
      workspace.kernels.laneWindows(call, input.table, windows[0], windows[1]);
      return writeColumns(out, WINDOWS, windows, [input]);
    });
  }

  /**
   * For each threat, the places where it would touch a standing agent within the horizon, ends included and not
   * clipped to the lane; both Infinity where there are none.
   */
  shadows(threats: Table<LaneThreat>, out?: Out<Intervals>): Intervals {
    return withThreats(this.#court, threats, (workspace, call, input) => {
      const shadows = [workspace.f64(input.table.count), workspace.f64(input.table.count)];
      workspace.kernels.laneShadows(call, input.table, shadows[0], shadows[1]);
      return writeColumns(out, INTERVALS, shadows, [input]);
    });
  }

  /** The stretches of the lane in no shadow, ascending, none of zero width. An end that meets a shadow is not safe. */
  safeGaps(threats: Table<LaneThreat>): Intervals {
    return withThreats(this.#court, threats, (workspace, call, { table }) => {
      const from = workspace.f64(table.count + 1);
      const to = workspace.f64(table.count + 1);
      const count = workspace.kernels.laneGaps(call, table, from, to);
      return { from: from.slice(0, count), to: to.slice(0, count) };
    });
  }

  /**
   * Seconds until the first contact when running from `x` to `target` at top speed and standing there; Infinity if
   * there is none within the horizon.
   */
  survival(x: number, target: number, threats: Table<LaneThreat>): number {
    checkNumber("x", x, FINITE);
    checkNumber("target", target, FINITE);
    return withThreats(this.#court, threats, ({ kernels }, call, { table }) => {
      call[CALL_X] = x;
      call[CALL_TARGET] = target;
      return kernels.laneSurvival(call, table);
    });
  }

  /**
   * Of `x`, the two ends of its reach and the multiples of `grid` between them, the one that survives longest. A tie
   * goes to the one nearest `x`, and then to the lower. `x` must be on the lane.
   */
  maximin(x: number, threats: Table<LaneThreat>): LaneDecision {
    return decide(this.#court, x, threats, false);
  }

  /**
   * Where an agent at `x`, on the lane, should go. Each gap at least 2 * radius wide offers its centre or, if that is
   * out of reach, the end of the reach where that lies strictly inside the gap. Of the offers reached untouched, the
   * best by `gap width - travelCost * travel time` wins; a tie goes to the nearest, and then to the lower. With none,
   * {@link Lane.maximin} decides.
   */
  decide(x: number, threats: Table<LaneThreat>): LaneDecision {
    return decide(this.#court, x, threats, true);
  }

  /**
   * As {@link Lane.decide}, for a team, in the order of `xs`. Each gap is cut into as many equal parts as are at least
   * 2 * radius wide, with a place in the middle of each. (With radius 0, parts are at least `grid` wide, or the whole
   * gap.) As many agents as possible reach a place of their own untouched, at the least total travel. The rest fall
   * back to {@link Lane.maximin}.
   */
  decideTeam(xs: ArrayLike<number>, threats: Table<LaneThreat>): LaneDecision[] {
    return decideTeam(this.#court, xs, threats);
  }
}

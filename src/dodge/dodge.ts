import type { Workspace } from "../runtime/backend/workspace.ts";
import type { Extent } from "../runtime/input/extent.ts";
import { AGENT, THREAT } from "../runtime/input/schema.ts";
import { type Input, readTable } from "../runtime/input/table.ts";
import { checkFlag, checkNumber, checkOptions, NOT_NEGATIVE, POSITIVE } from "../runtime/input/values.ts";
import { writeColumns } from "../runtime/output.ts";
import { bindWalls } from "../world/walls/bind.ts";
import type { ArenaKernels, ArenaState } from "../world/world.ts";
import type { DodgeOptions, Moves } from "./types.ts";

/** A call's options, checked and with their defaults. */
export interface DodgeRules {
  readonly horizon: number;
  readonly step: number;
  /** Negative for the default. */
  readonly margin: number;
  readonly separate: boolean;
}

export function readRules(options: DodgeOptions | undefined): DodgeRules {
  const given = checkOptions("options", options, ["horizon", "step", "margin", "separate"]);
  return {
    horizon: checkNumber("options.horizon", given.horizon, POSITIVE, 1),
    step: checkNumber("options.step", given.step, POSITIVE, 1 / 60),
    margin: checkNumber("options.margin", given.margin, NOT_NEGATIVE, -1),
    separate: checkFlag("options.separate", given.separate),
  };
}

/** The moves of the `chosen` agents, or of all, in the kernel's rows. Other rows hold anything. It reorders `chosen`. */
export function runDodge(
  workspace: Workspace<ArenaKernels>,
  { walls, bounds }: Pick<ArenaState, "walls" | "bounds">,
  crowd: Input,
  fire: Input,
  { horizon, step, margin, separate }: DodgeRules,
  chosen?: Int32Array,
): Moves {
  bindWalls(workspace, walls);
  const { count } = crowd.table;
  const vx = workspace.f64(count);
  const vy = workspace.f64(count);
  const duration = workspace.f64(count);
  const survival = workspace.f64(count);
  workspace.kernels.dodge(
    crowd.table,
    fire.table,
    chosen ?? workspace.i32(0),
    chosen?.length ?? -1,
    horizon,
    step,
    margin,
    separate,
    ...bounds,
    vx,
    vy,
    duration,
    survival,
  );
  return { vx, vy, duration, survival };
}

export function writeMoves({ vx, vy, duration, survival }: Moves, crowd: Extent, out: object | undefined): Moves {
  const columns = [
    { name: "vx", values: vx, blank: 0 },
    { name: "vy", values: vy, blank: 0 },
    { name: "duration", values: duration, blank: 0 },
    { name: "survival", values: survival, blank: Infinity },
  ];
  return writeColumns<Moves>(out, columns, crowd);
}

export function dodge(
  state: ArenaState,
  agents: unknown,
  threats: unknown,
  options: DodgeOptions | undefined,
  out: object | undefined,
): Moves {
  const rules = readRules(options);
  return state.engine.run((workspace) => {
    const crowd = readTable(workspace, "agents", AGENT, agents);
    const fire = readTable(workspace, "threats", THREAT, threats);
    return writeMoves(runDodge(workspace, state, crowd, fire, rules), crowd, out);
  });
}

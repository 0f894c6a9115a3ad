import type { ArenaState } from "../arena/state.ts";
import { AGENT, THREAT } from "../input/schema.ts";
import { readTable } from "../input/table.ts";
import { checkFlag, checkNumber, checkOptions, NOT_NEGATIVE, POSITIVE } from "../input/values.ts";
import { writeColumns } from "../output.ts";
import { bindWalls } from "../walls/bind.ts";
import type { DodgeOptions, Moves } from "./types.ts";

export function dodge(
  state: ArenaState,
  agents: unknown,
  threats: unknown,
  options: DodgeOptions | undefined,
  out: object | undefined,
): Moves {
  const given = checkOptions("options", options, ["horizon", "step", "margin", "separate"]);
  const horizon = checkNumber("options.horizon", given.horizon, POSITIVE, 1);
  const step = checkNumber("options.step", given.step, POSITIVE, 1 / 60);
  const margin = checkNumber("options.margin", given.margin, NOT_NEGATIVE, -1);
  const separate = checkFlag("options.separate", given.separate);
  return state.engine.run((workspace) => {
    const crowd = readTable(workspace, "agents", AGENT, agents);
    const fire = readTable(workspace, "threats", THREAT, threats);
    bindWalls(workspace, state.walls);
    const { count } = crowd.table;
    const vx = workspace.f64(count);
    const vy = workspace.f64(count);
    const duration = workspace.f64(count);
    const survival = workspace.f64(count);
    workspace.kernels.dodge(
      crowd.table,
      fire.table,
      workspace.i32(0),
      -1,
      horizon,
      step,
      margin,
      separate,
      ...state.bounds,
      vx,
      vy,
      duration,
      survival,
    );
    const columns = [
      { name: "vx", values: vx, blank: 0 },
      { name: "vy", values: vy, blank: 0 },
      { name: "duration", values: duration, blank: 0 },
      { name: "survival", values: survival, blank: Infinity },
    ];
    return writeColumns<Moves>(out, columns, crowd);
  });
}

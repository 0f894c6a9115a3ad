import { CALL_FIELDS } from "../../assembly/lane/court.ts";
import * as js from "../../assembly/modules/lane.ts";
import { THREAT_Y } from "../../assembly/world/fields.ts";
import hex from "../../build/wasm/lane.ts";
import { engineFor } from "../runtime/backend/engines.ts";
import { Resident } from "../runtime/backend/resident.ts";
import type { Engine, KernelModule, Workspace } from "../runtime/backend/workspace.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { type Input, readTable } from "../runtime/input/table.ts";
import { checkNumber, checkOptions, FINITE, NOT_NEGATIVE, POSITIVE, type Range } from "../runtime/input/values.ts";
import { THREAT } from "../world/schemas.ts";
import type { LaneOptions } from "./types.ts";

type LaneKernels = typeof js;

const laneModule: KernelModule<LaneKernels> = { js, hex };
const LANE_THREAT: Schema = /* @__PURE__ */ THREAT.map((field) =>
  field.slot === THREAT_Y ? { ...field, fallback: 0 } : field,
);
const GRID_STEPS = 480;

/** A lane's checked options. */
export interface Court {
  readonly width: number;
  readonly radius: number;
  readonly maxSpeed: number;
  readonly horizon: number;
  readonly grid: number;
  /** Where an agent may be. */
  readonly extent: Range;
  /** The options as the kernels read them, with room after them for one call's own numbers. */
  readonly call: Resident<Float64Array>;
  readonly engine: Engine;
}

export function readCourt(options: LaneOptions): Court {
  const known = ["width", "radius", "maxSpeed", "horizon", "grid", "travelCost", "team", "backend"] as const;
  const given = checkOptions("options", options, known);
  const width = checkNumber("options.width", given.width, POSITIVE);
  const radius = checkNumber("options.radius", given.radius, NOT_NEGATIVE);
  const maxSpeed = checkNumber("options.maxSpeed", given.maxSpeed, NOT_NEGATIVE);
  const horizon = checkNumber("options.horizon", given.horizon, NOT_NEGATIVE);
  const grid = checkNumber("options.grid", given.grid, POSITIVE, width / GRID_STEPS);
  const travelCost = checkNumber("options.travelCost", given.travelCost, NOT_NEGATIVE, 0.5);
  const team = checkNumber("options.team", given.team, FINITE, -1);
  const call = new Resident(new Float64Array(CALL_FIELDS));
  call.array.set([width, radius, maxSpeed, horizon, grid, travelCost, team < 0 ? NaN : team]);
  const extent = { least: 0, greatest: width, wording: `on the lane, from 0 to ${width}` };
  return { width, radius, maxSpeed, horizon, grid, extent, call, engine: engineFor(laneModule, given.backend) };
}

/** Runs `job` with the threats and the lane's options where the kernels can read them. */
export function withThreats<Result>(
  court: Court,
  threats: unknown,
  job: (workspace: Workspace<LaneKernels>, call: Float64Array, input: Input) => Result,
): Result {
  return court.engine.run(laneModule, (workspace) => {
    const input = readTable(workspace, "threats", LANE_THREAT, threats);
    return job(workspace, workspace.resident(court.call), input);
  });
}

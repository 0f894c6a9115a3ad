import * as slot from "../../assembly/shots/state.ts";
import type { Workspace } from "../runtime/backend/workspace.ts";
import type { Extent } from "../runtime/input/extent.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { type Input, readTable } from "../runtime/input/table.ts";
import {
  checkNumber,
  checkOptions,
  FINITE,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
  type Range,
  refusal,
} from "../runtime/input/values.ts";
import { writeColumns } from "../runtime/output.ts";
import { bindWalls } from "../world/walls/bind.ts";
import type { WallSet } from "../world/walls/wall-set.ts";
import type { ArenaKernels, ArenaState } from "../world/world.ts";
import type { ShotOptions, Shots } from "./types.ts";

const ROW_OR_NONE: Range = { least: -1, greatest: 1e50, wording: "a row of targets or -1" };
const CHANCE: Range = { least: 0, greatest: 1, wording: "a number from 0 to 1" };

export const SHOOTER: Schema = [
  { name: "x", slot: slot.SHOOTER_X, range: FINITE },
  { name: "y", slot: slot.SHOOTER_Y, range: FINITE },
  { name: "shotSpeed", slot: slot.SHOOTER_SHOT_SPEED, range: NOT_NEGATIVE },
  { name: "shotRadius", slot: slot.SHOOTER_SHOT_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
  { name: "team", slot: slot.SHOOTER_TEAM, range: FINITE, fallback: -1 },
  { name: "range", slot: slot.SHOOTER_RANGE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "spread", slot: slot.SHOOTER_SPREAD, range: NOT_NEGATIVE, fallback: 0 },
  { name: "lastTarget", slot: slot.SHOOTER_LAST_TARGET, range: ROW_OR_NONE, fallback: -1 },
];

export const TARGET: Schema = [
  { name: "x", slot: slot.TARGET_X, range: FINITE },
  { name: "y", slot: slot.TARGET_Y, range: FINITE },
  { name: "radius", slot: slot.TARGET_RADIUS, range: NOT_NEGATIVE },
  { name: "vx", slot: slot.TARGET_VX, range: FINITE, fallback: 0 },
  { name: "vy", slot: slot.TARGET_VY, range: FINITE, fallback: 0 },
  { name: "maxSpeed", slot: slot.TARGET_MAX_SPEED, range: NOT_NEGATIVE, fallback: 0 },
  { name: "priority", slot: slot.TARGET_PRIORITY, range: NOT_NEGATIVE, fallback: 1 },
  { name: "team", slot: slot.TARGET_TEAM, range: FINITE, fallback: -1 },
];

/** A call's input, checked and copied in. */
export interface Armies {
  readonly shooters: Input;
  readonly targets: Input;
  readonly same: boolean;
  readonly minHitChance: number;
}

/** Where a caller's row is in the kernel's table, or -1. */
function placeOf(row: number, { rows, length }: Input): number {
  if (rows === undefined) return row < length ? row : -1;
  let place = 0;
  for (let span = rows.length; span > 1; span -= span >> 1) if (rows[place + (span >> 1)] <= row) place += span >> 1;
  return rows[place] === row ? place : -1;
}

/** Turns the copy of `lastTarget` from the caller's rows into the kernel's. */
function renumberLastTargets(shooters: Input, targets: Input, objects: boolean): void {
  const { table } = shooters;
  const start = table.start(slot.SHOOTER_LAST_TARGET);
  const constant = table.mask(slot.SHOOTER_LAST_TARGET) === 0;
  for (let k = 0; k < (constant ? 1 : table.count); k++) {
    const last = table.values[start + k];
    if (!Number.isInteger(last)) {
      const row = constant ? "" : `[${shooters.rows?.[k] ?? k}]`;
      throw refusal(objects ? `shooters${row}.lastTarget` : `shooters.lastTarget${row}`, last, ROW_OR_NONE);
    }
    table.values[start + k] = placeOf(last, targets);
  }
}

export function readArmies(workspace: Workspace, shooters: unknown, targets: unknown, options?: ShotOptions): Armies {
  const { minHitChance } = checkOptions("options", options, ["minHitChance"]);
  const armies = {
    minHitChance: checkNumber("options.minHitChance", minHitChance, CHANCE, 0),
    shooters: readTable(workspace, "shooters", SHOOTER, shooters),
    targets: readTable(workspace, "targets", TARGET, targets),
    same: shooters === targets,
  };
  renumberLastTargets(armies.shooters, armies.targets, Array.isArray(shooters));
  return armies;
}

/** The shots of the kernel's shooters from `first` up to `last`, in the kernel's rows. Other rows hold anything. */
export function runShots(
  workspace: Workspace<ArenaKernels>,
  walls: WallSet,
  { shooters, targets, same, minHitChance }: Armies,
  first: number,
  last: number,
): Shots {
  const { count } = shooters.table;
  const target = workspace.i32(count);
  const [vx, vy, x, y, time, hitChance] = [0, 1, 2, 3, 4, 5].map(() => workspace.f64(count));
  bindWalls(workspace, walls);
  const { chooseShots } = workspace.kernels;
  chooseShots(shooters.table, targets.table, same, minHitChance, first, last, target, vx, vy, x, y, time, hitChance);
  return { target, vx, vy, x, y, time, hitChance };
}

export function writeShots(
  shots: Shots,
  { shooters, targets: { rows } }: Record<"shooters" | "targets", Extent>,
  out: object | undefined,
): Shots {
  const { target } = shots;
  if (rows) for (let k = 0; k < target.length; k++) if (target[k] >= 0) target[k] = rows[target[k]];
  const columns = Object.entries(shots).map(([name, values]) => {
    return { name, values, blank: name === "target" ? -1 : name === "time" ? Infinity : 0 };
  });
  return writeColumns<Shots>(out, columns, shooters);
}

export function chooseShots(
  state: ArenaState,
  shooters: unknown,
  targets: unknown,
  options: ShotOptions | undefined,
  out: object | undefined,
): Shots {
  return state.engine.run((workspace) => {
    const armies = readArmies(workspace, shooters, targets, options);
    return writeShots(runShots(workspace, state.walls, armies, 0, armies.shooters.table.count), armies, out);
  });
}

// What the calling thread does alone: it reads a call into a batch, and in the end writes the results.

import { type DodgeRules, readRules, writeMoves } from "../dodge/dodge.ts";
import type { DodgeOptions, Moves } from "../dodge/types.ts";
import { noDirection, RAY, writeHits } from "../rays/rays.ts";
import type { RayHits } from "../rays/types.ts";
import type { Workspace } from "../runtime/backend/workspace.ts";
import { AGENT, THREAT } from "../runtime/input/schema.ts";
import { readTable } from "../runtime/input/table.ts";
import { readArmies, SHOOTER, TARGET, writeShots } from "../shots/choose-shots.ts";
import type { ShotOptions, Shots } from "../shots/types.ts";
import type { ArenaKernels } from "../world/world.ts";
import type { Shelf, StoredTable } from "./shelf.ts";

/** A call's input, as any thread can read it. `rows` is the table that is shared out. */
export type Batch =
  | { task: "dodge"; rows: StoredTable; threats: StoredTable; rules: DodgeRules }
  | { task: "rays"; rows: StoredTable }
  | { task: "shots"; rows: StoredTable; targets: StoredTable; same: boolean; minHitChance: number };

/** A call that has been read. It no longer depends on anything of the caller's but `out`. */
export interface Call<Result> {
  readonly batch: Batch;
  /** Room for the results, in the batch's rows. */
  readonly results: Result;
  write(out: object | undefined): Result;
}

type Kernels = Workspace<ArenaKernels>;

function doubles<Name extends string>(shelf: Shelf, count: number, names: Name[]): Record<Name, Float64Array> {
  const entries = names.map((name) => [name, shelf.array(name, Float64Array, count)]);
  return Object.fromEntries(entries);
}

export function readDodge(
  workspace: Kernels,
  shelf: Shelf,
  agents: unknown,
  threats: unknown,
  options: DodgeOptions | undefined,
): Call<Moves> {
  const rules = readRules(options);
  const crowd = readTable(workspace, "agents", AGENT, agents);
  const fire = readTable(workspace, "threats", THREAT, threats);
  const extent = shelf.extent("agents", crowd);
  const rows = shelf.table("agents", AGENT, crowd);
  const results = doubles(shelf, rows.count, ["vx", "vy", "duration", "survival"]);
  return {
    batch: { task: "dodge", rows, threats: shelf.table("threats", THREAT, fire), rules },
    results,
    write: (out) => writeMoves(results, extent, out),
  };
}

/** The first ray that has no direction, or -1. */
function findAimless({ dx, dy, count }: StoredTable): number {
  for (let row = 0; row < count; row++) {
    if ((typeof dx === "number" ? dx : dx[row]) === 0 && (typeof dy === "number" ? dy : dy[row]) === 0) return row;
  }
  return -1;
}

export function readRays(workspace: Kernels, shelf: Shelf, rays: unknown): Call<RayHits> {
  const input = readTable(workspace, "rays", RAY, rays);
  const extent = shelf.extent("rays", input);
  const rows = shelf.table("rays", RAY, input);
  const aimless = findAimless(rows);
  if (aimless >= 0) throw noDirection(`rays[${input.rows?.[aimless] ?? aimless}]`);
  const results = { ...doubles(shelf, rows.count, ["distance"]), wall: shelf.array("wall", Int32Array, rows.count) };
  return { batch: { task: "rays", rows }, results, write: (out) => writeHits(results, extent, out) };
}

export function readShots(
  workspace: Kernels,
  shelf: Shelf,
  shooters: unknown,
  targets: unknown,
  options: ShotOptions | undefined,
): Call<Shots> {
  const armies = readArmies(workspace, shooters, targets, options);
  const { same, minHitChance } = armies;
  const extents = {
    shooters: shelf.extent("shooters", armies.shooters),
    targets: shelf.extent("targets", armies.targets),
  };
  const rows = shelf.table("shooters", SHOOTER, armies.shooters);
  const results = {
    target: shelf.array("target", Int32Array, rows.count),
    ...doubles(shelf, rows.count, ["vx", "vy", "x", "y", "time", "hitChance"]),
  };
  return {
    batch: { task: "shots", rows, targets: shelf.table("targets", TARGET, armies.targets), same, minHitChance },
    results,
    write: (out) => writeShots(results, extents, out),
  };
}

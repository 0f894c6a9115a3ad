// The three calls, each in three steps: read on the calling thread, run a share on any thread, write.
import { AGENT_X, AGENT_Y } from "../../assembly/fields.ts";
import { RAY_DX, RAY_DY } from "../../assembly/walls/rays.ts";
import type { ArenaKernels, ArenaState } from "../arena/state.ts";
import type { KernelArray, Workspace } from "../backend/workspace.ts";
import { type DodgeRules, readRules, runDodge, writeMoves } from "../dodge/dodge.ts";
import type { DodgeOptions, Moves } from "../dodge/types.ts";
import { AGENT, THREAT } from "../input/schema.ts";
import { readTable } from "../input/table.ts";
import { writeColumns } from "../output.ts";
import { type Armies, readArmies, runShots, SHOOTER, TARGET, writeShots } from "../shots/choose-shots.ts";
import type { ShotOptions, Shots } from "../shots/types.ts";
import { bindWalls } from "../walls/bind.ts";
import { noDirection, RAY } from "../walls/rays.ts";
import type { RayHits } from "../walls/types.ts";
import type { Shelf, StoredTable } from "./shelf.ts";
import { strip } from "./strips.ts";

/** A call's input, as any thread can read it. `rows` is the table that is shared out. */
export type Batch =
  | { task: "dodge"; rows: StoredTable; threats: StoredTable; rules: DodgeRules }
  | { task: "rays"; rows: StoredTable }
  | { task: "shots"; rows: StoredTable; targets: StoredTable; same: boolean; minHitChance: number };

/** A call that has been read. It no longer depends on anything of the caller's but `out`. */
export interface Call<Result> {
  readonly batch: Batch;
  write(result: Result, out: object | undefined): Result;
}

export type ResultColumns = Record<string, KernelArray>;

/** The results of a share, packed: for the `rows` listed, or for a run of rows from this one. */
export interface Part {
  readonly rows: Int32Array | number;
  readonly columns: ResultColumns;
}

type Kernels = Workspace<ArenaKernels>;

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
  return {
    batch: { task: "dodge", rows, threats: shelf.table("threats", THREAT, fire), rules },
    write: (moves, out) => writeMoves(moves, extent, out),
  };
}

export function readRays(workspace: Kernels, shelf: Shelf, rays: unknown): Call<RayHits> {
  const input = readTable(workspace, "rays", RAY, rays);
  const { table } = input;
  for (let row = 0; row < table.count; row++) {
    if (table.at(RAY_DX, row) === 0 && table.at(RAY_DY, row) === 0) {
      throw noDirection(`rays[${input.rows?.[row] ?? row}]`);
    }
  }
  const extent = shelf.extent("rays", input);
  return {
    batch: { task: "rays", rows: shelf.table("rays", RAY, input) },
    write({ distance, wall }, out) {
      const columns = [
        { name: "distance", values: distance, blank: Infinity },
        { name: "wall", values: wall, blank: -1 },
      ];
      return writeColumns<RayHits>(out, columns, extent);
    },
  };
}

export function readShots(
  workspace: Kernels,
  shelf: Shelf,
  shooters: unknown,
  targets: unknown,
  options: ShotOptions | undefined,
): Call<Shots> {
  const armies = readArmies(workspace, shooters, targets, options);
  const extents = {
    shooters: shelf.extent("shooters", armies.shooters),
    targets: shelf.extent("targets", armies.targets),
  };
  return {
    batch: {
      ...armies,
      shooters: undefined,
      task: "shots",
      rows: shelf.table("shooters", SHOOTER, armies.shooters),
      targets: shelf.table("targets", TARGET, armies.targets),
    } as Batch,
    write: (shots, out) => writeShots(shots, extents as Armies, out),
  };
}

/** Constant columns stay as they are. */
function mapColumns(columns: object, change: (column: KernelArray, name: string) => KernelArray): ResultColumns {
  const entries = Object.entries(columns);
  return Object.fromEntries(
    entries.map(([name, v]) => [name, ArrayBuffer.isView(v) ? change(v as KernelArray, name) : v]),
  );
}

function pick(column: KernelArray, rows: Int32Array, packed: KernelArray): KernelArray {
  for (let k = 0; k < rows.length; k++) packed[k] = column[rows[k]];
  return packed;
}

/** Works out the share of a batch between the fractions `from` and `to`, and leaves the results on `shelf`. */
export function runShare(
  workspace: Kernels,
  shelf: Shelf,
  scene: Pick<ArenaState, "walls" | "bounds">,
  batch: Batch,
  from: number,
  to: number,
): Part {
  const { task } = batch;
  const { count } = batch.rows;
  const first = Math.floor(from * count);
  const last = Math.floor(to * count);
  const keep = (columns: object): ResultColumns => mapColumns(columns, (v, name) => shelf.copy(task + name, v));
  const cut = (columns: object): object => mapColumns(columns, (column) => column.subarray(first, last));
  if (task === "rays") {
    const { table } = readTable(workspace, "rays", RAY, { ...cut(batch.rows), count: last - first });
    const distance = workspace.f64(table.count);
    const wall = workspace.i32(table.count);
    bindWalls(workspace, scene.walls);
    workspace.kernels.castRays(table, distance, wall);
    return { rows: first, columns: keep({ distance, wall }) };
  }
  if (task === "shots") {
    const shooters = readTable(workspace, "shooters", SHOOTER, batch.rows);
    const targets = readTable(workspace, "targets", TARGET, batch.targets);
    return {
      rows: first,
      columns: keep(cut(runShots(workspace, scene.walls, { ...batch, shooters, targets }, first, last))),
    };
  }
  const crowd = readTable(workspace, "agents", AGENT, batch.rows);
  const fire = readTable(workspace, "threats", THREAT, batch.threats);
  if (to - from === 1) return { rows: 0, columns: keep(runDodge(workspace, scene, crowd, fire, batch.rules)) };
  const chosen = strip(crowd.table, AGENT_X, AGENT_Y, from, to, workspace.i32(count));
  const rows = shelf.copy(task, chosen);
  const moves = runDodge(workspace, scene, crowd, fire, batch.rules, chosen);
  return { rows, columns: mapColumns(moves, (v, name) => pick(v, rows, shelf.array(task + name, v, rows.length))) };
}

function place(packed: KernelArray, rows: Int32Array, column: KernelArray): void {
  for (let k = 0; k < rows.length; k++) column[rows[k]] = packed[k];
}

/** Puts the parts of a batch's results together. */
export function join(shelf: Shelf, { task, rows: { count } }: Batch, parts: readonly Part[]): ResultColumns {
  if (parts.length === 1) return parts[0].columns;
  return mapColumns(parts[0].columns, (like, name) => {
    const column = shelf.array(task + name, like, count);
    for (const { rows, columns } of parts) {
      if (typeof rows === "number") column.set(columns[name], rows);
      else place(columns[name], rows, column);
    }
    return column;
  });
}

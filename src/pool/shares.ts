// One thread's share of a batch, and how shares are put together again.

import { runDodge } from "../dodge/dodge.ts";
import { RAY, runRays } from "../rays/rays.ts";
import type { KernelArray, Workspace } from "../runtime/backend/workspace.ts";
import { AGENT, THREAT } from "../runtime/input/schema.ts";
import { readTable } from "../runtime/input/table.ts";
import { runShots, SHOOTER, TARGET } from "../shots/choose-shots.ts";
import type { ArenaKernels, ArenaState } from "../world/world.ts";
import type { Batch } from "./calls.ts";
import type { Shelf, StoredTable } from "./shelf.ts";
import { strip } from "./strips.ts";

type Columns = Record<string, KernelArray>;

/** The results of a share, packed: for the `rows` listed, or for a run of rows from this one. */
export interface Part {
  readonly rows: Int32Array | number;
  readonly columns: object;
}

/** The part of a batch between the fractions `from` and `to`, and where it is worked out. */
export interface Share extends Pick<ArenaState, "walls" | "bounds"> {
  readonly workspace: Workspace<ArenaKernels>;
  readonly from: number;
  readonly to: number;
}

/** Constant columns stay as they are. */
function mapColumns(columns: object, change: (column: KernelArray, name: string) => KernelArray): Columns {
  const entries = Object.entries(columns);
  return Object.fromEntries(entries.map(([name, v]) => [name, typeof v === "number" ? v : change(v, name)])) as Columns;
}

function runOf({ from, to }: Share, { count }: StoredTable): [first: number, last: number] {
  return [Math.floor(from * count), Math.floor(to * count)];
}

/** Undefined where the share is the whole. */
function stripOf({ workspace, from, to }: Share, table: StoredTable): Int32Array | undefined {
  return from === 0 && to === 1 ? undefined : strip(table, from, to, workspace.i32(table.count));
}

function pick(column: KernelArray, rows: Int32Array, packed: KernelArray): KernelArray {
  for (let k = 0; k < rows.length; k++) packed[k] = column[rows[k]];
  return packed;
}

function dodgeShare(share: Share, batch: Batch & { task: "dodge" }): Part {
  const { workspace } = share;
  const rows = stripOf(share, batch.rows);
  const fire = readTable(workspace, "threats", THREAT, batch.threats);
  if (rows === undefined || !batch.rules.separate) {
    const crowd = readTable(workspace, "agents", AGENT, { ...batch.rows, rows });
    return { rows: rows ?? 0, columns: runDodge(workspace, share, crowd, fire, batch.rules) };
  }
  // Agents give way to those of other strips too, so the kernel needs them all.
  const crowd = readTable(workspace, "agents", AGENT, batch.rows);
  const chosen = workspace.i32(rows.length);
  chosen.set(rows);
  const moves = runDodge(workspace, share, crowd, fire, batch.rules, chosen);
  return { rows, columns: mapColumns(moves, (column) => pick(column, rows, column).subarray(0, rows.length)) };
}

function raysShare(share: Share, batch: Batch): Part {
  const { workspace } = share;
  const [first, last] = runOf(share, batch.rows);
  const rays = { ...mapColumns(batch.rows, (column) => column.subarray(first, last)), count: last - first };
  return { rows: first, columns: runRays(workspace, share.walls, readTable(workspace, "rays", RAY, rays)) };
}

function allHaveTeams({ team }: StoredTable): boolean {
  if (typeof team === "number") return team >= 0;
  for (let row = 0; row < team.length; row++) if (team[row] < 0) return false;
  return true;
}

function shotsShare(share: Share, batch: Batch & { task: "shots" }): Part {
  const { workspace, walls } = share;
  const { same, minHitChance } = batch;
  // A strip renumbers its shooters. One with no team needs its number, which alone keeps it from aiming at itself.
  const rows = !same || allHaveTeams(batch.rows) ? stripOf(share, batch.rows) : undefined;
  const shooters = readTable(workspace, "shooters", SHOOTER, { ...batch.rows, rows });
  const targets = readTable(workspace, "targets", TARGET, batch.targets);
  const [first, last] = rows ? [0, rows.length] : runOf(share, batch.rows);
  const shots = runShots(workspace, walls, { shooters, targets, same: same && !rows, minHitChance }, first, last);
  return { rows: rows ?? first, columns: mapColumns(shots, (column) => column.subarray(first, last)) };
}

/** Works out a share. Its arrays are the workspace's. */
export function runShare(share: Share, batch: Batch): Part {
  if (batch.task === "dodge") return dodgeShare(share, batch);
  return batch.task === "shots" ? shotsShare(share, batch) : raysShare(share, batch);
}

/** A copy of a part that outlasts its workspace. */
export function keepPart({ rows, columns }: Part, { task }: Batch, shelf: Shelf): Part {
  return {
    rows: typeof rows === "number" ? rows : shelf.copy(task, rows),
    columns: mapColumns(columns, (column, name) => shelf.copy(task + name, column)),
  };
}

function scatter(packed: KernelArray, rows: Int32Array, column: KernelArray): void {
  for (let k = 0; k < rows.length; k++) column[rows[k]] = packed[k];
}

/** Writes a part at its rows of the whole batch's results. */
export function placePart({ rows, columns }: Part, results: object): void {
  for (const [name, column] of Object.entries<KernelArray>(results as Columns)) {
    const packed = (columns as Columns)[name];
    if (typeof rows === "number") column.set(packed, rows);
    else scatter(packed, rows, column);
  }
}

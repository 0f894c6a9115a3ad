import * as slot from "../../assembly/rays/rays.ts";
import { castDisc, inSight } from "../../assembly/world/walls/query.ts";
import { Hit, useWalls } from "../../assembly/world/walls/state.ts";
import type { Workspace } from "../runtime/backend/workspace.ts";
import type { Extent } from "../runtime/input/extent.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { type Input, readTable } from "../runtime/input/table.ts";
import {
  checkNumber,
  checkObject,
  describe,
  FINITE,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
} from "../runtime/input/values.ts";
import { writeColumn, writeColumns } from "../runtime/output.ts";
import type { Point } from "../runtime/types.ts";
import { bindWalls, inPlace, type WallHost } from "../world/walls/bind.ts";
import type { WallSet } from "../world/walls/wall-set.ts";
import type { ArenaKernels, ArenaState } from "../world/world.ts";
import type { Ray, RayHit, RayHits } from "./types.ts";

export const RAY: Schema = [
  { name: "x", slot: slot.RAY_X, range: FINITE },
  { name: "y", slot: slot.RAY_Y, range: FINITE },
  { name: "dx", slot: slot.RAY_DX, range: FINITE },
  { name: "dy", slot: slot.RAY_DY, range: FINITE },
  { name: "range", slot: slot.RAY_RANGE, range: NOT_NEGATIVE_OR_INFINITE, fallback: Infinity },
  { name: "radius", slot: slot.RAY_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
];

const SIGHT_LINE: Schema = [
  { name: "x", slot: slot.SIGHT_X, range: FINITE },
  { name: "y", slot: slot.SIGHT_Y, range: FINITE },
  { name: "toX", slot: slot.SIGHT_TO_X, range: FINITE },
  { name: "toY", slot: slot.SIGHT_TO_Y, range: FINITE },
  { name: "toRadius", slot: slot.SIGHT_TO_RADIUS, range: NOT_NEGATIVE, fallback: 0 },
];

/** Single queries run the JS build of the kernels on the arena's own arrays: the same bits, and no copying. */
export const DIRECT: WallHost = { kernels: { useWalls }, resident: inPlace };

export function noDirection(path: string): RangeError {
  return new RangeError(`${path} has no direction: dx and dy are both 0`);
}

function unit(x: number, y: number): [x: number, y: number] {
  const size = Math.max(Math.abs(x), Math.abs(y));
  const length = Math.sqrt((x / size) * (x / size) + (y / size) * (y / size));
  return [x / size / length, y / size / length];
}

/** Away from a wall, for a disc that touches it at (x, y) on heading (dx, dy). It need not be of unit length. */
function awayFrom(walls: WallSet, wall: number, x: number, y: number, dx: number, dy: number, radius: number): Point {
  const { segments } = walls;
  const ex = segments[4 * wall + 2] - segments[4 * wall];
  const ey = segments[4 * wall + 3] - segments[4 * wall + 1];
  let side = 0;
  if (radius > 0) {
    const fromA = { x: x - segments[4 * wall], y: y - segments[4 * wall + 1] };
    const fromB = { x: x - segments[4 * wall + 2], y: y - segments[4 * wall + 3] };
    const end = fromA.x * ex + fromA.y * ey <= 0 ? fromA : fromB.x * ex + fromB.y * ey >= 0 ? fromB : undefined;
    if (end && (end.x !== 0 || end.y !== 0)) return end;
    side = fromA.x * ey - fromA.y * ex;
    // Rounding decides the side of a disc that is far smaller than its coordinates.
    if (Math.abs(side) < 1e-14 * (Math.abs(x * ey) + Math.abs(y * ex))) side = 0;
  }
  side ||= dy * ex - dx * ey;
  return side === 0 ? { x: -dx, y: -dy } : { x: Math.sign(side) * ey, y: -Math.sign(side) * ex };
}

export function raycast(walls: WallSet, ray: Ray): RayHit | null {
  checkObject("ray", ray);
  const fromX = checkNumber("ray.x", ray.x, FINITE);
  const fromY = checkNumber("ray.y", ray.y, FINITE);
  const dx = checkNumber("ray.dx", ray.dx, FINITE);
  const dy = checkNumber("ray.dy", ray.dy, FINITE);
  const range = checkNumber("ray.range", ray.range, NOT_NEGATIVE_OR_INFINITE, Infinity);
  const radius = checkNumber("ray.radius", ray.radius, NOT_NEGATIVE, 0);
  if (dx === 0 && dy === 0) throw noDirection("ray");
  bindWalls(DIRECT, walls);
  const distance = castDisc(fromX, fromY, dx, dy, range, radius);
  const wall = Hit.wall;
  if (wall < 0) return null;
  const heading = unit(dx, dy);
  const x = fromX + heading[0] * distance;
  const y = fromY + heading[1] * distance;
  const away = awayFrom(walls, wall, x, y, heading[0], heading[1], radius);
  const normal = unit(away.x, away.y);
  // Adding 0 turns -0 into 0.
  return { distance, wall, x, y, normalX: normal[0] + 0, normalY: normal[1] + 0 };
}

/** The hits of all the rays, in the kernel's rows. */
export function runRays(workspace: Workspace<ArenaKernels>, walls: WallSet, { table, rows }: Input): RayHits {
  const distance = workspace.f64(table.count);
  const wall = workspace.i32(table.count);
  bindWalls(workspace, walls);
  const aimless = workspace.kernels.castRays(table, distance, wall);
  if (aimless >= 0) throw noDirection(`rays[${rows?.[aimless] ?? aimless}]`);
  return { distance, wall };
}

export function writeHits({ distance, wall }: RayHits, rays: Extent, out: object | undefined): RayHits {
  const columns = [
    { name: "distance", values: distance, blank: Infinity },
    { name: "wall", values: wall, blank: -1 },
  ];
  return writeColumns<RayHits>(out, columns, rays);
}

export function raycastAll(state: ArenaState, rays: unknown, out: object | undefined): RayHits {
  return state.engine.run((workspace) => {
    const input = readTable(workspace, "rays", RAY, rays);
    return writeHits(runRays(workspace, state.walls, input), input, out);
  });
}

export function visible(walls: WallSet, from: Point, to: Point & { radius?: number | undefined }): boolean {
  checkObject("from", from);
  checkObject("to", to);
  const x = checkNumber("from.x", from.x, FINITE);
  const y = checkNumber("from.y", from.y, FINITE);
  const toX = checkNumber("to.x", to.x, FINITE);
  const toY = checkNumber("to.y", to.y, FINITE);
  const toRadius = checkNumber("to.radius", to.radius, NOT_NEGATIVE, 0);
  bindWalls(DIRECT, walls);
  return inSight(x, y, toX, toY, toRadius);
}

export function visibleAll(state: ArenaState, pairs: unknown, out: Uint8Array | undefined): Uint8Array {
  if (out !== undefined && !(out instanceof Uint8Array)) {
    throw new TypeError(`out must be a Uint8Array, not ${describe(out)}`);
  }
  return state.engine.run((workspace) => {
    const input = readTable(workspace, "pairs", SIGHT_LINE, pairs);
    const seen = workspace.u8(input.table.count);
    bindWalls(workspace, state.walls);
    workspace.kernels.checkSights(input.table, seen);
    return writeColumn(out, seen, 0, input);
  });
}

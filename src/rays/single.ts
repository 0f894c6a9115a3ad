import { Away } from "../../assembly/geometry/segment.ts";
import { STOPS_ALL, STOPS_SHOTS } from "../../assembly/world/walls/kinds.ts";
import { castDisc, inSight, wallX1, wallX2, wallY1, wallY2 } from "../../assembly/world/walls/query.ts";
import { Hit } from "../../assembly/world/walls/state.ts";
import { blurOfWall, distanceFromWall } from "../../assembly/world/walls/touch.ts";
import {
  checkNumber,
  checkObject,
  checkOptions,
  FINITE,
  NOT_NEGATIVE,
  NOT_NEGATIVE_OR_INFINITE,
} from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { checkBlocks } from "../world/input.ts";
import { bindWorld, DIRECT } from "../world/walls/bind.ts";
import type { WallStore } from "../world/walls/store.ts";
import type { Ray, RayHit, RayOptions } from "./types.ts";

export function noDirection(path: string): RangeError {
  return new RangeError(`${path} has no direction: dx and dy are both 0`);
}

function unit(x: number, y: number): [x: number, y: number] {
  const size = Math.max(Math.abs(x), Math.abs(y));
  const length = Math.sqrt((x / size) * (x / size) + (y / size) * (y / size));
  return [x / size / length, y / size / length];
}

/** The unit vector away from a wall, for a ray or disc that touches it at (x, y) on heading (dx, dy). */
function awayFrom(wall: number, x: number, y: number, dx: number, dy: number, radius: number): [x: number, y: number] {
  // Rounding decides the side of a disc that is far smaller than its coordinates, so that goes by its heading too.
  if (radius > 0 && distanceFromWall(wall, x, y) > blurOfWall(wall, x, y)) return [Away.x, Away.y];
  const edgeX = wallX2(wall) - wallX1(wall);
  const edgeY = wallY2(wall) - wallY1(wall);
  const side = Math.sign(dy * edgeX - dx * edgeY);
  return side === 0 ? [-dx, -dy] : unit(side * edgeY, -side * edgeX);
}

/** The kinds of wall that a call's rays meet. */
export function readRayBlocks(options: RayOptions | undefined): number {
  if (options === undefined) return STOPS_SHOTS;
  const { blocks = STOPS_SHOTS } = checkOptions("options", options, ["blocks"]);
  return checkBlocks("options.blocks", blocks) & STOPS_ALL;
}

export function raycast(walls: WallStore, ray: Ray, options: RayOptions | undefined): RayHit | null {
  checkObject("ray", ray);
  const fromX = checkNumber("ray.x", ray.x, FINITE);
  const fromY = checkNumber("ray.y", ray.y, FINITE);
  const dx = checkNumber("ray.dx", ray.dx, FINITE);
  const dy = checkNumber("ray.dy", ray.dy, FINITE);
  const range = checkNumber("ray.range", ray.range, NOT_NEGATIVE_OR_INFINITE, Infinity);
  const radius = checkNumber("ray.radius", ray.radius, NOT_NEGATIVE, 0);
  if (dx === 0 && dy === 0) throw noDirection("ray");
  const kinds = readRayBlocks(options);
  bindWorld(DIRECT, walls.arrays);
  const distance = castDisc(fromX, fromY, dx, dy, range, radius, kinds);
  const wall = Hit.wall;
  if (wall < 0) return null;
  const heading = unit(dx, dy);
  const x = fromX + heading[0] * distance;
  const y = fromY + heading[1] * distance;
  const normal = awayFrom(wall, x, y, heading[0], heading[1], radius);
  // Adding 0 turns -0 into 0.
  return { distance, wall, x, y, normalX: normal[0] + 0, normalY: normal[1] + 0 };
}

export function visible(walls: WallStore, from: Point, to: Point & { radius?: number | undefined }): boolean {
  checkObject("from", from);
  checkObject("to", to);
  const x = checkNumber("from.x", from.x, FINITE);
  const y = checkNumber("from.y", from.y, FINITE);
  const toX = checkNumber("to.x", to.x, FINITE);
  const toY = checkNumber("to.y", to.y, FINITE);
  const toRadius = checkNumber("to.radius", to.radius, NOT_NEGATIVE, 0);
  bindWorld(DIRECT, walls.arrays);
  return inSight(x, y, toX, toY, toRadius);
}

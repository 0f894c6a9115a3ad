import { STOPS_SHOTS } from "../../assembly/world/walls/kinds.ts";
import { castDisc, inSight } from "../../assembly/world/walls/query.ts";
import { Hit } from "../../assembly/world/walls/state.ts";
import { checkNumber, checkObject, FINITE, NOT_NEGATIVE, NOT_NEGATIVE_OR_INFINITE } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { bindWorld, DIRECT } from "../world/walls/bind.ts";
import type { WallStore } from "../world/walls/store.ts";
import type { Ray, RayHit } from "./types.ts";

export function noDirection(path: string): RangeError {
  return new RangeError(`${path} has no direction: dx and dy are both 0`);
}

function unit(x: number, y: number): [x: number, y: number] {
  const size = Math.max(Math.abs(x), Math.abs(y));
  const length = Math.sqrt((x / size) * (x / size) + (y / size) * (y / size));
  return [x / size / length, y / size / length];
}

/** Away from a wall, for a disc that touches it at (x, y) on heading (dx, dy). It need not be of unit length. */
function awayFrom(walls: WallStore, wall: number, x: number, y: number, dx: number, dy: number, radius: number): Point {
  const segments = walls.arrays.segments.array;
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

export function raycast(walls: WallStore, ray: Ray): RayHit | null {
  checkObject("ray", ray);
  const fromX = checkNumber("ray.x", ray.x, FINITE);
  const fromY = checkNumber("ray.y", ray.y, FINITE);
  const dx = checkNumber("ray.dx", ray.dx, FINITE);
  const dy = checkNumber("ray.dy", ray.dy, FINITE);
  const range = checkNumber("ray.range", ray.range, NOT_NEGATIVE_OR_INFINITE, Infinity);
  const radius = checkNumber("ray.radius", ray.radius, NOT_NEGATIVE, 0);
  if (dx === 0 && dy === 0) throw noDirection("ray");
  bindWorld(DIRECT, walls.arrays);
  const distance = castDisc(fromX, fromY, dx, dy, range, radius, STOPS_SHOTS);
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

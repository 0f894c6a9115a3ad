import { gapToWall } from "./walls.ts";

const [SHOTS, SIGHT] = [2, 4];

/** The first time from 0 at which (x, y) + (vx, vy) t is within `reach` of the origin. */
export function touchTime(x, y, vx, vy, reach) {
  const [a, b, c] = [vx * vx + vy * vy, x * vx + y * vy, x * x + y * y - reach * reach];
  if (c <= 0) return 0;
  return b < 0 && b * b >= a * c ? (-b - Math.sqrt(b * b - a * c)) / a : Infinity;
}

/** The earliest shot that meets a target's centre, from the quadratic, or null. */
function ledShot(shooter, { x, y, vx = 0, vy = 0 }) {
  const [dx, dy] = [x - shooter.x, y - shooter.y];
  const [a, b, c] = [vx * vx + vy * vy - shooter.shotSpeed ** 2, dx * vx + dy * vy, dx * dx + dy * dy];
  const time = c / (Math.sqrt(b * b - a * c) - b);
  return time > 0 && time < Infinity ? { time, vx: dx / time + vx, vy: dy / time + vy } : null;
}

/** The led shot at an enemy that is in range and in sight, if it flies there untouched; else null. Walls have `blocks`. */
export function clearShot(walls, shooter, targets, target) {
  const { x, y, shotRadius = 0, range = Infinity, team = -1 } = shooter;
  const isAlly = (other) => team >= 0 && other.team === team;
  const shot = target === shooter || isAlly(target) ? null : ledShot(shooter, target);
  if (!shot) return null;
  const touch = ({ vx = 0, vy = 0, ...other }) =>
    touchTime(other.x - x, other.y - y, vx - shot.vx, vy - shot.vy, other.radius + shotRadius);
  const gap = (wall, dx, dy) => gapToWall(wall, x, y, x + dx, y + dy);
  const hides = (wall) => wall.blocks & SIGHT && gap(wall, (target.x - x) * toRim, (target.y - y) * toRim) === 0;
  const toRim = 1 - target.radius / Math.hypot(target.x - x, target.y - y);
  if (toRim > 0 && walls.some(hides)) return null;
  const arrival = touch(target);
  if (arrival * shooter.shotSpeed > range) return null;
  const leaves = (wall) => gap(wall, shot.vx * 1e-4, shot.vy * 1e-4) >= gap(wall, 0, 0) - 1e-13;
  const stops = (wall) =>
    wall.blocks & SHOTS && gap(wall, shot.vx * arrival, shot.vy * arrival) <= shotRadius && !leaves(wall);
  if (walls.some(stops)) return null;
  return targets.some((other) => isAlly(other) && touch(other) > 0 && touch(other) <= arrival) ? null : shot;
}

import { gapToWall } from "./walls.ts";

const [SHOTS, SIGHT] = [2, 4];

/** The first time from 0 at which (x, y) + (vx, vy) t is within `reach` of the origin. */
export function touchTime(x, y, vx, vy, reach) {
  const [a, b, c] = [vx * vx + vy * vy, x * vx + y * vy, x * x + y * y - reach * reach];
  if (c <= 0) return 0;
  return b < 0 && b * b >= a * c ? (-b - Math.sqrt(b * b - a * c)) / a : Infinity;
}

/** The earliest shot that meets a target's centre, from the quadratic, or null. */
export function ledShot(shooter, { x, y, vx = 0, vy = 0 }) {
  const [dx, dy] = [x - shooter.x, y - shooter.y];
  const [a, b, c] = [vx * vx + vy * vy - shooter.shotSpeed ** 2, dx * vx + dy * vy, dx * dx + dy * dy];
  const time = c / (Math.sqrt(b * b - a * c) - b);
  return time > 0 && time < Infinity ? { time, vx: dx / time + vx, vy: dy / time + vy } : null;
}

const angleBetween = (ax, ay, bx, by) => Math.abs(Math.atan2(ax * by - ay * bx, ax * bx + ay * by));

export function movedOn(body, time) {
  return { ...body, x: body.x + (body.vx ?? 0) * time, y: body.y + (body.vy ?? 0) * time };
}

/** The first moment at which the barrel can point along the led shot, or Infinity: by a fine scan, then by halving. */
export function turningTime(shooter, target) {
  const { facingX, facingY, turretRate = Infinity } = shooter;
  if (turretRate === Infinity) return 0;
  const leadAt = (delay) => ledShot(shooter, movedOn(target, delay));
  const isOver = (delay, shot = leadAt(delay)) =>
    !shot || angleBetween(facingX, facingY, shot.vx, shot.vy) <= turretRate * delay;
  let [early, late] = [0, 0];
  for (let step = 0.01; !isOver(late); ) {
    // Steps shrink as the lead swings faster, and as the barrel nears it.
    const [now, next] = [leadAt(late), leadAt(late + step)];
    const left = angleBetween(facingX, facingY, now.vx, now.vy) - turretRate * late;
    const swing = next ? angleBetween(now.vx, now.vy, next.vx, next.vy) : Infinity;
    if (swing > Math.max(left, 1e-3) && step > 1e-12) step /= 2;
    else [early, late, step] = [late, late + step, Math.min(2 * step, 0.05)];
  }
  for (let round = 0; round < 45; round++) {
    if (isOver((early + late) / 2)) late = (early + late) / 2;
    else early = (early + late) / 2;
  }
  return leadAt(late) ? late : Infinity;
}

/**
 * The led shot, launched after `delay`, at an enemy that is in range and in sight, if it flies there untouched; else
 * null. Walls have `blocks`.
 */
export function clearShot(walls, shooter, targets, target, delay = 0) {
  const { x, y, shotRadius = 0, range = Infinity, team = -1, facingX = 1, facingY = 0, fov = Infinity } = shooter;
  const isAlly = (other) => team >= 0 && other.team === team && other !== shooter;
  const shot = target === shooter || isAlly(target) ? null : ledShot(shooter, movedOn(target, delay));
  if (!shot || angleBetween(facingX, facingY, target.x - x, target.y - y) > fov / 2) return null;
  const touch = ({ x: fromX, y: fromY, vx = 0, vy = 0, radius }) =>
    touchTime(fromX + vx * delay - x, fromY + vy * delay - y, vx - shot.vx, vy - shot.vy, radius + shotRadius);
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

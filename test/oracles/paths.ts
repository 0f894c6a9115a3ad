// Paths and cover by brute force: a full visibility graph, and sight lines by the hundred.
import { distanceToWall, eachWall, gapToWall, rayTime } from "./walls.ts";

const OPEN = [-Infinity, -Infinity, Infinity, Infinity];

export const cornersOf = ({ points }) =>
  Array.from({ length: points.length / 2 }, (_, k) => ({ x: points[2 * k], y: points[2 * k + 1] }));
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The least distance from a move to any wall or bound of the scene. */
export function roomAlong({ walls, bounds = OPEN }, from, to = from) {
  const depth = ({ x, y }) => Math.min(x - bounds[0], y - bounds[1], bounds[2] - x, bounds[3] - y);
  const gap = (wall) => (from === to ? distanceToWall(wall, to.x, to.y) : gapToWall(wall, from.x, from.y, to.x, to.y));
  return Math.min(depth(from), depth(to), ...eachWall(walls).map(gap));
}

export function roomOfPath(scene, path) {
  const corners = cornersOf(path);
  return Math.min(
    ...corners.slice(1).map((to, k) => roomAlong(scene, corners[k], distance(corners[k], to) ? to : corners[k])),
  );
}

/**
 * Gives the length of a real path from `from` to any point, by Dijkstra's method over polygons drawn round all wall
 * ends. So it is never below the shortest, and comes within a fraction of a percent of it.
 */
export function walksFrom(scene, from, radius, sides = 16) {
  const walls = eachWall(scene.walls);
  const isClear = (a, b) => walls.every((wall) => gapToWall(wall, a.x, a.y, b.x, b.y) >= radius);
  const out = (1.0001 * radius) / Math.cos(Math.PI / sides);
  const ends = new Map(cornersOf({ points: scene.walls }).map((end) => [`${end.x} ${end.y}`, end]));
  const ring = ({ x, y }) =>
    Array.from({ length: sides }, (_, k) => {
      const angle = (Math.PI * (2 * k + 1)) / sides;
      return { x: x + out * Math.cos(angle), y: y + out * Math.sin(angle), walk: Infinity };
    });
  const waiting = [
    { ...from, walk: 0 },
    ...[...ends.values()].flatMap(ring).filter((node) => roomAlong(scene, node) >= radius),
  ];
  const reached = [];
  while (waiting.length > 0) {
    const node = waiting.sort((a, b) => b.walk - a.walk || 0).pop();
    if (node.walk === Infinity) break;
    reached.push(node);
    for (const next of waiting) {
      const walk = node.walk + distance(node, next);
      if (walk < next.walk && isClear(node, next)) next.walk = walk;
    }
  }
  return (to) => {
    let least = Infinity;
    for (const node of reached) {
      const walk = node.walk + distance(node, to);
      if (walk < least && isClear(node, to)) least = walk;
    }
    return least;
  };
}

export function sees(walls, enemy, { x, y }) {
  if (distance(enemy, { x, y }) > (enemy.range ?? Infinity)) return false;
  return eachWall(walls).every((wall) => !(rayTime(wall, enemy.x, enemy.y, x - enemy.x, y - enemy.y) <= 1));
}

/** No enemy sees the centre, or any of `samples` points on the rim. */
export function isHidden(walls, enemies, centre, radius, samples = 200) {
  const rim = Array.from({ length: samples }, (_, k) => {
    const angle = (2 * Math.PI * k) / samples;
    return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
  });
  return [centre, ...rim].every((point) => enemies.every((enemy) => !sees(walls, enemy, point)));
}

/** The length of path in sight, to within a few parts in `samples` of each leg. */
export function exposureOf(walls, enemies, path, samples = 200) {
  const corners = cornersOf(path);
  let exposure = 0;
  for (const [k, to] of corners.slice(1).entries()) {
    const from = corners[k];
    for (let share = 0.5 / samples; share < 1; share += 1 / samples) {
      const point = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
      if (enemies.some((enemy) => sees(walls, enemy, point))) exposure += distance(from, to) / samples;
    }
  }
  return exposure;
}

// Brute force over every wall. Exact on small whole numbers, and otherwise right in general position.

export const eachWall = (walls) => Array.from({ length: walls.length / 4 }, (_, k) => walls.slice(4 * k, 4 * k + 4));

export function distanceToWall([ax, ay, bx, by], x, y) {
  const [ex, ey] = [bx - ax, by - ay];
  const share = ex || ey ? Math.min(Math.max(((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey), 0), 1) : 0;
  return Math.hypot(ax + share * ex - x, ay + share * ey - y);
}

/** When (x, y) + (dx, dy) t first lies on a wall, by Cramer's rule. */
export function rayTime([ax, ay, bx, by], x, y, dx, dy) {
  const determinant = dx * (by - ay) - dy * (bx - ax);
  const off = (ax - x) * dy - (ay - y) * dx;
  if (determinant === 0) {
    const times = [(ax - x) * dx + (ay - y) * dy, (bx - x) * dx + (by - y) * dy].map((t) => t / (dx * dx + dy * dy));
    return off === 0 && Math.max(...times) >= 0 ? Math.max(Math.min(...times), 0) : Infinity;
  }
  const time = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / determinant;
  return time >= 0 && off / determinant >= 0 && off / determinant <= 1 ? time + 0 : Infinity;
}

/** The least distance between a wall and the line from (x, y) to (toX, toY). */
export function gapToWall(wall, x, y, toX, toY) {
  if ((x !== toX || y !== toY) && rayTime(wall, x, y, toX - x, toY - y) <= 1) return 0;
  const line = [x, y, toX, toY];
  const ends = [distanceToWall(line, wall[0], wall[1]), distanceToWall(line, wall[2], wall[3])];
  return Math.min(distanceToWall(wall, x, y), distanceToWall(wall, toX, toY), ...ends);
}

/** How far a disc travels to a wall, by bisection on the gap that its path leaves. */
function discDistance(wall, x, y, ux, uy, radius) {
  const touches = (distance) => gapToWall(wall, x, y, x + ux * distance, y + uy * distance) <= radius;
  let [near, far] = [0, Math.hypot(wall[0] - x, wall[1] - y) + Math.hypot(wall[2] - x, wall[3] - y)];
  if (touches(0)) return 0;
  if (!touches(far)) return Infinity;
  for (let round = 0; round < 70; round++) {
    if (touches((near + far) / 2)) far = (near + far) / 2;
    else near = (near + far) / 2;
  }
  return far;
}

/** The first of `walls`, as `eachWall` gives them, that a ray or disc touches. */
export function firstWall(walls, { x, y, dx, dy, range = Infinity, radius = 0 }) {
  const length = Math.sqrt(dx * dx + dy * dy);
  let first = { distance: Infinity, wall: -1 };
  walls.forEach((ends, wall) => {
    const distance =
      radius > 0 ? discDistance(ends, x, y, dx / length, dy / length, radius) : rayTime(ends, x, y, dx, dy) * length;
    if (distance <= range && distance < first.distance) first = { distance, wall };
  });
  return first;
}

/** A solid box's four walls. */
export const boxWalls = (x, y, toX, toY) => [x, y, toX, y, toX, y, toX, toY, toX, toY, x, toY, x, toY, x, y];

/** By the angle that the walls subtend. */
export function windingNumber(walls, x, y) {
  const turn = ([ax, ay, bx, by]) =>
    Math.atan2((ax - x) * (by - y) - (ay - y) * (bx - x), (ax - x) * (bx - x) + (ay - y) * (by - y));
  return Math.round(walls.reduce((sum, wall) => sum + turn(wall), 0) / (2 * Math.PI));
}

/** The least gap between a disc and walls, bounds and other discs; -Infinity inside the `solids`, which are walls too. */
export function roomAt(
  { walls, solids = [], bounds = [-Infinity, -Infinity, Infinity, Infinity], discs = [] },
  x,
  y,
  radius,
) {
  let room = Math.min(x - bounds[0], y - bounds[1], bounds[2] - x, bounds[3] - y);
  for (const wall of walls) room = Math.min(room, distanceToWall(wall, x, y));
  for (const disc of discs) room = Math.min(room, Math.hypot(x - disc[0], y - disc[1]) - disc[2]);
  return room > 1e-9 && room > radius - 1e-6 && windingNumber(solids, x, y) > 0 ? -Infinity : room - radius;
}

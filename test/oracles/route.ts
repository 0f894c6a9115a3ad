// Judges a route leg by leg, against every threat and every wall.
import { survivalOf } from "./contact.ts";

const side = (ax, ay, bx, by, x, y) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));

function distanceToSegment(x, y, ax, ay, bx, by) {
  const foot = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const share = Math.min(1, Math.max(0, foot || 0));
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

/** The distance between two segments, or -1 where they cross. */
function separation([ax, ay, bx, by], [cx, cy, dx, dy]) {
  const straddles = side(ax, ay, bx, by, cx, cy) * side(ax, ay, bx, by, dx, dy) < 0;
  if (straddles && side(cx, cy, dx, dy, ax, ay) * side(cx, cy, dx, dy, bx, by) < 0) return -1;
  return Math.min(
    distanceToSegment(ax, ay, cx, cy, dx, dy),
    distanceToSegment(bx, by, cx, cy, dx, dy),
    distanceToSegment(cx, cy, ax, ay, bx, by),
    distanceToSegment(dx, dy, ax, ay, bx, by),
  );
}

const segmentsOf = (walls) => Array.from({ length: walls.length / 4 }, (_, k) => walls.slice(4 * k, 4 * k + 4));

/** How near a straight move, as x, y, toX, toY, comes to any wall; -1 if it crosses one. */
export const roomAlong = (walls, move) => Math.min(...segmentsOf(walls).map((wall) => separation(move, wall)));

/** The threat, ending where its centre first crosses a wall. */
export function stoppedByWalls(threat, walls) {
  const { x, y, vx = 0, vy = 0, start = 0 } = threat;
  let { end = Infinity } = threat;
  for (const [ax, ay, bx, by] of segmentsOf(walls)) {
    const flight = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (vx * (by - ay) - vy * (bx - ax));
    const between = side(x, y, x + vx, y + vy, ax, ay) !== side(x, y, x + vx, y + vy, bx, by);
    if (flight >= 0 && between) end = Math.min(end, start + flight);
  }
  return { ...threat, end };
}

/** Each leg, and last the rest until the horizon. */
function legsOf({ x, y, time }, horizon) {
  return Array.from(time, (from, k) => {
    const next = Math.min(k + 1, time.length - 1);
    return { x: x[k], y: y[k], toX: x[next], toY: y[next], from, span: (next > k ? time[next] : horizon) - from };
  });
}

export const lengthOf = (route) =>
  legsOf(route, 0).reduce((sum, { x, y, toX, toY }) => sum + Math.hypot(toX - x, toY - y), 0);

/** When an agent that follows the route is first touched. */
export function routeSurvival(route, { agent, threats, horizon, walls = [] }) {
  const stopped = threats.map((threat) => stoppedByWalls(threat, walls));
  for (const { x, y, toX, toY, from, span } of legsOf(route, horizon)) {
    const move = { vx: (toX - x) / span || 0, vy: (toY - y) / span || 0, duration: span };
    const later = stopped.map((threat) => ({ ...threat, start: (threat.start ?? 0) - from, end: threat.end - from }));
    const contact = survivalOf({ ...agent, x, y }, move, later, span);
    if (contact < Infinity) return from + contact;
  }
  return Infinity;
}

/** The rules that a route breaks. Its first `excused` legs may overlap walls and bounds. */
export function breaches(route, { agent, horizon, walls = [], bounds }, excused = 0) {
  const found = [];
  if (route.x[0] !== agent.x || route.y[0] !== agent.y || route.time[0] !== 0) found.push("starts elsewhere");
  const radius = agent.radius * (1 - 1e-9);
  const [minX, minY, maxX, maxY] = bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
  legsOf(route, horizon).forEach(({ x, y, toX, toY, span }, k) => {
    if (!(span > 0 || (span === 0 && k === route.time.length - 1))) found.push(`leg ${k} takes ${span}`);
    if (!(Math.hypot(toX - x, toY - y) <= agent.maxSpeed * span)) found.push(`leg ${k} is too fast`);
    if (k < excused) return;
    if (!(Math.min(x - minX, y - minY, maxX - x, maxY - y) >= radius)) found.push(`leg ${k} is out of bounds`);
    if (!(roomAlong(walls, [x, y, toX, toY]) >= radius)) found.push(`leg ${k} meets a wall`);
  });
  return found;
}

// Contact by searching along the distance itself, so that it shares no algebra with the kernels.

/** The first time in [from, to] at which (x, y) + (vx, vy) t is within `reach` of the origin, else Infinity. */
function firstTouch(x, y, vx, vy, reach, from, to) {
  if (from > to) return Infinity;
  const touches = (time) => Math.hypot(x + vx * time, y + vy * time) <= reach;
  if (touches(from)) return from;
  let outside = from;
  let inside = Math.min(to, Math.max(from, -(x * vx + y * vy) / (vx * vx + vy * vy) || 0));
  if (!touches(inside)) return Infinity;
  for (let round = 0; round < 60; round++) {
    const middle = (outside + inside) / 2;
    if (touches(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** When an agent that holds `move` for its duration and then stands is first touched. `grow` widens every threat. */
export function survivalOf(agent, move, threats, horizon, grow = 0) {
  const stop = Math.min(move.duration, horizon);
  let first = Infinity;
  for (const { x, y = 0, vx = 0, vy = 0, radius = 0, start = 0, end = Infinity, team = -1 } of threats) {
    if (team >= 0 && team === agent.team) continue;
    const [dx, dy] = [x - vx * start - agent.x, y - vy * start - (agent.y ?? 0)];
    const [reach, from, to] = [agent.radius + radius + grow, Math.max(start, 0), Math.min(end, horizon)];
    const running = firstTouch(dx, dy, vx - move.vx, vy - move.vy, reach, from, Math.min(to, stop));
    const standing = firstTouch(dx - move.vx * stop, dy - move.vy * stop, vx, vy, reach, Math.max(from, stop), to);
    first = Math.min(first, running, standing);
  }
  return first;
}

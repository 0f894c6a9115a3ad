// Shots flown step by step, and meetings found by scanning, so that they share no algebra with the library.

const AXES = ["x", "y", "z"];

/** The shot's place at each of `steps` + 1 times from its launch to `shot.time`, by Runge-Kutta. */
export function fly(
  shooter,
  shot,
  { gravity = {}, wind = {}, drag = 0, delay = 0, inheritVelocity = false } = {},
  steps = 200,
) {
  const step = (shot.time - delay) / steps;
  const points = Array.from({ length: steps + 1 }, (_, k) => ({ time: delay + k * step }));
  for (const axis of AXES) {
    const own = shooter[`v${axis}`] ?? 0;
    const pull = (speed) => (gravity[axis] ?? 0) - drag * (speed - (wind[axis] ?? 0));
    let place = (shooter[axis] ?? 0) + own * delay;
    let speed = (shot[`v${axis}`] ?? 0) + (inheritVelocity ? own : 0);
    for (const point of points) {
      point[axis] = place;
      const second = speed + (pull(speed) * step) / 2;
      const third = speed + (pull(second) * step) / 2;
      const fourth = speed + pull(third) * step;
      place += ((speed + 2 * second + 2 * third + fourth) * step) / 6;
      speed += ((pull(speed) + 2 * pull(second) + 2 * pull(third) + pull(fourth)) * step) / 6;
    }
  }
  return points;
}

export function targetAt(target, time) {
  const along = (axis) =>
    (target[axis] ?? 0) + (target[`v${axis}`] ?? 0) * time + ((target[`a${axis}`] ?? 0) * time ** 2) / 2;
  return { x: along("x"), y: along("y"), z: along("z") };
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

/** The times, to within a step, at which the muzzle speed needed for a meeting passes the shooter's. */
export function scanMeetings(shooter, target, options, until, steps) {
  const dropped = fly(shooter, { time: until }, options, steps);
  const fired = fly(shooter, { vx: shooter.shotSpeed, time: until }, options, steps);
  const inside = dropped.map((centre, k) => distance(centre, targetAt(target, centre.time)) <= fired[k].x - centre.x);
  return dropped.filter((_, k) => k > 0 && inside[k] !== inside[k - 1]).map(({ time }) => time);
}

export function distanceToWall({ x, y }, [x1, y1, x2, y2]) {
  const share = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2) || 0;
  const clamped = Math.max(0, Math.min(1, share));
  return Math.hypot(x1 + clamped * (x2 - x1) - x, y1 + clamped * (y2 - y1) - y);
}

export function crossesWall(from, to, [x1, y1, x2, y2]) {
  const side = (p, q, x, y) => Math.sign((q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x));
  const [a, b] = [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ];
  return side(from, to, x1, y1) !== side(from, to, x2, y2) && side(a, b, from.x, from.y) !== side(a, b, to.x, to.y);
}

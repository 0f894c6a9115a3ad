// What a body may do in a step, and when a route is touched, by means that share no algebra with the kernels.

/** The `Motion` of each kind of body, at a top speed of 4. */
export const BODIES = {
  walker: { maxAccel: 12 },
  tank: { maxAccel: 12, turnRate: 2.5, minSpeed: -2 },
  car: { maxAccel: 10, turnRate: 5, minSpeed: -2, turnRadius: 1.2 },
  "car with no reverse": { maxAccel: 10, turnRate: 5, turnRadius: 1.2 },
  aircraft: { maxAccel: 6, turnRate: 3, minSpeed: 2.5 },
  ship: { maxAccel: 14, turnRate: 7, drift: 1 },
};

export const bodyOf = (kind, more = {}) => ({
  ...{ x: 0, y: 0, vx: 0, vy: 0, radius: 0.4, maxSpeed: 4, headingX: 1, headingY: 0 },
  ...BODIES[kind],
  ...more,
});

/** Which rule the step from `body` to `move` breaks, if any. */
export function brokenRule(body, move, step): string | undefined {
  const { maxSpeed, maxAccel = Infinity, turnRate = Infinity, minSpeed = 0, turnRadius = 0 } = body;
  const slack = 1e-7 * maxSpeed;
  const speedOf = ({ vx, vy, vz = 0 }) => Math.hypot(vx, vy, vz);
  const change = { vx: move.vx - body.vx, vy: move.vy - body.vy, vz: (move.vz ?? 0) - (body.vz ?? 0) };
  if (!(speedOf(move) <= Math.max(maxSpeed, speedOf(body)) + slack)) return "too fast";
  if (turnRate === Infinity) return speedOf(change) <= maxAccel * step + slack ? undefined : "too sudden";

  const [before, after] = [body, move].map(({ headingX, headingY }) => Math.atan2(headingY, headingX));
  const along = ({ vx, vy }, angle) => vx * Math.cos(angle) + vy * Math.sin(angle);
  const turn = 2 * Math.asin(Math.abs(Math.sin((after - before) / 2))) - 1e-7;
  if (!(Math.abs(Math.hypot(move.headingX, move.headingY) - 1) < 1e-9)) return "no unit heading";
  if (turn > turnRate * step || turn * turnRadius > speedOf(move) * step) return "too sharp";
  if (Math.abs(along(body.drift ? change : move, after + Math.PI / 2)) > slack) return "sideways";
  const gain = along(move, after) - along(body, body.drift ? after : before);
  if (Math.abs(gain) > maxAccel * step + slack) return "too sudden";
  if (body.drift) return gain < -slack ? "thrust astern" : undefined;
  return along(move, after) < Math.min(minSpeed, along(body, before)) - slack ? "too slow" : undefined;
}

/** Plays a move, in the plane or in space. */
export function advance(body, move, step) {
  for (const key of ["vx", "vy", "vz", "headingX", "headingY"]) if (key in move) body[key] = move[key];
  for (const axis of "z" in body ? "xyz" : "xy") body[axis] += move[`v${axis}`] * step;
}

/** A route as rows that each move evenly from `start` to `end`. The last one stands. */
export const legsOf = ({ x, y, z, time }) =>
  Array.from(time as Float64Array, (start, k) => {
    const end = time[k + 1] ?? Infinity;
    const [vx, vy, vz] = [x, y, z].map((axis) =>
      axis && end < Infinity ? (axis[k + 1] - axis[k]) / (end - start) : 0,
    );
    return { x: x[k], y: y[k], z: z?.[k] ?? 0, vx, vy, vz, start, end };
  });

/** When a disc or sphere on a route is first touched, by searching along each distance, which is convex in time. */
export function firstTouchOn(route, radius, threats, horizon) {
  const placeOf = (row, axis, time) => (row[axis] ?? 0) + (row[`v${axis}`] ?? 0) * (time - (row.start ?? 0));
  let first = Infinity;
  for (const leg of legsOf(route)) {
    for (const threat of threats) {
      let clear = Math.max(leg.start, threat.start ?? 0);
      const last = Math.min(leg.end, threat.end ?? Infinity, horizon, first);
      if (clear > last) continue;
      const travel = (Math.abs((threat.vx ?? 0) - leg.vx) + 1e-9) * (last - clear);
      if (Math.abs(placeOf(threat, "x", clear) - placeOf(leg, "x", clear)) > radius + threat.radius + travel) continue;
      const [from, to] = [clear, last].map((at) =>
        ["x", "y", "z"].map((k) => placeOf(threat, k, at) - placeOf(leg, k, at)),
      );
      const run = to.map((part, k) => part - from[k]);
      const touches = (share) => Math.hypot(...from.map((part, k) => part + run[k] * share)) <= radius + threat.radius;
      let inside = Math.max(
        0,
        Math.min(1, -run.reduce((sum, part, k) => sum + part * from[k], 0) / Math.hypot(...run) ** 2 || 0),
      );
      if (!touches(inside)) continue;
      let outside = 0;
      if (touches(0)) inside = 0;
      for (let round = 0; round < 50; round++) {
        if (touches((inside + outside) / 2)) inside = (inside + outside) / 2;
        else outside = (inside + outside) / 2;
      }
      clear += (last - clear) * inside;
      first = clear;
    }
  }
  return first;
}

/** Whether `survival` is the route's first contact, give or take a rounding of the radius. */
export const isTrueOf = (survival, route, radius, threats, horizon = 1) =>
  survival >= firstTouchOn(route, radius * (1 + 1e-8), threats, horizon) - 1e-9 &&
  survival <= firstTouchOn(route, radius * (1 - 1e-8), threats, horizon) + 1e-9;

/** Shots that pass within `spread` of the origin within a second. */
export const volley = (random, count, spread, axes = "xy") =>
  Array.from({ length: count }, () => {
    const [start, flight] = [random() < 0.2 ? random(0, 0.4) : 0, random(0.1, 0.7)];
    const shot = { radius: random(0, 0.5), start, end: random(0.5, 2) };
    for (const axis of axes) {
      shot[`v${axis}`] = random(-14, 14);
      shot[axis] = random(-spread, spread) - shot[`v${axis}`] * flight;
    }
    return shot;
  });

// Hazards by looking at one instant after another, with angles and nearest points, so that they share no algebra with
// the kernels. Walls are in general position.

export const KINDS = ["shots", "beams", "blasts"];

const segmentsOf = (walls) => Array.from({ length: walls.length / 4 }, (_, k) => walls.slice(4 * k, 4 * k + 4));
const leftOf = ([ax, ay, bx, by], x, y) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);

/** The share of a line at which it crosses a wall, or Infinity. */
function crossing(line, wall) {
  const [from, to] = [leftOf(wall, line[0], line[1]), leftOf(wall, line[2], line[3])];
  const between = leftOf(line, wall[0], wall[1]) * leftOf(line, wall[2], wall[3]) <= 0;
  return between && from * to < 0 ? from / (from - to) : Infinity;
}

const firstCrossing = (line, walls) => Math.min(...segmentsOf(walls).map((wall) => crossing(line, wall)));

function distanceToLine([ax, ay, bx, by], x, y) {
  const share = Math.min(
    1,
    Math.max(0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0),
  );
  return Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y);
}

/** A shot's flight in short hops, each crossing of a wall found by halving: its stretches, and its wall and end. */
export function flightOf(shot, walls, horizon) {
  const { ax = 0, ay = 0, start = 0, end = Infinity } = shot;
  const stretches = [{ vx: 0, vy: 0, ...shot, start }];
  const placeAt = (time) => {
    const { x, y, vx, vy, start } = stretches.findLast((stretch) => stretch.start <= time) ?? stretches[0];
    const age = time - start;
    return [x + vx * age + (ax * age * age) / 2, y + vy * age + (ay * age * age) / 2, vx + ax * age, vy + ay * age];
  };
  const last = Math.min(end, horizon);
  const all = segmentsOf(shot.throughWalls ? [] : walls);
  for (let now = start; now < last && all.length > 0; ) {
    const [x, y] = placeAt(now);
    const wallBy = (time) => all.findIndex((wall) => crossing([x, y, ...placeAt(time)], wall) < Infinity);
    let [clear, next] = [now, Math.min(now + 0.002, last)];
    if (wallBy(next) >= 0) {
      while (next - clear > 1e-12) {
        if (wallBy((clear + next) / 2) < 0) clear = (clear + next) / 2;
        else next = (clear + next) / 2;
      }
      const wall = wallBy(next);
      if (stretches.length > (shot.bounces ?? 0)) return { placeAt, wall, end: next };
      const [hitX, hitY, vx, vy] = placeAt(clear - 1e-11);
      const heading = 2 * Math.atan2(all[wall][3] - all[wall][1], all[wall][2] - all[wall][0]) - Math.atan2(vy, vx);
      const speed = Math.hypot(vx, vy);
      stretches.push({ x: hitX, y: hitY, vx: speed * Math.cos(heading), vy: speed * Math.sin(heading), start: next });
    }
    now = next;
  }
  return { placeAt, wall: -1, end: last };
}

function distanceToBeam({ dx, dy, width = 0, spin = 0, radius = 0 }, walls, age, fromX, fromY, x, y) {
  const heading = Math.atan2(dy, dx) + spin * age;
  const [cos, sin, whole] = [Math.cos(heading), Math.sin(heading), Math.hypot(dx, dy)];
  const length = whole * Math.min(1, firstCrossing([fromX, fromY, fromX + whole * cos, fromY + whole * sin], walls));
  const corner = (along, across) => [fromX + along * cos - across * sin, fromY + along * sin + across * cos];
  const corners = [corner(0, -width / 2), corner(length, -width / 2), corner(length, width / 2), corner(0, width / 2)];
  const sides = corners.map((from, k) => [...from, ...corners[(k + 1) % 4]]);
  if (sides.every((side) => leftOf(side, x, y) > 0)) return -radius;
  return Math.min(...sides.map((side) => distanceToLine(side, x, y))) - radius;
}

function distanceToBlast(blast, walls, age, fromX, fromY, x, y) {
  const { radius = 0, inner = 0, growth = 0, dx = 1, dy = 0, angle = 7 } = blast;
  if (firstCrossing([fromX, fromY, x, y], walls) < Infinity) return Infinity;
  const [near, far] = [inner, radius].map((distance) => Math.max(0, distance + growth * age));
  const [facing, bearing, distance] = [
    Math.atan2(dy, dx),
    Math.atan2(y - fromY, x - fromX),
    Math.hypot(x - fromX, y - fromY),
  ];
  if (Math.acos(Math.cos(bearing - facing)) <= angle / 2) return Math.max(near - distance, distance - far, 0);
  const edges = [facing - angle / 2, facing + angle / 2].map((edge) => {
    return [near, far].flatMap((reach) => [fromX + reach * Math.cos(edge), fromY + reach * Math.sin(edge)]);
  });
  return Math.min(...edges.map((edge) => distanceToLine(edge, x, y)));
}

/** A hazard's life, and its `distance(x, y, time)` from a point. */
export function shapeOf(kind, hazard, walls, horizon) {
  const { x, y, vx = 0, vy = 0, start = 0, end = Infinity, radius = 0 } = hazard;
  const from = Math.max(0, start);
  if (kind === "shots") {
    const flight = flightOf(hazard, walls, horizon);
    const distance = (atX, atY, time) =>
      Math.hypot(flight.placeAt(time)[0] - atX, flight.placeAt(time)[1] - atY) - radius;
    return { from, to: flight.end, distance };
  }
  const measure = kind === "beams" ? distanceToBeam : distanceToBlast;
  const distance = (atX, atY, time) => {
    const age = time - start;
    return measure(hazard, hazard.throughWalls ? [] : walls, age, x + vx * age, y + vy * age, atX, atY);
  };
  return { from, to: Math.min(end, horizon), distance };
}

/** The first of many instants at which a disc at `placeAt(time)` surely touches a shape, or Infinity. */
export function seenTouching(shape, placeAt, radius, instants = 150) {
  for (let k = 0; k <= instants && shape.from <= shape.to; k++) {
    const time = shape.from + ((shape.to - shape.from) * k) / instants;
    if (shape.distance(...placeAt(time), time) < radius * (1 - 1e-7)) return time;
  }
  return Infinity;
}

/** Whether it touches at `time`, or an instant later, as nearly as the manual promises. */
export function touchesAt(shape, placeAt, radius, time) {
  const alive = time >= shape.from && time <= shape.to + 1e-9;
  return alive && [time, time + 1e-8].some((when) => shape.distance(...placeAt(when), when) <= 1.001 * radius);
}

/** The shapes of all `hazards` that can hurt a `team`, each with its row. */
export function shapesOf(hazards, walls, horizon, team = -1) {
  const rows = KINDS.flatMap((kind) => (hazards[kind] ?? []).map((hazard, row) => ({ kind, row, hazard })));
  const hurtful = rows.filter(({ hazard }) => team < 0 || hazard.team !== team);
  return hurtful.map((entry) => ({ ...entry, ...shapeOf(entry.kind, entry.hazard, walls, horizon) }));
}

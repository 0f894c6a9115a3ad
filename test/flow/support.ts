import { Arena, FlowField } from "../../src/index.ts";

export const unit = (x, y, more) => ({
  x,
  y,
  vx: 0,
  vy: 0,
  preferredVx: 0,
  preferredVy: 0,
  radius: 0.5,
  maxSpeed: 4,
  ...more,
});

/** `columns` by `rows` units from (x, y), a little out of true. */
export const block = (x, y, columns, rows, more, spacing = 1.4) =>
  Array.from({ length: columns * rows }, (_, k) => {
    const at = [k % columns, Math.floor(k / columns)].map(
      (index, axis) => spacing * index + 0.03 * Math.sin(k + 2 * axis),
    );
    return unit(x + at[0], y + at[1], typeof more === "function" ? more(k) : more);
  });

/** An open outline through x, y pairs. */
export const polyline = (...points) => points.slice(2).flatMap((_, k) => (k % 2 ? [] : points.slice(k, k + 4)));

/** Walls that cross, walls that meet at whole numbers, or posts, within about 0 to `side`. */
export function clutter(random, kind, count, side) {
  return Array.from({ length: count }, () => {
    const [x, y] = [random(0, side), random(0, side)];
    const wall = [x, y, x + random(-4, 4), y + random(-4, 4)];
    return kind === "posts" ? [x, y, x, y] : kind === "joints" ? wall.map(Math.round) : wall;
  }).flat();
}

/**
 * Steers, dodges and moves until all have stood for a second. Units that come within `leaveAt` are taken away. Gives how
 * long that took, or Infinity, and leaves the last steering's columns on the units.
 */
export function march({ walls = [], bounds, goals, units, seconds, step = 1 / 20, options, leaveAt = -1, watch }) {
  const arena = new Arena({ walls, bounds, step });
  const field = new FlowField(arena, goals, { radius: Math.max(...units.map(({ radius }) => radius)) });
  let lastMove = 0;
  for (let time = 0; time < seconds; time += step) {
    for (const [name, column] of Object.entries(field.steer(units, options))) {
      for (const [k, one] of units.entries()) one[name] = column[k];
    }
    units = units.filter(({ remaining }) => remaining > leaveAt);
    if (units.length === 0 || time > lastMove + 1) return lastMove;
    const moves = arena.dodge(units, [], { separate: true });
    for (const [k, one] of units.entries()) {
      Object.assign(one, {
        vx: moves.vx[k],
        vy: moves.vy[k],
        x: one.x + moves.vx[k] * step,
        y: one.y + moves.vy[k] * step,
      });
      if (Math.hypot(one.vx, one.vy) > 0.03 * one.maxSpeed) lastMove = time + step;
    }
    watch?.(units);
  }
  return Infinity;
}

import { survivalOf } from "./contact.ts";

export function laneSurvival({ radius, maxSpeed, horizon, team }, x, target, threats) {
  const move = { vx: Math.sign(target - x) * maxSpeed, vy: 0, duration: Math.abs(target - x) / maxSpeed || 0 };
  return survivalOf({ x, radius, team }, move, threats, horizon);
}

export function reachOf({ width, maxSpeed, horizon }, x) {
  return [Math.max(0, x - maxSpeed * horizon), Math.min(width, x + maxSpeed * horizon)];
}

/** Every place that the maximin chooses among, nearest `x` first. */
export function candidatesOf(court, x) {
  const [low, high] = reachOf(court, x);
  const places = [x, low, high];
  for (let step = Math.ceil(low / court.grid); step * court.grid <= high; step++) places.push(step * court.grid);
  return places.sort((a, b) => Math.abs(a - x) - Math.abs(b - x) || a - b);
}

/** What is left of the lane when the shadows are cut from it one at a time. */
export function uncovered(width, shadows) {
  let gaps = [[0, width]];
  shadows.from.forEach((left, k) => {
    const pieces = gaps.flatMap(([from, to]) => [
      [from, Math.min(to, left)],
      [Math.max(from, shadows.to[k]), to],
    ]);
    gaps = pieces.filter(([from, to]) => from < to);
  });
  return gaps;
}

export function placesOf(gaps, radius) {
  return [...gaps.from].flatMap((from, gap) => {
    const length = Math.floor((gaps.to[gap] - from) / (2 * radius));
    return Array.from({ length }, (_, k) => from + (k + 0.5) * ((gaps.to[gap] - from) / length));
  });
}

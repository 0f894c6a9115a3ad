import { Arena } from "../../src/index.ts";
import { play } from "./play.ts";

/** A turn, and for odd seeds a mirror too, with its inverse. The right of way favours a direction, and veering a hand. */
function turning(seed) {
  const [cos, sin, flip] = [Math.cos(2.4 * seed), Math.sin(2.4 * seed), seed % 2 ? -1 : 1];
  const forth = (x, y) => [x * cos - flip * y * sin, x * sin + flip * y * cos];
  return { forth, back: (x, y) => [x * cos + y * sin, flip * (y * cos - x * sin)] };
}

/** Plays a scene by `dodge`, which sees it turned by the seed. Units of top speed 0 keep the velocity that they have. */
export function walk(scene, seed = 0, { threatsAt = (_) => [], ...options } = {}) {
  const { forth, back } = turning(seed);
  const turned = (row) => {
    const [[x, y], [vx, vy]] = [forth(row.x, row.y), forth(row.vx ?? 0, row.vy ?? 0)];
    const [preferredVx, preferredVy] = forth(row.preferredVx ?? 0, row.preferredVy ?? 0);
    return { ...row, x, y, vx, vy, preferredVx, preferredVy };
  };
  const walls = (scene.walls ?? []).flatMap((x, k, all) => (k % 2 ? [] : forth(x, all[k + 1])));
  const arena = new Arena({ walls });
  return play(scene, (units, step, time) => {
    const moves = arena.dodge(units.map(turned), threatsAt(time).map(turned), { separate: true, step, ...options });
    units.forEach((unit, k) => {
      if (unit.maxSpeed > 0) [unit.vx, unit.vy] = back(moves.vx[k], moves.vy[k]);
    });
  });
}

/** The worst of each measure over several turns of a scene. */
export function worstOf(makeScene, seeds = [0, 1, 2, 3], options = {}) {
  const outcomes = seeds.map((seed) => walk(makeScene(), seed, options));
  return Object.fromEntries(
    Object.keys(outcomes[0]).map((key) => [key, Math.max(...outcomes.map((each) => each[key]))]),
  );
}

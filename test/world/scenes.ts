import { stateOf } from "../../src/world/state.ts";
import { bindWorld, DIRECT } from "../../src/world/walls/bind.ts";
import { boxWalls } from "../oracles/walls.ts";

export const repeat = (count, make) => Array.from({ length: count }, (_, k) => make(k));
export const pick = (random, values) => values[Math.floor(random(0, values.length))];

/** Points the kernels' queries, as JS, at an arena. */
export function useArena(arena) {
  bindWorld(DIRECT, stateOf(arena).walls.arrays);
}

/** The walls of a solid that lies about a point of the square from 0 to `side`: a box on whole numbers, or a star. */
export function randomSolid(random, side, size = 4) {
  const [x, y] = [random(0, side), random(0, side)];
  if (random() < 0.5) return boxWalls(...[x, y, x + random(1, size), y + random(1, size)].map(Math.round));
  const count = Math.floor(random(4, 9));
  const corners = repeat(count, (k) => {
    const [angle, reach] = [(2 * Math.PI * (k + random(0, 0.6))) / count, random(0.3, size)];
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  });
  return corners.flatMap((corner, k) => [...corner, ...corners[(k + 1) % count]]);
}

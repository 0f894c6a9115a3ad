import { expect } from "vitest";
import { randomDirection } from "../../examples/scenes/random.ts";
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

/** Makes one random edit to `arenas`, and to `slots`, which says what each index should hold. */
export function edit(random, arenas, slots) {
  const living = [...slots.keys()].filter((index) => slots[index]);
  const count = pick(random, [1, 1, 1, 4, 4, 60]);
  const some = [...new Set(repeat(living.length && count, () => pick(random, living)))];
  const stray = () => {
    const [x, y, size] = [random(0, 100), random(0, 100), pick(random, [0, 3, 3, 3, 3, 30, 1e4])];
    return [x, y, x + random(-size, size), y + random(-size, size)];
  };
  const what = pick(random, ["add", "add", "move", "move", "remove", "toggle"]);
  if (what === "add") {
    const added = repeat(count, () => ({ ends: stray(), blocks: Math.floor(random(0, 8)), enabled: true }));
    const indices = added.map((slot) => {
      const index = [...slots, null].indexOf(null);
      slots[index] = slot;
      return index;
    });
    const [walls, blocks] = [added.flatMap(({ ends }) => ends), added.map(({ blocks }) => blocks)];
    for (const arena of arenas) expect([...arena.addWalls(walls, blocks)]).toEqual(indices);
  } else if (what === "move") {
    for (const index of some) slots[index].ends = stray();
    for (const arena of arenas)
      arena.moveWalls(
        some,
        some.flatMap((index) => slots[index].ends),
      );
  } else if (what === "remove") {
    for (const index of some) slots[index] = null;
    for (const arena of arenas) arena.removeWalls(some);
  } else {
    const enabled = random() < 0.6;
    for (const index of some) slots[index].enabled = enabled;
    for (const arena of arenas) arena.setWallEnabled(some, enabled);
  }
}

/** Queries of every kind, about the square that `edit` works in. */
export function sceneOf(random) {
  const spot = () => ({ x: random(-10, 110), y: random(-10, 110) });
  const rays = repeat(150, (k) => {
    const [dx, dy] = randomDirection(random);
    return { ...spot(), dx, dy, radius: k % 5 ? 0 : 0.7, range: k % 3 ? Infinity : 15 };
  });
  const pairs = rays.map(({ x, y, dx, dy, radius }) => ({ x, y, toX: x + 9 * dx, toY: y + 9 * dy, toRadius: radius }));
  const agents = rays.slice(0, 50).map(({ x, y, dx, dy }) => {
    return { x, y, radius: 1, maxSpeed: 9, preferredVx: 9 * dx, preferredVy: 9 * dy };
  });
  const threats = repeat(100, () => ({ ...spot(), vx: random(-40, 40), vy: random(-40, 40), radius: 0.5 }));
  return { rays, pairs, agents, threats, blocks: pick(random, [1, 2, 4, 5, 7]) };
}

// What a plain table of threats means to every call that takes one.
import { describe, expect, it } from "vitest";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena, planEscape } from "../../src/index.ts";
import { BACKENDS, rowOf } from "../support/backends.ts";

const survivals = (arena, agent, threats) => [
  arena.dodge([agent], threats).survival[0],
  planEscape(arena, agent, threats, { horizon: 1 }).survival,
];

describe.each(BACKENDS)("a threat that starts on a wall, on %s", (backend) => {
  it.each([
    ["f64", (value) => value],
    ["f32", Math.fround],
  ])("flies off either face, from a place rounded to %s, and still ends at the next wall", (_, round) => {
    const random = seededRandom(3);
    for (let k = 0; k < 100; k++) {
      const [[ex, ey], scale] = [randomDirection(random), 10 ** random(-2, 3)];
      const [x, y, side] = [random(-99, 99) * scale, random(-99, 99) * scale, k % 2 ? scale : -scale];
      const across = (away) => [-3, 4].flatMap((t) => [x + t * ex * scale - away * ey, y + t * ey * scale + away * ex]);
      const post = { x: x - 6 * side * ey, y: y + 6 * side * ex, radius: scale, maxSpeed: 0 };
      const shot = { x: round(x), y: round(y), vx: -10 * side * ey, vy: 10 * side * ex };
      for (const time of survivals(new Arena({ walls: across(0), backend }), post, [shot])) {
        expect(time).toBeCloseTo(0.5, 4);
      }
      const shielded = new Arena({ walls: [...across(0), ...across(side)], backend });
      expect(survivals(shielded, post, [shot])).toEqual([Infinity, Infinity]);
    }
  });

  it("burns where it has landed, at a corner too", () => {
    const arena = new Arena({ walls: [0, -5, 0, 0, 0, 0, -5, 0], backend });
    const post = { x: 1, y: 1, radius: 0.5, maxSpeed: 0 };
    for (const y of [0, -1]) expect(survivals(arena, post, [{ x: 0, y, radius: 3, start: -0.1 }])).toEqual([0, 0]);
  });
});

it("a threat that friction slows for ever is dodged as a still one, with the same bits on both backends", () => {
  const random = seededRandom(8);
  const arenas = BACKENDS.map((backend) => new Arena({ walls: [9, -9, 9, 9], backend }));
  for (let speed = 1e-9; speed > 0; speed /= 3) {
    const [dx, dy] = randomDirection(random);
    const agent = { x: 0, y: 0, radius: 0.5, maxSpeed: 5, preferredVx: random() < 0.5 ? 0 : 4 };
    const still = { x: random(0.2, 3), y: random(-1, 1), radius: 1, start: random() < 0.5 ? 0 : 0.1 };
    const slowed = [{ ...still, vx: dx * speed, vy: dy * speed }];
    const [wasm, js] = arenas.map((arena) => rowOf(arena.dodge([agent], slowed), 0));
    expect(js).toEqual(wasm);
    expect(wasm.survival).toBe(arenas[0].dodge([agent], [still]).survival[0]);
    const post = { ...agent, maxSpeed: 0 };
    expect(survivals(arenas[0], post, slowed)).toEqual(survivals(arenas[1], post, [still]));
  }
});

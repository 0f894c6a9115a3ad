import { contactWindow } from "dodgekit";
import { expect, test } from "vitest";
import { Battle } from "../../examples/scenes/battle/battle.ts";
import { Collisions } from "../../examples/scenes/battle/collisions.ts";
import { Projectiles } from "../../examples/scenes/battle/projectiles.ts";
import { PINNED_HASH, simulationHash } from "../../examples/scenes/hash.ts";
import { seededRandom } from "../../examples/scenes/random.ts";

test.each(["wasm", "js"])("a long battle ends on the pinned bits on %s", async (backend) => {
  expect(await simulationHash(backend)).toBe(PINNED_HASH);
});

test("squads advance, never through a wall, and no unit is hit sooner than dodge said", async () => {
  const battle = new Battle({ agents: 150, threats: 200, seed: 3 });
  const { army, arena } = battle;
  const promised = [];
  battle.onHit = (unit) => promised.push(battle.moves.survival[unit]);
  const [startX, startY] = [army.x.slice(), army.y.slice()];
  while (battle.frame < 300) {
    const [x, y, health] = [army.x.slice(), army.y.slice(), army.health.slice()];
    await battle.step();
    const clear = arena.visibleAll({ x, y, toX: army.x, toY: army.y });
    expect(clear.every((seen, unit) => seen === 1 || army.health[unit] > health[unit])).toBe(true);
  }
  expect(promised.length).toBeGreaterThan(0);
  expect(Math.max(...promised)).toBeLessThan(1.000001 / 60);
  const advanced = army.x.filter((x, unit) => Math.hypot(x - startX[unit], army.y[unit] - startY[unit]) > 5);
  expect(advanced.length).toBeGreaterThan(75);
});

test("the scenes' collisions find each projectile's first hit", () => {
  const random = seededRandom(2);
  const seconds = 0.25;
  const column = (low, high) => Float64Array.from({ length: 200 }, () => random(low, high));
  const [x, y, vx, vy] = [column(-5, 45), column(-5, 45), column(-3, 3), column(-3, 3)];
  const discs = { count: 200, x, y, vx, vy, team: Int32Array.from(column(0, 2)), radius: 0.4, maxSpeed: 5 };
  const projectiles = new Projectiles(0.1);
  const expected = [];
  for (let row = 0; row < 500; row++) {
    const start = row % 2 ? random(0, 0.3) : 0;
    const flight = { x: random(-5, 45), y: random(-5, 45), vx: random(-40, 40), vy: random(-40, 40), radius: 0.1 };
    const [end, team] = [start + random(0, 0.3), (row % 3) - 1];
    projectiles.add({ ...flight, start, end, team, owner: -1, target: -1, kind: 0 });
    const times = Array.from(x, (_, k) => {
      if (start >= seconds || discs.team[k] === team) return Infinity;
      const disc = { x: x[k] + vx[k] * start, y: y[k] + vy[k] * start, vx: vx[k], vy: vy[k], radius: 0.4 };
      return contactWindow(flight, disc, Math.min(end, seconds) - start)?.enter ?? Infinity;
    });
    if (Math.min(...times) < Infinity) expected.push([row, Math.min(...times), times]);
  }
  const found = new Map();
  new Collisions(discs, 40, 40).sweep(projectiles, seconds, (row, disc) => found.set(row, disc));
  expect(found.size).toBe(expected.length);
  expect(found.size).toBeGreaterThan(50);
  for (const [row, first, times] of expected) expect(times[found.get(row)]).toBe(first);
});

// The battle's own hit detection and the library's were written apart, and must agree.
import { Arena, Blocks, findContacts } from "dodgekit";
import { expect, test } from "vitest";
import { Battle } from "../../examples/scenes/battle/battle.ts";
import { Collisions } from "../../examples/scenes/battle/collisions.ts";
import { Projectiles } from "../../examples/scenes/battle/projectiles.ts";
import { Shelter } from "../../examples/scenes/battle/shelter.ts";
import { seededRandom } from "../../examples/scenes/random.ts";

const pairs = ({ count, threat, body }) => Array.from({ length: count }, (_, k) => `${threat[k]} ${body[k]}`).sort();

function reported(detect) {
  const found = [];
  detect((row, disc) => found.push(`${row} ${disc}`));
  return found.sort();
}

function crowd(random) {
  const column = (low, high) => Float64Array.from({ length: 200 }, () => random(low, high));
  const [x, y, vx, vy] = [column(-5, 45), column(-5, 45), column(-3, 3), column(-3, 3)];
  const discs = { count: 200, x, y, vx, vy, team: Int32Array.from(column(0, 2)), radius: column(0.2, 1) };
  const collisions = new Collisions(discs, 40, 40);
  collisions.begin(0.25);
  return { discs, collisions };
}

test("on each shot's first hit, and when it is", () => {
  const random = seededRandom(2);
  const { discs, collisions } = crowd(random);
  const shots = new Projectiles(0.1);
  for (let row = 0; row < 500; row++) {
    const start = row % 2 ? random(0, 0.3) : 0;
    const flight = { x: random(-5, 45), y: random(-5, 45), vx: random(-40, 40), vy: random(-40, 40) };
    shots.add({ ...flight, start, end: start + random(0, 0.3), team: (row % 3) - 1 });
  }
  const expected = findContacts(new Arena(), discs, shots, { horizon: 0.25, first: "threat" });
  expect(expected.count).toBeGreaterThan(50);
  expect(reported((onHit) => collisions.sweep(shots, onHit))).toEqual(pairs(expected));
  for (let k = 0; k < expected.count; k++) expect(shots.end[expected.threat[k]]).toBeCloseTo(expected.time[k], 12);
});

test("on whom a blast catches, among walls that shelter and walls that do not", () => {
  const random = seededRandom(3);
  const { discs, collisions } = crowd(random);
  const walls = Float64Array.from({ length: 80 }, () => random(0, 40));
  const level = { walls, blocks: Uint8Array.from({ length: 20 }, (_, k) => (k % 2 ? Blocks.all : Blocks.agents)) };
  const blasts = new Projectiles(3);
  for (let row = 0; row < 200; row++) {
    const start = random(0, 0.3);
    blasts.add({ x: random(0, 40), y: random(0, 40), start, end: start, team: row % 2 });
  }
  const caught = (arena) => pairs(findContacts(arena, discs, { blasts }, { horizon: 0.25 }));
  const expected = caught(new Arena(level));
  expect(expected.length).toBeGreaterThan(100);
  expect(expected.length).toBeLessThan(caught(new Arena()).length - 20);
  const shelter = new Shelter({ ...level, bounds: [0, 0, 40, 40] });
  expect(reported((onHit) => collisions.burst(blasts, shelter, onHit))).toEqual(expected);
});

test("on every hit of a battle", async () => {
  const battle = new Battle({ agents: 150, threats: 100, seed: 3, reaction: 1 });
  const { arena, army, projectiles, grenades } = battle;
  const expected = { shots: [], blasts: [] };
  const found = { shots: [], blasts: [] };
  battle.onHit = (unit, by, row) => found[by === grenades ? "blasts" : "shots"].push(`${row} ${unit}`);
  const judge = (stage) => {
    if (stage !== "dodge") return;
    expected.shots.push(...pairs(findContacts(arena, army, projectiles, { first: "threat" })));
    expected.blasts.push(...pairs(findContacts(arena, army, { blasts: grenades })));
  };
  while (battle.frame < 480) await battle.step(arena, judge);
  for (const kind of ["shots", "blasts"]) {
    expect(found[kind].length).toBeGreaterThan(10);
    expect(found[kind].sort()).toEqual(expected[kind].sort());
  }
});

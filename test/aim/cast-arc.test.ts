import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, aim, aimClear, castArc, sampleArc } from "../../src/index.ts";
import { crossesWall, distanceToWall, fly } from "../oracles/flight.ts";

const gravity = { y: -10 };
const mortar = { x: 0, y: 1, shotSpeed: 25 };
const GROUND = [-100, 0, 100, 0];

test("stops where a flown shot first touches a wall", () => {
  const random = seededRandom(3);
  let hits = 0;
  for (let round = 0; round < 200; round++) {
    const walls = Array.from({ length: 20 }, (_, k) => {
      const [x, y] = [random(-40, 40), random(-30, 30)];
      return k === 0 ? [x, y, x, y] : [x, y, x + random(-9, 9), y + random(-9, 9)];
    });
    const shotRadius = round % 2 ? 0 : random(0.1, 2);
    const options = { gravity: { x: random(-3, 3), y: -10 }, drag: round % 3 ? 0 : random(0, 2), delay: 0.5 };
    const shooter = { x: 0, y: 0, vx: 2 };
    const shot = { vx: random(-15, 15), vy: random(-5, 25), time: 4.5 };
    if (walls.some((wall) => distanceToWall({ x: 1, y: 0 }, wall) <= shotRadius)) continue;
    const hit = castArc(new Arena({ walls: walls.flat() }), shooter, shot, { ...options, shotRadius });
    const path = fly(shooter, shot, options, 400);
    const touches = (point, k) =>
      walls.some(
        (wall) => distanceToWall(point, wall) <= shotRadius || (k > 0 && crossesWall(path[k - 1], point, wall)),
      );
    const touch = path.find(touches);
    expect(hit?.time ?? Infinity).toBeLessThanOrEqual((touch?.time ?? Infinity) + 1e-4);
    if (hit === null) continue;
    hits++;
    expect(distanceToWall(fly(shooter, { ...shot, time: hit.time }, options).at(-1), walls[hit.wall])).toBeLessThan(
      shotRadius + 1e-6,
    );
    expect(distanceToWall(hit, walls[hit.wall])).toBeLessThan(shotRadius + 1e-9);
  }
  expect(hits).toBeGreaterThan(60);
});

test.each([
  [1, 0],
  [1e-3, 0],
  [1e4, 0],
  [1, 1e7],
])("no shot aimed at a joint passes it, at scale %d and offset %d", (scale, shift) => {
  const random = seededRandom(4);
  for (let round = 0; round < 200; round++) {
    const shooter = { x: shift, y: shift, shotSpeed: 40 * scale };
    const [x, y] = [shift + random(5, 30) * scale, shift + random(-10, 10) * scale];
    const arm = (up) => [x, y, x + random(-1, 1) * scale, y + up * scale];
    const options = { gravity: { y: -10 * scale }, drag: round % 2 ? 0 : 0.2, arc: round % 3 ? "low" : "high" };
    const shot = aim(shooter, { x, y }, options);
    const arena = new Arena({ walls: [...arm(1), ...arm(-1)] });
    expect(castArc(arena, shooter, { ...shot, time: 2 * shot.time }, options).time).toBeLessThan(shot.time + 1e-6);
  }
});

test("the very top of an arc touches a ceiling, and clears one a hair higher", () => {
  const under = (y) =>
    castArc(new Arena({ walls: [-50, y, 50, y] }), { x: 0, y: 0 }, { vx: 3, vy: 10, time: 1.7 }, { gravity });
  expect(under(5).time).toBeCloseTo(1, 5);
  expect(under(5 + 1e-10)).toBeNull();
});

test("follows a shot for as long as asked, at no cost in precision", () => {
  const hit = castArc(new Arena({ walls: GROUND }), { x: 0, y: 5 }, { vx: 3, vy: 0, time: 1e50 }, { gravity });
  expect(hit).toEqual({ wall: 0, time: expect.closeTo(1, 10), x: expect.closeTo(3, 10), y: expect.closeTo(0, 10) });
});

test("a lob takes the arc that is open", () => {
  const arena = new Arena({ walls: [...GROUND, 20, 0, 20, 12, -10, 20, 60, 20] });
  const target = { x: 40, y: 0 };
  const [low, high] = ["low", "high"].map((arc) => aim(mortar, target, { gravity, arc }));
  expect(high.time).toBeGreaterThan(2 * low.time);
  const choices = () => ["low", "high"].map((arc) => aimClear(arena, mortar, target, { gravity, arc }));
  expect(choices()).toEqual([null, null]);
  arena.setWallEnabled(2, false);
  expect(choices()).toEqual([high, high]);
  arena.setWallEnabled(1, false);
  expect(choices()).toEqual([low, high]);
  arena.setWallEnabled(2, true);
  expect(choices()).toEqual([low, low]);
});

test("a wall does not stop a shot that already touches its target", () => {
  const arena = new Arena({ walls: GROUND });
  const target = { x: 30, y: 0.2, vx: 2 };
  expect(aimClear(arena, mortar, { ...target, radius: 2 }, { gravity, shotRadius: 0.5 })).toEqual(
    aim(mortar, target, { gravity }),
  );
  expect(aimClear(arena, mortar, { x: 30, y: -1, radius: 0.5 }, { gravity })).toBeNull();
  const far = new Arena({ walls: [1e9 - 100, 0, 1e9 + 100, 0] });
  expect(aimClear(far, { ...mortar, x: 1e9 }, { x: 1e9 + 30, y: 0 }, { gravity }).time).toBeLessThan(2);
});

test("an empty arena stops nothing, and bad input is refused", () => {
  const shot = { vx: 1, vy: 1, time: 1 };
  expect(castArc(new Arena(), mortar, shot)).toBeNull();
  expect(() => castArc({}, mortar, shot)).toThrow(/arena must be an Arena/);
  expect(() => castArc(new Arena(), mortar, shot, { shotRadius: -1 })).toThrow(/options\.shotRadius .* -1/);
});

test("a shot leaves a wall that it starts on, in f32 too, and comes down on it again", () => {
  const random = seededRandom(5);
  for (let round = 0; round < 200; round++) {
    const [x, y, slope] = [random(-90, 90), random(-90, 90), round % 4 ? random(-0.3, 0.3) : 0];
    const arena = new Arena({ walls: [x - 99, y - 99 * slope, x + 99, y + 99 * slope] });
    const shotRadius = round % 2 ? 0 : 0.5;
    const lift = shotRadius * Math.hypot(1, slope) * [0, 0.5, 1][round % 3];
    const shooter = { x: Math.fround(x), y: Math.fround(y + lift), shotSpeed: 25 };
    const options = { gravity, shotRadius, drag: round % 5 ? 0 : 0.1 };
    const hit = castArc(arena, shooter, { vx: 5, vy: 10, time: 9 }, options);
    expect(hit.time).toBeGreaterThan(1.4);
    expect((hit.y - y - (hit.x - x) * slope) / Math.hypot(1, slope)).toBeCloseTo(shotRadius, 9);
    const spot = { x: Math.fround(x + 30), y: Math.fround(y + 30 * slope), radius: 9 * shotRadius };
    expect(aimClear(arena, shooter, spot, options)?.time, `round ${round}`).toBe(aim(shooter, spot, options).time);
  }
});

test("a wide shot that touches a wall hits it as soon as it closes on it", () => {
  const arena = new Arena({ walls: GROUND });
  const hitOf = (vy, pull) =>
    castArc(arena, { x: 0, y: 0.3 }, { vx: 5, vy, time: 9 }, { gravity: pull, shotRadius: 0.5 });
  expect([hitOf(-1), hitOf(0, gravity), hitOf(1, gravity)].map(({ time }) => time)).toEqual([
    0,
    0,
    expect.closeTo(0.1, 12),
  ]);
  expect([hitOf(0), hitOf(1)]).toEqual([null, null]);
});

test("no lob hits a target through the wall that it leans on", () => {
  const arena = new Arena({ walls: [20, -99, 20, 99] });
  for (const x of [20.4, Math.fround(20.4)]) {
    for (const shotRadius of [0, 0.3]) {
      const target = { x, y: 1, radius: 0.4 };
      expect(aimClear(arena, mortar, target, { shotRadius })).toBeNull();
      expect(aimClear(arena, { ...mortar, x: 40 }, target, { shotRadius }).vx).toBe(-25);
    }
  }
});

test("one object of options serves every aiming call", () => {
  const options = { gravity, shotRadius: 0.2, segments: 4 };
  const [arena, target] = [new Arena({ walls: GROUND }), { x: 30, y: 1 }];
  const shot = aim(mortar, target, options);
  expect(aimClear(arena, mortar, target, options)).toEqual(shot);
  expect(castArc(arena, mortar, shot, options)).toBeNull();
  expect(sampleArc(mortar, shot, options).x[4]).toBeCloseTo(30, 9);
  expect(() => aim(mortar, target, { shotRadius: -1 })).toThrow(/options\.shotRadius .* -1/);
});

// What each shape touches, and when. `findContacts` shows it pair by pair; the other calls go by the same tests.
import { describe, expect, it } from "vitest";
import { Turn, turnBy } from "../../assembly/geometry/trig.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, findContacts } from "../../src/index.ts";
import { flightOf, KINDS, shapesOf } from "../oracles/hazards.ts";
import { boxWalls } from "../oracles/walls.ts";
import { BACKENDS } from "../support/backends.ts";
import { expectSurvival, many, melee } from "./support.ts";

it("sine and cosine are good to a few roundings, at any angle", () => {
  const random = seededRandom(1);
  for (let k = 0; k < 3000; k++) {
    const angle = k < 99 ? (k * Math.PI) / 4 : random(-1, 1) * 10 ** random(-3, 5);
    turnBy(angle);
    expect(Math.hypot(Turn.cos - Math.cos(angle), Turn.sin - Math.sin(angle))).toBeLessThan(1e-15);
  }
  turnBy(1e90);
  expect(Math.hypot(Turn.cos, Turn.sin)).toBeCloseTo(1, 12);
});

it("every contact is true and none is late, with the same bits on both backends", () => {
  const random = seededRandom(2);
  const touched = [0, 0, 0];
  for (let round = 0; round < 40; round++) {
    const { hazards, walls } = melee(random, 2, round % 4 ? 7 : 0);
    const bodies = many(6, () => {
      return { x: random(-5, 5), y: random(-5, 5), vx: random(-5, 5), vy: random(-5, 5), radius: random(0.1, 0.8) };
    });
    const [found, twin] = BACKENDS.map((backend) => {
      return findContacts(new Arena({ walls, backend }), bodies, hazards, { horizon: 1, walls: true });
    });
    expect(twin).toEqual(found);
    for (const shape of shapesOf(hazards, walls, 1)) {
      const kind = KINDS.indexOf(shape.kind);
      bodies.forEach(({ x, y, vx, vy, radius }, body) => {
        const k = found.body.findIndex(
          (row, k) => row === body && found.kind[k] === kind && found.threat[k] === shape.row,
        );
        expectSurvival(found.time[k] ?? Infinity, [shape], (time) => [x + vx * time, y + vy * time], radius);
        touched[kind] += k >= 0;
      });
    }
    hazards.shots.forEach((shot, row) => {
      const { wall, end } = flightOf(shot, walls, 1);
      expect([found.wall[row], found.wallTime[row]]).toEqual([wall, wall < 0 ? Infinity : expect.closeTo(end, 7)]);
    });
  }
  expect(Math.min(...touched)).toBeGreaterThan(50);
});

describe.each(BACKENDS)("on %s", (backend) => {
  const post = { x: 0, y: 0, radius: 0.5 };
  const timeOf = (hazards, walls = [], body = post, horizon = 4) => {
    return findContacts(new Arena({ walls, backend }), [body], hazards, { horizon }).time[0] ?? Infinity;
  };

  it.each([
    ["a shot that falls", "shots", { x: 0, y: 9, ay: -4, radius: 0.5 }, 2],
    ["one that grazes at the top of its arc", "shots", { x: -2, y: -3, vx: 2, vy: 4, ay: -4, radius: 0.5 }, 1],
    ["a box that slides in", "beams", { x: -9, y: 1, dx: 2, dy: 0, width: 3, vx: 13 }, 0.5],
    ["a beam with no length", "beams", { x: -5, y: 0, dx: 0, dy: 0, radius: 0.5, vx: 2, spin: 3 }, 2],
    ["a beam that sweeps", "beams", { x: -1, y: 0, dx: 0, dy: 9, spin: -1 }, Math.PI / 3],
    [
      "one that has turned since before now",
      "beams",
      { x: -1, y: 0, dx: 0, dy: 9, spin: -1, start: -1 },
      Math.PI / 3 - 1,
    ],
    ["a ring that grows", "blasts", { x: 6.5, y: 0, growth: 3 }, 2],
    ["a ring that closes in", "blasts", { x: 0, y: 0, inner: 4.5, radius: 5, growth: -2 }, 2],
    ["a ring that has passed", "blasts", { x: 1, y: 0, radius: 1, growth: 2, start: -1 }, Infinity],
    ["a fireball", "blasts", { x: 1, y: 0, radius: 1, inner: -99, growth: 2, start: -1 }, 0],
    ["a blast that has shrunk to a point", "blasts", { x: -4.5, y: 0, radius: 1, growth: -9, vx: 2 }, 2],
    ["a cone's edge", "blasts", { x: -3, y: 1.5, radius: 9, dx: 1, dy: 1, angle: Math.PI / 2, vy: -1 }, 1],
    ["a cone of no angle", "blasts", { x: -3.5, y: 0, inner: -9, growth: 1, dx: 1e-300, angle: 0 }, 3],
    ["one that faces away", "blasts", { x: -3, y: 0, radius: 9, dx: -1, angle: 0 }, Infinity],
  ])("times %s", (_, kind, hazard, time) => {
    expect(timeOf({ [kind]: [hazard] })).toEqual(time === Infinity ? time : expect.closeTo(time, 2.9));
    expect(timeOf({ [kind]: [hazard] })).toBeLessThanOrEqual(time + 1e-12);
  });

  it("catches a point with shapes of no thickness", () => {
    const point = { x: 0, y: 0 };
    expect(timeOf({ beams: [{ x: -1, y: 0, dx: 0, dy: 1e9, spin: -1 }] }, [], point)).toBeCloseTo(Math.PI / 2, 5);
    expect(timeOf({ blasts: [{ x: 3, y: 4, growth: 5 }] }, [], point)).toBeCloseTo(1, 9);
    expect(timeOf({ blasts: [{ x: 0, y: 0, radius: 3, inner: 3, growth: -2 }] }, [], point)).toBeCloseTo(1.5, 9);
    expect(timeOf({ shots: [{ x: -3, y: 5, vx: 3, ay: -10 }] }, [], point)).toBeCloseTo(1, 9);
  });

  it("lets nothing out of a room of many walls, whatever meets its joints", () => {
    const random = seededRandom(4);
    for (let round = 0; round < 30; round++) {
      const [sides, far] = [3 + (round % 6), round % 2 ? 0 : 1e5];
      const corners = many(sides, (k) =>
        [Math.cos, Math.sin].map((part) => far + 4 * part((2 * Math.PI * k) / sides + round)),
      );
      const walls = corners.flatMap(([x, y], k) => {
        const [toX, toY] = corners[(k + 1) % sides];
        return [x, y, (x + toX) / 2, (y + toY) / 2, (x + toX) / 2, (y + toY) / 2, toX, toY];
      });
      const from = { x: far + random(-1, 1), y: far + random(-1, 1) };
      const joints = many(2 * sides, (k) => [walls[4 * k] - from.x, walls[4 * k + 1] - from.y]);
      const hazards = {
        shots: joints.flatMap(([vx, vy]) =>
          [0, 6].map((fall) => ({ ...from, vx, vy: vy + fall / 2, ay: -fall, bounces: 50 })),
        ),
        beams: joints.map(([dx, dy]) => ({
          ...from,
          dx: 9 * dx,
          dy: 9 * dy,
          spin: round % 3,
          vx: round % 2 ? 0.1 : 0,
        })),
        blasts: [{ ...from, radius: 99, vy: round % 2 ? 0.1 : 0 }],
      };
      const outside = joints.flatMap(([dx, dy]) => {
        const speed = 1 / Math.hypot(dx, dy);
        const at = { x: from.x + dx * (1 + 9 * speed), y: from.y + dy * (1 + 9 * speed), radius: 2 };
        return [at, { ...at, vx: -dy * speed, vy: dx * speed }, { ...at, vx: dx, vy: dy }];
      });
      const found = findContacts(new Arena({ walls, backend }), outside, hazards, { horizon: 4, walls: true });
      expect(found.count).toBe(0);
      // No corner has trapped a straight shot until its bounces ran out.
      expect(found.wall.filter((wall, row) => row % 2 === 0 && wall >= 0)).toHaveLength(0);
      expect(findContacts(new Arena({ backend }), outside, hazards, { horizon: 4 }).count).toBeGreaterThan(sides);
    }
  });

  it("flashes through a slit, and ends shelter at a wall's tip", () => {
    const slit = [-3, -9, -3, -1e-7, -3, 1e-7, -3, 9];
    expect(timeOf({ beams: [{ x: -4, y: 0, dx: 0, dy: -9, spin: 1 }] }, slit)).toBeCloseTo(Math.PI / 2, 6);
    expect(timeOf({ blasts: [{ x: -4, y: 0, radius: 9 }] }, slit, { ...post, y: -2, vy: 1 })).toBeCloseTo(2, 5);
    expect(timeOf({ blasts: [{ x: -6, y: 0, radius: 9, vx: 1 }] }, [-3, -9, -3, 9])).toBeCloseTo(3, 9);
    expect(timeOf({ beams: [{ x: -6, y: 0, dx: 9, dy: 0, vx: 1 }] }, [-3, -9, -3, 9])).toBeCloseTo(3, 9);
  });

  it("takes a wall that is end on for a wall", () => {
    const pole = [-3, 0, -2, 0];
    expect(timeOf({ beams: [{ x: -6, y: 0, dx: 20, dy: 0, vx: -1 }] }, pole, { ...post, vx: -1 })).toBeCloseTo(2.5, 2);
    expect(timeOf({ blasts: [{ x: -6, y: 0, radius: 9 }] }, pole, { ...post, vx: -1 })).toBeCloseTo(3, 6);
    expect(timeOf({ shots: [{ x: -6, y: 0, ax: 5 }] }, pole)).toBe(Infinity);
    expect(timeOf({ shots: [{ x: -1, y: 0, vx: -1, bounces: 1 }] }, pole)).toBeCloseTo(2.5, 9);
  });

  it("sends every shape out from a wall that it starts on, in f32 too, and a lob back onto it", () => {
    const random = seededRandom(6);
    for (let k = 0; k < 60; k++) {
      const [[dx, dy], round] = [randomDirection(random), k % 2 ? Math.fround : Number];
      const [body, from] = [3, 0].map((along) => ({ x: round(40.1 + along * dx), y: round(17.3 + along * dy) }));
      const walls = [40.1 + 9 * dy, 17.3 - 9 * dx, 40.1 - 7 * dy, 17.3 + 7 * dx];
      const lob = { ...from, vx: 8 * dx, vy: 8 * dy, ax: -8 * dx, ay: -8 * dy };
      const drift = k % 3 ? {} : { vx: -dx, vy: -dy };
      const hazards = {
        shots: [lob],
        beams: [{ ...from, ...drift, dx: 9 * dx, dy: 9 * dy }],
        blasts: [{ ...from, ...drift, growth: 5 }],
      };
      const found = findContacts(new Arena({ walls, backend }), [{ ...body, radius: 0.5 }], hazards, {
        horizon: 4,
        walls: true,
      });
      expect([...found.kind, ...found.wall, ...found.wallTime]).toEqual([0, 1, 2, 0, expect.closeTo(2, 5)]);
    }
  });

  it("heeds only the walls that stop shots", () => {
    const from = { x: -4, y: 0 };
    const hazards = {
      shots: [{ ...from, ax: 9 }],
      beams: [{ ...from, dx: 9, dy: 0, spin: 0.1 }],
      blasts: [{ ...from, radius: 9 }],
    };
    const counts = [Blocks.shots, Blocks.agents + Blocks.sight].map((blocks) => {
      return findContacts(new Arena({ walls: [-2, -9, -2, 9], blocks, backend }), [post], hazards, { horizon: 1 })
        .count;
    });
    expect(counts).toEqual([0, 3]);
  });

  it("keeps a bouncing shot exact, and a dropped one bouncing, for hundreds of bounces", () => {
    const arena = new Arena({ walls: boxWalls(0, 0, 1, 9), backend });
    const shots = [
      { x: 0.5, y: 4, vx: 1, bounces: 999 },
      { x: 0.5, y: 2, ay: -4, bounces: 400 },
    ];
    const { wallTime } = findContacts(arena, [], { shots }, { horizon: 2000, walls: true });
    expect([...wallTime]).toEqual([expect.closeTo(999.5, 6), expect.closeTo(801, 6)]);
  });

  it("takes vanishing rates for none", () => {
    for (let rate = 1e-20; rate > 0; rate /= 1e7) {
      const from = { x: 1, y: 0.5, vx: rate, vy: -rate, radius: 1 };
      const [shots, beams, blasts] = [{ ax: rate }, { dx: rate, dy: 0, spin: rate }, { growth: -rate }].map((own) => {
        return [0, 3].map((y) => ({ ...from, ...own, y }));
      });
      const found = findContacts(
        new Arena({ walls: [5, -9, 5, 9], backend }),
        [post],
        { shots, beams, blasts },
        { horizon: 9 },
      );
      expect([...found.kind, ...found.threat, ...found.time]).toEqual([0, 1, 2, 0, 0, 0, 0, 0, 0]);
    }
  });
});

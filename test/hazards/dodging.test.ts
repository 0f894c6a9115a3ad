import { describe, expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, findContacts } from "../../src/index.ts";
import { seenTouching, shapesOf } from "../oracles/hazards.ts";
import { roomAlong } from "../oracles/route.ts";
import { BACKENDS, rowOf, toColumns } from "../support/backends.ts";
import { expectSurvival, later, many, melee, placeOnMove } from "./support.ts";

const STEP = 1 / 60;
const agent = { x: 0, y: 0, radius: 0.5, maxSpeed: 4 };
const moveOf = (hazards, setting?, who = agent) => rowOf(new Arena(setting).dodge([who], hazards), 0);

/** Plays an agent that makes for a goal. Gives where it ends, the frames in which it is touched, and by what. */
function play(hazards, { seconds = 2, goal = agent, from = agent, ...setting } = {}) {
  const [arena, unit, hits] = [new Arena(setting), { ...agent, ...from }, new Set()];
  let touched = 0;
  for (let frame = 0; frame * STEP < seconds; frame++) {
    const now = later(hazards, frame * STEP);
    Object.assign(unit, { preferredVx: 8 * (goal.x - unit.x), preferredVy: 8 * (goal.y - unit.y) });
    const { vx, vy } = rowOf(arena.dodge([unit], now), 0);
    const { count, threat } = findContacts(arena, [Object.assign(unit, { vx, vy })], now);
    for (const row of threat) hits.add(row);
    touched += count > 0;
    Object.assign(unit, { x: unit.x + vx * STEP, y: unit.y + vy * STEP });
  }
  return { x: unit.x, y: unit.y, touched, hits: [...hits] };
}

describe("among random hazards", () => {
  it("tells the true survival and damage, keeps off walls, and has the same bits on both backends", () => {
    const random = seededRandom(1);
    const counts = { dodged: 0, hurt: 0 };
    for (let round = 0; round < 80; round++) {
      const { hazards, walls } = melee(random, 1 + (round % 4), round % 2 ? 6 : 0);
      const who = { ...agent, preferredVx: random(-2, 2), preferredVy: random(-2, 2), team: 0 };
      const move = moveOf(hazards, { walls }, who);
      const columns = Object.fromEntries(Object.entries(hazards).map(([kind, rows]) => [kind, toColumns(rows)]));
      expect(moveOf(columns, { walls, backend: "js" }, who)).toEqual(move);
      const [shapes, placeAt] = [shapesOf(hazards, walls, 1, 0), placeOnMove(who, move)];
      expectSurvival(move.survival, shapes, placeAt, who.radius);
      const [least, most] = [1, 1.2].map((wider) => {
        const met = shapes.filter((shape) => seenTouching(shape, placeAt, wider * who.radius) < Infinity);
        return met.reduce((sum, { hazard }) => sum + hazard.damage, 0);
      });
      expect(move.damage).toBeGreaterThanOrEqual(least);
      expect(move.damage).toBeLessThanOrEqual(most);
      expect(roomAlong(walls, [0, 0, ...placeAt(1)])).toBeGreaterThan(0.4999);
      counts.dodged += move.damage === 0 && move.vx !== who.preferredVx;
      counts.hurt += move.damage > 0;
    }
    expect(Math.min(counts.dodged, counts.hurt)).toBeGreaterThan(12);
  });

  it.each([false, true])(
    "gives a crowd true moves, with separate %s; and without, each the one that it gets alone",
    (separate) => {
      const random = seededRandom(2);
      const spread = (rows) => rows.map((row) => ({ ...row, x: random(0, 60), y: random(0, 60) }));
      const scene = melee(random, 25, 0).hazards;
      const hazards = { shots: spread(scene.shots), beams: spread(scene.beams), blasts: spread(scene.blasts) };
      const crowd = spread(many(400, () => ({ ...agent, preferredVx: random(-3, 3) })));
      const arena = new Arena({ walls: [30, 9, 31, 50] });
      const moves = arena.dodge(crowd, hazards, { separate });
      expect(new Arena({ walls: [30, 9, 31, 50], backend: "js" }).dodge(crowd, hazards, { separate })).toEqual(moves);
      crowd.forEach((one, row) => {
        const { vx, vy, duration, survival } = rowOf(moves, row);
        const rest = { radius: 0.5, x: one.x + vx * duration, y: one.y + vy * duration, start: duration };
        const { time } = findContacts(arena, [{ ...one, vx, vy, end: duration }, rest], hazards, { horizon: 1 });
        expect(Math.min(...time, 9)).toBeCloseTo(Math.min(survival, 9), 3);
        if (!separate) expect(rowOf(arena.dodge([one], hazards), 0)).toEqual(rowOf(moves, row));
      });
      expect(moves.damage.filter((damage) => damage > 0).length).toBeGreaterThan(10);
    },
  );

  it("gives straight shots the safe moves of a plain table", () => {
    const random = seededRandom(3);
    let dodged = 0;
    for (let round = 0; round < 100; round++) {
      const { hazards, walls } = melee(random, 8, 4);
      const shots = hazards.shots.map(({ ax, ay, bounces, throughWalls, ...shot }) => shot);
      const plain = moveOf(shots, { walls });
      expect(plain).not.toHaveProperty("damage");
      if (plain.survival === Infinity) expect(moveOf({ shots }, { walls })).toEqual({ ...plain, damage: 0 });
      dodged += plain.survival === Infinity && plain.duration > 0;
    }
    expect(dodged).toBeGreaterThan(20);
  });
});

describe("with no safe plan", () => {
  const alley = { bounds: [-0.5, -1.2, 0.5, 1.2] };
  const volley = (first, second) => ({
    shots: [
      { x: -6, y: 0.7, vx: 15, radius: 0.5, damage: first },
      { x: 6.5, y: -0.7, vx: -15, radius: 0.5, damage: second },
    ],
  });

  it("takes the pellet and not the rocket, whichever comes first", () => {
    expect(play(volley(1, 30), alley).hits).toEqual([0]);
    expect(play(volley(Infinity, 30), alley).hits).toEqual([1]);
  });

  it("at equal damage, is hit as late as it can be", () => {
    const move = moveOf({ blasts: [{ x: -3, y: 0, growth: 9 }] });
    expect([move.vx, move.damage, move.survival]).toEqual([4, 1, expect.closeTo(0.5, 6)]);
  });

  it("avoids a hazard of no damage where it can", () => {
    expect(moveOf({ blasts: [{ x: 0.5, y: 0, radius: 1, start: 0.5, damage: 0 }] }).survival).toBe(Infinity);
  });

  it("makes for the nearest rim of a fire that it cannot get out of in time", () => {
    const move = moveOf({ blasts: [{ x: 0, y: 2, radius: 5, start: 0.2 }] });
    expect([move.survival, move.vy]).toEqual([0.2, -4]);
  });

  it("leaves a fire by a way that touches no other", () => {
    const blasts = [
      { x: 0.5, y: 0, radius: 1.5 },
      { x: -2, y: 0, radius: 1.2 },
    ];
    const { touched, hits } = play({ blasts }, { seconds: 0.6, goal: { x: 9, y: 9 } });
    expect([touched < 36, hits]).toEqual([true, [0]]);
  });

  it.each([
    [2, 1.3],
    [4, 1.5],
  ])("wades out of a field of fires that reaches %d each way, and not through a worse one", (reach, slower) => {
    const side = 2 * reach + 1;
    const blasts = many(side * side, (k) => ({
      x: 1.5 * ((k % side) - reach),
      y: 1.5 * (Math.floor(k / side) - reach),
      radius: 1,
    }));
    blasts.push({ x: 1.5 * reach, y: 0, radius: 1, damage: 50 });
    const { touched, hits } = play({ blasts }, { seconds: 3, from: { x: 0.6, y: 0.2 }, goal: { x: 0, y: 0 } });
    expect(touched * STEP).toBeLessThan((slower * (1.5 * reach + 1.5)) / agent.maxSpeed);
    expect(hits).not.toContain(side * side);
  });
});

describe("frame after frame", () => {
  it.each([
    ["a lob", { shots: [{ x: -6, y: 0, vx: 6, vy: 8, ay: -16, radius: 0.4 }] }, []],
    ["a rebound", { shots: [{ x: -4, y: 0, vx: -4, vy: 0, radius: 0.3, bounces: 1 }] }, [-5, -9, -5, 9]],
    ["a slam", { beams: [{ x: -5, y: 0.3, dx: 10, dy: 0, width: 3, start: 0.8, end: 1 }] }, []],
    ["a sweep", { beams: [{ x: -3, y: 0, dx: 3, dy: -3, radius: 0.1, spin: 1 }] }, []],
    ["a breath", { blasts: [{ x: -5, y: 0, dx: 1, angle: 0.6, inner: -99, growth: 6, end: 1.3 }] }, []],
    ["a bomb, behind a pillar", { blasts: [{ x: -6, y: 0, radius: 50, start: 0.9, end: 1 }] }, [-1, 1.5, -1, 2.5]],
  ])("gets out of the way of %s, and comes back", (_, hazards, walls) => {
    expect(findContacts(new Arena({ walls }), [agent], hazards, { horizon: 3 }).count).toBe(1);
    const { x, y, touched } = play(hazards, { walls, seconds: 3.5 });
    expect([touched, Math.hypot(x, y) < 0.01]).toEqual([0, true]);
  });

  it.each([
    ["a fire", { blasts: [{ x: 4, y: 0, radius: 1.5 }] }],
    ["a box", { beams: [{ x: 4, y: 0, dx: 2, dy: 0, width: 3 }] }],
    ["a cone", { blasts: [{ x: 3, y: 0, dx: 1, angle: 1, radius: 3 }] }],
  ])("walks round %s that lasts, and stops at its rim for a goal inside", (_, hazards) => {
    expect(play(hazards, { seconds: 6, goal: { x: 9, y: 0 } })).toMatchObject({ x: expect.closeTo(9, 2), touched: 0 });
    const [sooner, rest] = [5, 6].map((seconds) => play(hazards, { seconds, goal: { x: 4.5, y: 0.4 } }));
    expect([rest.touched, Math.hypot(rest.x - sooner.x, rest.y - sooner.y) < 0.1]).toEqual([0, true]);
  });
});

describe.each(BACKENDS)("input, on %s", (backend) => {
  const dodge = (hazards, options?) => new Arena({ backend }).dodge([{ ...agent, maxSpeed: 0 }], hazards, options);
  const beam = { x: -1, y: 0, dx: 2, dy: 0 };

  it("takes no hazards, any form of table, and listed rows alone", () => {
    expect(rowOf(dodge({}), 0)).toMatchObject({ survival: Infinity, damage: 0 });
    expect(dodge({ shots: undefined, beams: new Set([beam]), blasts: { x: 0, y: 0, damage: 2 } }).damage[0]).toBe(3);
    expect(dodge({ beams: { ...beam, start: [NaN, 0.5, 0], rows: [1] } }).survival[0]).toBe(0.5);
  });

  it("reads no new field of a plain table", () => {
    expect(dodge([{ x: 0, y: 0, damage: "high", ax: NaN, bounces: -1 }])).toEqual(dodge([{ x: 0, y: 0 }]));
  });

  it.each([
    [{ lasers: [] }, /threats\.lasers is none of shots, beams, blasts/],
    [{ shots: null }, /threats\.shots must be/],
    [{ shots: [{ x: 0, y: 0, bounces: 1001 }] }, /shots\[0\]\.bounces .* 0 to 1000, not 1001/],
    [{ shots: { x: 0, y: 0, bounces: [0, 1, 0.5], rows: [2] } }, /shots\.bounces\[2\] .* not 0\.5/],
    [{ beams: [beam, { ...beam, throughWalls: 0.5 }] }, /beams\[1\]\.throughWalls must be 0 or 1/],
    [{ beams: { ...beam, spin: -7000 } }, /beams\.spin .* 1000 turns .* -7000/],
    [{ beams: [{ x: 0, y: 0, dx: 1 }] }, /beams\[0\]\.dy .* undefined/],
    [{ blasts: [{ x: 0, y: 0, radius: 1, inner: 2 }] }, /blasts\[0\]\.inner .* radius, 1, not 2/],
    [{ blasts: [{ x: 0, y: 0, angle: 1 }] }, /blasts\[0\]\.angle of 1 .* dx and dy/],
    [{ blasts: [{ x: 0, y: 0, damage: -1 }] }, /blasts\[0\]\.damage .* -1/],
  ])("refuses bad hazards %# by name", (hazards, message) => {
    expect(() => dodge(hazards)).toThrow(message);
  });

  it("counts only the turns that a beam makes in its life", () => {
    expect(dodge({ beams: [{ ...beam, spin: 7000, end: 0.5 }] }).damage[0]).toBe(1);
  });
});

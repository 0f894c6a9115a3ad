import { Arena, findContacts } from "dodgekit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BACKENDS } from "../support/backends.ts";
import { allCalls, expectAgreement, expectSameBits, openPool, skirmish, watchedWorkers } from "./support.ts";

const { units, threats, walls, bounds } = skirmish(400, 1);

describe.each([true, false])("with shared memory: %s", (shared) => {
  test.each(BACKENDS)("gives one thread's bits for batches of any size, on %s", async (backend) => {
    const arena = new Arena({ bounds, backend });
    const { orders, createWorker } = watchedWorkers();
    const pool = openPool(arena, { createWorker }, shared);
    expect(pool.shared).toBe(shared);
    const agrees = async (count: number, seed: number) => {
      const scene = skirmish(count, seed);
      arena.setWalls(scene.walls);
      await expectAgreement(pool, arena, scene.units, scene.threats);
    };
    await fc.assert(fc.asyncProperty(fc.nat(150), fc.nat(), agrees), {
      seed: 1,
      numRuns: 9,
      examples: [0, 1, 2, 3].map((count): [number, number] => [count, 1]),
    });
    expect(orders[0].backend).toBe(backend);
    expect(orders.at(-1).call.tables[0].values.buffer instanceof SharedArrayBuffer).toBe(shared);
  });

  test("takes every form of table, and crowds that are hard to part", async () => {
    const arena = new Arena({ walls, bounds });
    const pool = openPool(arena, { threads: 4 }, shared);
    const convert = (change) => Object.entries(units).map(([key, v]) => [key, typeof v === "number" ? v : change(v)]);
    const forms = [
      Array.from(units.x, (_, row) => Object.fromEntries(convert((column) => column[row]))),
      Object.fromEntries(convert((column) => Float32Array.from(column))),
      Object.fromEntries(convert((column) => [...column])),
      { ...units, count: 77 },
      { ...units, rows: Array.from({ length: 150 }, (_, k) => (k * k) % 397) },
      { ...units, rows: [] },
      { ...units, x: 9 },
      { ...units, x: 9, y: 7, count: 60 },
      { ...units, x: units.x.map((x) => 20 * Math.round(x / 20)), y: 7 },
      { ...units, team: undefined },
      { ...units, team: units.team.map((team) => team - 1) },
      { ...units, range: undefined, x: units.x.map((x, row) => x + 900 * units.team[row]) },
    ];
    for (const form of forms) {
      await expectAgreement(pool, arena, form, threats);
      await expectAgreement(pool, arena, form, { ...threats, rows: [300, 5, 6, 90] });
    }
    await expectAgreement(pool, arena, units, []);
  });

  test("reads input, walls and doors at the call, and settles overlapping calls in order", async () => {
    const scene = skirmish(300, 2);
    const rows = Array.from({ length: 200 }, (_, k) => k);
    const crowd = { ...scene.units, rows };
    const arena = new Arena({ walls });
    const pool = openPool(arena, {}, shared);
    const [expected, promised, settled] = [[], [], []];
    for (let frame = 0; frame < 8; frame++) {
      expected.push(...allCalls(arena, crowd, scene.threats));
      promised.push(...allCalls(pool, crowd, scene.threats));
      crowd.x.reverse();
      scene.threats.vy.reverse();
      rows[frame] = 299 - frame;
      if (frame === 4) arena.setWalls(scene.walls);
      arena.setWallEnabled(frame % 3, frame === 3);
    }
    const results = await Promise.all(promised.map((promise, k) => promise.finally(() => settled.push(k))));
    expectSameBits(results, expected);
    expect(settled).toEqual([...promised.keys()]);
  });
});

test.each([1, 1e6])("fills `out` as the arena does, but never during the call, with minRows %i", async (minRows) => {
  const arena = new Arena({ walls });
  const pool = openPool(arena, { minRows });
  const blank = () => ({ vx: new Float32Array(500).fill(7), vy: new Float64Array(3) });
  const out = blank();
  const { vx } = out;
  const promise = pool.dodge(units, threats, undefined, out);
  expect(out).toEqual(blank());
  expect(await promise).toBe(out);
  expect(out.vx).toBe(vx);
  expectSameBits([out], [arena.dodge(units, threats, undefined, blank())]);

  const army = { ...units, lastTarget: Int32Array.from(units.lastTarget) };
  const shots = arena.chooseShots(army, army);
  expectSameBits([await pool.chooseShots(army, army, undefined, { target: army.lastTarget })], [shots]);
  expect(army.lastTarget).toEqual(shots.target);
});

test("rejects bad input with the arena's own errors, and works afterwards", async () => {
  const arena = new Arena({ walls });
  const pool = openPool(arena);
  const spoiled = (field, row, value) => ({ ...units, [field]: [...units[field]].with(row, value) });
  const misuses = [
    (on) => on.dodge(spoiled("x", 390, NaN), threats),
    (on) => on.dodge(spoiled("radius", 3, "1"), threats),
    (on) => on.dodge(units, null),
    (on) => on.dodge(units, threats, { horizn: 1 }),
    (on) => on.dodge(units, threats, undefined, { vx: [] }),
    (on) => on.raycastAll({ ...spoiled("dx", 399, -0), dy: 0, rows: [399, 1, 2] }),
    (on) => on.raycastAll({ ...units, dx: 0, dy: 0 }),
    (on) => on.raycastAll(units, 5),
    (on) => on.chooseShots(spoiled("lastTarget", 200, 0.5), units),
    (on) => on.chooseShots(units, units, { minHitChance: 2 }),
  ];
  for (const misuse of misuses) {
    const expected = await (async () => misuse(arena))().catch((error) => error);
    expect(expected).toBeInstanceOf(Error);
    await expect(misuse(pool)).rejects.toEqual(expected);
  }
  await expectAgreement(pool, arena, units, threats);
});

test("gives the same bits when its first call outgrows the kernels' memory", async () => {
  const scene = skirmish(30_000, 3);
  const arena = new Arena();
  const moves = await openPool(arena, { threads: 2, minRows: undefined }).dodge(scene.units, scene.threats);
  expectSameBits([moves], [arena.dodge(scene.units, scene.threats)]);
});

describe.each([true, false])("hazards and contacts, with shared memory: %s", (shared) => {
  test.each(BACKENDS)("give one thread's bits, on %s", async (backend) => {
    const arena = new Arena({ walls, backend });
    const pool = openPool(arena, {}, shared);
    const hazards = {
      shots: { ...threats, ay: -9, bounces: 1, rows: [399, 7, 8, 9, 200, 201, 350] },
      beams: { ...units, dx: 6, spin: 1, start: 0.3, count: 20 },
      blasts: { ...threats, growth: 2, damage: 3, count: 15 },
    };
    expectSameBits([await pool.dodge(units, hazards)], [arena.dodge(units, hazards)]);
    const listed = { ...units, rows: Array.from({ length: 150 }, (_, k) => (k * k) % 397) };
    for (const first of [undefined, "body", "threat"]) {
      for (const [bodies, others] of [
        [units, hazards],
        [listed, threats],
        [listed, listed],
        [units, units],
      ]) {
        const options = { horizon: 0.5, walls: true, first };
        const expected = findContacts(arena, bodies, others, options);
        expect(expected.count).toBeGreaterThan(4);
        expect(await pool.findContacts(bodies, others, options)).toEqual(expected);
      }
    }
    expect(await pool.findContacts([], threats, { walls: true })).toEqual(
      findContacts(arena, [], threats, { walls: true }),
    );
    await expect(pool.findContacts(units, { beams: threats })).rejects.toThrow(/beams\.dx/);
  });
});

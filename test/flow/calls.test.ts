import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, FlowField } from "../../src/index.ts";
import { boxWalls } from "../oracles/walls.ts";
import { BACKENDS, toColumns } from "../support/backends.ts";
import { block, unit } from "./support.ts";

const ORIGIN = { x: 0, y: 0 };
const NORTH = { dx: 0, dy: 1 };
const MODES = [{}, { settle: false }, { within: 2 }, { ranks: NORTH }];

describe.each(BACKENDS)("%s", (backend) => {
  const fieldOf = (options, goals = [ORIGIN], radius = 0.5) =>
    new FlowField(new Arena({ backend, ...options }), goals, { radius });

  test("the last step is short, by the arena's step unless one is given, and a paused game has an answer", () => {
    const speed = (options, x = -1) =>
      fieldOf({ step: 0.5 }).steer([unit(x, 0)], { settle: false, ...options }).preferredVx[0];
    expect([speed(), speed({ step: 1 }), speed({ step: 0 }), speed({ step: 0 }, 0)]).toEqual([2, 1, 4, 0]);
  });

  test("a chart that is handed over in many loads leads as it does when it is whole", () => {
    const random = seededRandom(3);
    const posts = Array.from({ length: 300 }, () => [random(-90, 90), random(-90, 90)]);
    const arena = new Arena({ walls: posts.flatMap(([x, y]) => [x, y, x + 1, y + 1]), backend });
    const units = Array.from({ length: 50 }, () => unit(random(95, 120), random(-90, 90)));
    const [first, second] = [0, 1].map(() => new FlowField(arena, [{ x: -95, y: 0 }], { radius: 0.5 }).steer(units));
    expect(second).toEqual(first);
    for (const [k, { x, y }] of units.entries()) expect(first.remaining[k] / Math.hypot(x + 95, y)).toBeCloseTo(1, 1);
  });

  test("columns, listed rows and the caller's own arrays", () => {
    const rows = block(-9, 1, 3, 1);
    const field = fieldOf();
    const table = toColumns(rows);
    expect(field.steer(table)).toEqual(field.steer(new Set(rows)));
    const listed = field.steer({ ...table, rows: [2] });
    expect(Array.from(listed.remaining)).toEqual([Infinity, Infinity, field.steer(rows).remaining[2]]);
    table.preferredVx.fill(7);
    expect(field.steer({ ...table, rows: [2] }, undefined, table)).toBe(table);
    expect(Array.from(table.preferredVx)).toEqual([7, 7, listed.preferredVx[2]]);
  });

  test("goals are copied, and places come only with ranks", () => {
    const goal = { x: 3, y: 0 };
    const field = fieldOf({}, [goal]);
    goal.x = 5;
    expect(field.steer([unit(0, 0)])).toEqual({
      preferredVx: Float64Array.of(4),
      preferredVy: Float64Array.of(0),
      remaining: Float64Array.of(3),
    });
    field.setGoals([goal]);
    expect(field.steer([unit(0, 0)], { ranks: NORTH }).placeX[0]).toBe(5);
  });

  test.each(MODES)("odd crowds get finite velocities within their top speeds: %j", (options) => {
    const walls = [1, -3, 1, 3];
    const crowds = [
      [],
      block(3, 0, 6, 6, {}, 0).map((one) => ({ ...one, x: 3, y: 0 })),
      block(-2, -2, 6, 6, { radius: 0 }),
      block(-2, -2, 6, 6, (k) => ({ radius: 0.5 / 1000 ** (k % 3), maxSpeed: [0, 1e-9, 1e9, 4][k % 4] })),
      block(-1e15, -1e15, 6, 6, {}, 1e15),
      block(-3, -3, 9, 9, {}, 0.7).map((one, k) => ({ ...one, x: one.x + (k % 2) * 7 * 2 ** 30 })),
    ];
    for (const crowd of crowds) {
      for (const step of [0, 1 / 60, 100]) {
        const { preferredVx, preferredVy, remaining } = fieldOf({ walls }).steer(crowd, { ...options, step });
        const isSound = ({ maxSpeed, x, y }, k) =>
          Math.hypot(preferredVx[k], preferredVy[k]) <= maxSpeed * (1 + 1e-12) &&
          remaining[k] >= Math.hypot(x, y) * (1 - 1e-12) &&
          remaining[k] < Infinity;
        expect(crowd.filter((one, k) => !isSound(one, k))).toEqual([]);
      }
    }
  });

  test.each(MODES)("with no goal, or no room anywhere, all stand: %j", (options) => {
    for (const field of [fieldOf({}, []), fieldOf({ bounds: [0, 0, 0.5, 9] })]) {
      const { preferredVx, remaining } = field.steer([unit(0.2, 3)], options);
      expect([preferredVx[0], remaining[0]]).toEqual([0, Infinity]);
    }
  });

  test("in a room too small for the ranks, the nearest get the places and the rest keep their own", () => {
    const crowd = block(-1, -1, 4, 4, {}, 0.7);
    const { placeX, placeY } = fieldOf({ walls: boxWalls(-1.6, -1.6, 1.6, 1.6) }).steer(crowd, { ranks: NORTH });
    const placed = crowd.filter(({ x, y }, k) => placeX[k] !== x || placeY[k] !== y);
    expect(placed).toEqual([5, 6, 9, 10].map((k) => crowd[k]));
  });
});

test("misuse is refused by name, before anything is written", () => {
  const arena = new Arena();
  const field = new FlowField(arena, [ORIGIN], { radius: 0.5 });
  const out = { remaining: Float64Array.of(7, 7) };
  const steer =
    (options, agents = [unit(1, 1)]) =>
    () =>
      field.steer(agents, options, out);
  const refusals = [
    [() => new FlowField({}, [ORIGIN], { radius: 1 }), TypeError, "arena must be an Arena"],
    [() => new FlowField(arena, [ORIGIN]), TypeError, "options.radius must be"],
    [() => new FlowField(arena, [ORIGIN], { radius: -1 }), RangeError, "options.radius must be"],
    [() => field.setGoals([ORIGIN, { x: NaN, y: 0 }]), RangeError, "goals[1].x must be"],
    [steer({ setle: true }), TypeError, "options.setle is not an option"],
    [steer({ within: -1 }), RangeError, "options.within must be"],
    [steer({ ranks: { dx: 0, dy: 0 } }), RangeError, "options.ranks.dx and dy"],
    [steer({ ranks: { ...NORTH, gap: -1 } }), RangeError, "options.ranks.gap must be"],
    [
      () => new FlowField(arena, [ORIGIN, ORIGIN], { radius: 1 }).steer([], { ranks: NORTH }),
      RangeError,
      "one goal, not 2",
    ],
    [
      steer({}, [unit(1, 1), unit(3, 3, { radius: 0.6 })]),
      RangeError,
      "agents[1].radius must be at most the field's radius, 0.5, not 0.6",
    ],
    [
      steer({}, { x: [1, 2], y: 0, radius: [9, 2], maxSpeed: 1, rows: [1] }),
      RangeError,
      "agents.radius[1] must be at most the field's radius, 0.5, not 2",
    ],
  ];
  for (const [call, Kind, message] of refusals) {
    expect(call).toThrow(Kind);
    expect(call).toThrow(message);
  }
  expect(Array.from(out.remaining)).toEqual([7, 7]);
  expect(field.steer([unit(3, 4, { radius: 9, maxSpeed: 0 })]).remaining[0]).toBe(5);
});

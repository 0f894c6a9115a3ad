import { expect, test } from "vitest";
import { Arena, columns } from "../../src/index.ts";

const sprites = [
  { at: [0, 0], speed: 3 },
  { at: [4, 0.1], speed: 5 },
];

test("functions and constants become f64 columns", () => {
  expect(columns(sprites, { x: (s) => s.at[0], y: (s) => s.at[1], radius: 8, team: undefined })).toStrictEqual({
    x: Float64Array.of(0, 4),
    y: Float64Array.of(0, 0.1),
    radius: Float64Array.of(8, 8),
    count: 2,
  });
});

test("any iterable will do, and it is walked once", () => {
  const read = { a: (k: number) => k, b: (k: number) => -k };
  const expected = { a: Float64Array.of(1, 2), b: Float64Array.of(-1, -2), count: 2 };
  for (const items of [new Set([1, 2]), Uint32Array.of(1, 2), [1, 2].values()]) {
    expect(columns(items, read)).toEqual(expected);
  }
});

test("the result is a table, even when it is empty", () => {
  const read = { x: (s) => s.at[0], y: (s) => s.at[1], maxSpeed: (s) => s.speed, radius: 0.5 };
  const rows = sprites.map(({ at: [x, y], speed }) => ({ x, y, maxSpeed: speed, radius: 0.5 }));
  const threats = [{ x: -5, y: 0, vx: 10 }];
  const arena = new Arena();
  expect(arena.dodge(columns(sprites, read), threats)).toEqual(arena.dodge(rows, threats));
  expect(arena.dodge(columns([], read), threats).vx).toHaveLength(0);
});

test.each([
  [null, { x: 1 }, /items must be iterable, not null/],
  [7, { x: 1 }, /items must be iterable, not 7/],
  [sprites, undefined, /read must be an object/],
  [sprites, { x: "at" }, /read\.x must be a number or a function, not "at"/],
  [sprites, { x: (s) => (s.speed > 3 ? undefined : 1) }, /read\.x must give a number, but gave undefined for row 1/],
  [sprites, { count: 2 }, /read\.count/],
  [sprites, { rows: 2 }, /read\.rows/],
])("misuse %# is refused by name", (items, read, message) => {
  expect(() => columns(items, read)).toThrow(TypeError);
  expect(() => columns(items, read)).toThrow(message);
});

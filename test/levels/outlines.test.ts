import fc from "fast-check";
import { expect, test } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { wallsFromGrid, wallsFromPolygons } from "../../src/index.ts";
import { distanceToWall, eachWall, gapToWall } from "../oracles/walls.ts";

test("a grid's walls lie once on each edge between solid and empty, and nowhere else", () => {
  const property = fc.property(fc.array(fc.integer({ min: -1, max: 2 }), { minLength: 20, maxLength: 20 }), (tiles) => {
    const walls = eachWall(wallsFromGrid(tiles, { columns: 5, tileSize: 2 }));
    const solid = (x, y) => x >= 0 && x < 5 && tiles[5 * y + x] > 0;
    const through = (x, y) => walls.filter((wall) => distanceToWall(wall, x, y) < 0.1).length;
    for (let y = 0; y <= 4; y++) {
      for (let x = 0; x <= 5; x++) {
        expect(through(2 * x + 1, 2 * y)).toBe(Number(solid(x, y) !== solid(x, y - 1)));
        expect(through(2 * x, 2 * y + 1)).toBe(Number(solid(x, y) !== solid(x - 1, y)));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("straight runs are merged", () => {
  expect([...wallsFromGrid([true, true, true], { columns: 3, tileSize: 1 })]).toEqual([
    0, 0, 3, 0, 0, 1, 3, 1, 0, 0, 0, 1, 3, 0, 3, 1,
  ]);
  expect(wallsFromGrid([], { columns: 3, tileSize: 1 })).toHaveLength(0);
});

test("polygons are closed, in either form", () => {
  const triangle = [0, 0, 4, 0, 4, 0, 0, 3, 0, 3, 0, 0];
  expect([...wallsFromPolygons([[0, 0, 4, 0, 0, 3]])]).toEqual(triangle);
  expect([
    ...wallsFromPolygons([
      [
        [0, 0],
        [4, 0],
        [0, 3],
        [0, 0],
      ].map(([x, y]) => ({ x, y })),
    ]),
  ]).toEqual(triangle);
  expect([...wallsFromPolygons([[], [1, 2], Float32Array.of(1, 2, 3, 4)])]).toEqual([1, 2, 1, 2, 1, 2, 3, 4]);
});

test("bad maps and outlines are refused by name", () => {
  expect(() => wallsFromGrid([1, 0, 1], { columns: 2, tileSize: 1 })).toThrow(/3 tiles.* 2 columns/);
  expect(() => wallsFromGrid([1, "#"], { columns: 2, tileSize: 1 })).toThrow(/tiles\[1\] .* "#"/);
  expect(() => wallsFromGrid([1], { columns: 1, tileSize: 0 })).toThrow(/grid.tileSize .* 0/);
  expect(() => wallsFromPolygons([[0, 0, 1]])).toThrow(/polygons\[0\] .* length is 3/);
  expect(() => wallsFromPolygons([[], [{ x: 0, y: NaN }]])).toThrow(/polygons\[1\]\[0\].y .* NaN/);
});

test("a generated level is closed and connected, and its spawn points are clear", () => {
  const { walls, spawns, bounds } = generateLevel({ seed: 5, walls: 120, spawns: 400, clearance: 1.5 });
  const list = eachWall(walls);
  const corners = list.flatMap(([ax, ay, bx, by]) => [`${ax} ${ay}`, `${bx} ${by}`]).sort();
  expect(corners.every((corner, k) => corner === corners[k ^ 1])).toBe(true);
  expect(walls.every((value, k) => value > 0 && value < bounds[2 + (k % 2)])).toBe(true);
  let unreached = Array.from({ length: 400 }, (_, k) => [spawns[2 * k], spawns[2 * k + 1]]);
  expect(unreached.every(([x, y]) => list.every((wall) => distanceToWall(wall, x, y) >= 1.5))).toBe(true);
  for (const reached = [unreached.pop()]; reached.length > 0; ) {
    const from = reached.pop();
    const seen = unreached.filter((to) => list.every((wall) => gapToWall(wall, ...from, ...to) > 0));
    unreached = unreached.filter((point) => !seen.includes(point));
    reached.push(...seen);
  }
  expect(unreached).toEqual([]);
});

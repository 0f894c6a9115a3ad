import fc from "fast-check";
import { expect, test } from "vitest";
import { Blocks, levelFromGrid } from "../../src/index.ts";
import { drawing, turnsRound } from "./support.ts";

test("each tile is inside the outline of its own kind once, and of no other", () => {
  const property = fc.property(fc.array(fc.constantFrom(0, 1, 3, 4, 7), { minLength: 20, maxLength: 20 }), (tiles) => {
    const level = levelFromGrid(tiles, {
      columns: 5,
      tileSize: { x: 3, y: 0.1 },
      origin: { x: -4, y: 9 },
      blocks: Number,
    });
    for (const bit of [Blocks.agents, Blocks.shots, Blocks.sight]) {
      const turns = tiles.map((_, k) => turnsRound(level, -2.5 + 3 * (k % 5), 9.05 + 0.1 * Math.floor(k / 5), bit));
      expect(turns).toEqual(tiles.map((tile) => (tile & bit ? 1 : 0)));
    }
    expect(level.bounds).toEqual([-4, 9, 11, 9.4]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("rows, letters and flat lists give the same level, with runs merged", () => {
  const level = levelFromGrid([[0, 5, true], Int8Array.of(-1, 1, 1)], { tileSize: 2 });
  expect([...level.blocks]).toEqual([15, 15, 15, 15]);
  expect(drawing(level)).toEqual([".##", ".##"]);
  const blocks = (tile) => (tile === "#" || tile === "rock" ? Blocks.all : 0);
  expect(levelFromGrid([".##", ".##"], { tileSize: 2, blocks })).toEqual(level);
  expect(levelFromGrid([".##", ".##"], { columns: 3, tileSize: 2, blocks })).toEqual(level);
  expect(levelFromGrid(".##.##", { columns: 3, tileSize: 2, blocks })).toEqual(level);
  expect(levelFromGrid(["sky", "rock", "rock", "sky", "rock", "rock"], { columns: 3, tileSize: 2, blocks })).toEqual(
    level,
  );
});

test.each([
  [[[1, 0], [1]], {}, /tiles\[1\] has 1 tiles.* 2 columns/],
  [[[1], 1], {}, /tiles\[1\] must be an array/],
  [["#."], {}, /tiles\[0\]\[0\] .* "#"/],
  [[1, 0], {}, /grid.columns/],
  [[[]], {}, /at least one tile/],
  [["abc", "def", "ghi"], { columns: 3, blocks: () => 0 }, /3 rows of letters, or a flat list.*leave out grid.columns/],
  [[[0, 1]], { blocks: (tile) => (tile ? true : 0) }, /grid.blocks\(tiles\[0\]\[1\]\) .* true/],
  [[[1]], { blocks: () => Blocks.solid }, /grid.blocks.* 8/],
  [[[1]], { blocks: 7 }, /grid.blocks must be a function/],
  [[[1]], { tileSize: { x: 1, y: 0 } }, /grid.tileSize.y .* 0/],
  [[[1]], { origin: { x: NaN, y: 0 } }, /grid.origin.x .* NaN/],
  [[[1]], { size: 1 }, /grid.size is not an option/],
])("%j with %o is refused", (tiles, grid, message) => {
  expect(() => levelFromGrid(tiles, { tileSize: 1, ...grid })).toThrow(message);
});

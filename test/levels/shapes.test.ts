// Where the shapes of a Tiled map come to lie.
import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { levelFromTiled } from "../../src/index.ts";
import { distanceToWall, eachWall } from "../oracles/walls.ts";
import { extentOf, layer, objects, property, tmx, turnsRound } from "./support.ts";

const [FLIP_X, FLIP_Y, SWAP] = [2 ** 31, 2 ** 30, 2 ** 29];
const shape = (attributes, inside = "") =>
  levelFromTiled(tmx(objects(`<object name="it" ${attributes}>${inside}</object>`)));
const polygon = (points) => shape("", `<polygon points="${points}"/>`);
/** Tile 1 blocks by a box of 4 by 2 at its top left. */
const CORNER = '<tile id="0"><objectgroup><object width="4" height="2"/></objectgroup></tile>';

function expectBox(level, box) {
  expect(extentOf(level)).toEqual(box);
  expect(turnsRound(level, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2)).toBe(1);
}

test.each([
  [0, [0, 0, 4, 2]],
  [FLIP_X, [6, 0, 10, 2]],
  [FLIP_Y, [0, 8, 4, 10]],
  [FLIP_X + FLIP_Y, [6, 8, 10, 10]],
  [SWAP, [0, 0, 2, 4]],
  [SWAP + FLIP_X + 2 ** 28, [8, 0, 10, 4]],
  [SWAP + FLIP_Y, [0, 6, 2, 10]],
  [SWAP + FLIP_X + FLIP_Y, [8, 6, 10, 10]],
])("a tile with the flips %i has its shape at %j", (flips, box) => {
  expectBox(levelFromTiled(tmx(layer("Ground", [1 + flips, 0, 0, 0, 0, 0]), { tiles: CORNER })), box);
});

test.each([
  ["a tall tile", 'tileheight="30"', "", 1, [0, -20, 4, -18]],
  ["a tall tile on its side", 'tileheight="30"', "", 1 + SWAP, [0, 0, 2, 4]],
  ["a drawing offset, which does not flip", "", '<tileoffset x="1" y="3"/>', 1 + FLIP_X, [7, 3, 11, 5]],
  ["a tile fitted to the grid", 'tilewidth="20" tilerendersize="grid"', "", 1, [0, 0, 2, 2]],
  [
    "one that keeps its aspect",
    'tilewidth="20" tilerendersize="grid" fillmode="preserve-aspect-fit"',
    "",
    1,
    [0, 2.5, 2, 3.5],
  ],
  ["a tile of a collection", "", '<tile id="1"><image source="a.png" width="6" height="4"/></tile>', 2, [0, 6, 6, 10]],
  [
    "a part of an image",
    "",
    '<tile id="1" width="2" height="3"><image width="6" height="4"/></tile>',
    2,
    [0, 7, 2, 10],
  ],
])("%s is where Tiled draws it", (_, set, more, cell, box) => {
  expectBox(levelFromTiled(tmx(layer("Solid", [cell, 0, 0, 0, 0, 0]), { set, tiles: more + CORNER })), box);
});

test.each([
  ["", 'gid="2"', [50, 40, 60, 50], [55, 45]],
  ["", `gid="${1 + FLIP_X}" width="20" height="30"`, [62, 20, 70, 26], [60, 35]],
  ["", 'gid="2" width="20" height="4" rotation="90"', [50, 50, 54, 70], [52, 60]],
  ['objectalignment="top"', 'gid="2"', [45, 50, 55, 60], [50, 55]],
])("a tile object (%s %s) lies at %j", (set, object, box, [x, y]) => {
  const level = levelFromTiled(tmx(objects(`<object name="it" x="50" y="50" ${object}/>`), { set, tiles: CORNER }));
  expectBox(level, box);
  expect(level.objects).toMatchObject([{ x, y, walls: Int32Array.of(0, 1, 2, 3) }]);
});

test("a rectangle turns about its corner, exactly at right angles", () => {
  expectBox(shape('x="7" y="1" width="4" height="2" rotation="-270"'), [5, 1, 7, 5]);
  for (let degrees = -400; degrees < 400; degrees += 13.7) {
    const [, , x, y] = shape(`width="1" height="1" rotation="${degrees}"`).walls;
    expect(x).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 13);
    expect(y).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 13);
  }
});

test.each([
  ["ellipse", (cos, sin) => [50 + 50 * cos, 20 + 20 * sin], 50],
  ["capsule", (cos, sin) => [50 + 30 * Math.sign(cos) + 20 * cos, 20 + 20 * sin], 20],
])("the outline of an %s is within 1%% of its radius", (name, rim, radius) => {
  const level = shape('width="100" height="40"', `<${name}/>`);
  expectBox(level, [0, 0, 100, 40]);
  for (let angle = 0; angle < 7; angle += 0.05) {
    const gaps = eachWall(level.walls).map((wall) => distanceToWall(wall, ...rim(Math.cos(angle), Math.sin(angle))));
    expect(Math.min(...gaps)).toBeLessThan(0.01 * radius);
  }
});

test("what has no area is an open line, and a point or a text is no wall", () => {
  const line = shape('x="1"', '<polyline points="0,0 4,0 4,0 4,6"/>');
  expect([...line.walls, ...line.blocks]).toEqual([1, 0, 5, 0, 5, 0, 5, 6, 7, 7]);
  expect(line.objects).toMatchObject([{ x: 3, y: 3 }]);
  for (const flat of [shape('width="4"'), polygon("0,0 4,0")])
    expect([...flat.walls, ...flat.blocks]).toEqual([0, 0, 4, 0, 7]);
  const marks = objects('<object/><object><point/></object><object width="9" height="9"><text>Hi</text></object>');
  expect(levelFromTiled(tmx(marks), { blocks: () => 7 }).walls).toHaveLength(0);
});

test("a polygon is solid in either winding, in both lobes of a bow, and not in its hole", () => {
  for (const bow of ["0,0 10,10 10,0 0,10", "0,0 5,5 10,10 10,0 5,5 0,10", "0,0 10,10 10,0 5,5 0,10"]) {
    expect(
      [
        [1, 5],
        [9, 5],
        [5, 1],
      ].map((at) => turnsRound(polygon(bow), ...at)),
    ).toEqual([1, 1, 0]);
  }
  const ring = polygon("0,0 0,9 9,9 9,0 0,0 3,3 6,3 6,6 3,6 3,3");
  expect([turnsRound(ring, 1, 5), turnsRound(ring, 5, 4)]).toEqual([1, 0]);
});

test("however a polygon is tangled, all that Tiled fills is solid, and nothing is wound backwards", () => {
  const random = seededRandom(4);
  for (let trial = 0; trial < 400; trial++) {
    const snap = trial % 2 ? Math.round : Number;
    const corners = Array.from({ length: 4 + (trial % 5) }, () => [snap(random(0, 6)), snap(random(0, 6))]);
    const asDrawn = {
      walls: corners.flatMap((corner, k) => [...corners.at(k - 1), ...corner]),
      blocks: corners.map(() => 15),
    };
    const level = polygon(corners.join(" "));
    for (let k = 0; k < 20; k++) {
      const at = [random(0, 6), random(0, 6)];
      expect(turnsRound(level, ...at), corners.join(" ")).toBeGreaterThanOrEqual(turnsRound(asDrawn, ...at) & 1);
    }
  }
});

test("the shapes of neighbouring tiles merge, and a shape may opt out", () => {
  const sensor = `<object width="10" height="10">${property("solid", false)}</object>`;
  const tiles = `<tile id="0"><objectgroup><object y="6" width="10" height="4"/>${sensor}</objectgroup></tile>`;
  const level = levelFromTiled(tmx(layer("Ground", [1, 1 + FLIP_X, 1, 0, 0, 0]), { tiles }));
  expect(level.blocks).toHaveLength(4);
  expectBox(level, [0, 6, 30, 10]);
});

import { expect, test } from "vitest";
import { Blocks, levelFromLdtk } from "../../src/index.ts";
import { drawing, extentOf, project, room } from "./support.ts";

const [west, east] = [room("West", -30, 10), room("East", 0, 10, [0, 0, 0, 1, 1, 0])];
const inWorlds = (...lists) =>
  project([], undefined, { worlds: lists.map((levels, k) => ({ identifier: `W${k}`, worldLayout: "Free", levels })) });
const apart = (level) => ({ ...level, layerInstances: null, externalRelPath: `game\\${level.identifier}.ldtkl` });

test("levels lie at their places, and their walls merge", () => {
  const level = levelFromLdtk(project([west, east]));
  expect(drawing(level)).toEqual(["#.....", "..###."]);
  expect(level).toMatchObject({ bounds: [-30, 10, 30, 30], tileSize: { x: 10, y: 10 }, blocks: { length: 8 } });
  expect(level.objects[0]).toEqual({
    name: "",
    type: "Chest",
    x: -23,
    y: 27,
    walls: new Int32Array(0),
    properties: { loot: ["key"] },
  });
  const saved = `\uFEFF${JSON.stringify(project([west, east]), null, "\t").replaceAll("\n", "\r\n")}`;
  for (const file of [saved, Buffer.from(saved), inWorlds([west], [east])]) expect(levelFromLdtk(file)).toEqual(level);
});

test.each([
  ["Terrain", ["water", "Stone_Wall"], [".#.", "..."]],
  ["Collisions", ["solid", "ladder"], ["#..", "..#"]],
  ["Collisions", [null, null], ["##.", "..#"]],
  ["Walls", ["stone"], ["##.", "..#"]],
])("a layer %s of %j blocks at %j", (name, values, expected) => {
  expect(drawing(levelFromLdtk(project([room("A", 0, 0, undefined, name)], values)))).toEqual(expected);
});

test("`blocks` is asked about values, entities and tiles", () => {
  const asked = [];
  const kinds = { water: Blocks.agents, Bush: Blocks.sight, Chest: Blocks.shots };
  const blocks = (item, usual) => asked.push([item, usual]) && (kinds[item.name || item.type] ?? 0);
  const level = levelFromLdtk(project([west]), { blocks });
  expect(asked.slice(0, 2)).toEqual([
    [{ layer: "Terrain", name: "wall", type: "", value: 1, properties: {} }, 7],
    [{ layer: "Terrain", name: "water", type: "", value: 2, properties: {} }, 0],
  ]);
  expect([1, 2, 4].map((kind) => drawing(level, kind).join(" "))).toEqual([".#. ...", "... #..", "... .#."]);
  expect(extentOf({ walls: level.walls.filter((_, k) => level.objects[0].walls.includes(k >> 2)) })).toEqual([
    -27, 24, -19, 30,
  ]);
});

test("a level with no place lies at the origin, but one placed at -1, -1 stays there", () => {
  const lost = room("Lost", -1, -1, undefined, "Walls");
  expect(levelFromLdtk(lost).bounds).toEqual([0, 0, 30, 20]);
  expect(levelFromLdtk(project([west], undefined, { worldLayout: "LinearVertical" })).bounds).toEqual([0, 0, 30, 20]);
  expect(levelFromLdtk(project([lost])).bounds).toEqual([-1, -1, 29, 19]);
});

test("one level is chosen by identifier, world or iid, and only its file is read", () => {
  const expected = levelFromLdtk(project([east]));
  const read = (path) => ({ "game/East.ldtkl": JSON.stringify(east) })[path];
  for (const level of ["East", "iid-East"])
    expect(levelFromLdtk(project([west, east].map(apart)), { read, level })).toEqual(expected);
  expect(levelFromLdtk(inWorlds([room("East", 0, 0)], [east]), { level: "W1/East" })).toEqual(expected);
});

const oldGrid = { ...west.layerInstances[0], intGridCsv: undefined, intGrid: [] };

test.each([
  [
    "levels in a line",
    project([west, east], undefined, { worldLayout: "LinearHorizontal" }),
    {},
    /options.level: "West", "East"/,
  ],
  ["levels that overlap", project([west, room("Attic", -10, 0)]), {}, /options.level: "West", "Attic"/],
  ["an unknown level", project([west]), { level: "North" }, /no level "North".* "West"/],
  ["a name that two worlds have", inWorlds([west], [west]), { level: "West" }, /2 levels .* "W0\/West", "W1\/West"/],
  [
    "values in doubt",
    project([room("A", 0, 0, undefined, "Walls")], ["stone", null]),
    {},
    /"Walls" .* "stone", "2".* options.blocks/,
  ],
  ["no walls", project([west], ["grass", "sand"]), {}, /"Terrain", "Cast", "Decor".* options.blocks/],
  ["a missing file", project([apart(west)]), { read: () => undefined }, /"game\/West.ldtkl", which is missing/],
  ["too few cells", project([room("A", 0, 0, [1])]), {}, /level "A", layer "Terrain" has 1 cells/],
  ["a bad cell", project([room("A", 0, 0, [1, "x", 0, 0, 0, 0])]), {}, /"Terrain": cell 1 .* "x"/],
  ["an old project", project([{ ...west, layerInstances: [oldGrid] }]), {}, /before LDtk 0\.8/],
  ["a file cut short", JSON.stringify(project([west])).slice(0, -5), {}, /project is cut short/],
  ["other JSON", { layers: [] }, {}, /no .ldtk or .ldtkl file/],
])("a refusal names %s", (_, file, options, message) => {
  expect(() => levelFromLdtk(file, options)).toThrow(message);
});

import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, levelFromGrid, levelFromTiled } from "../../src/index.ts";
import { eachWall } from "../oracles/walls.ts";
import { drawing, extentOf, layer, objects, property, sample, tmx } from "./support.ts";

const keep = levelFromTiled(sample("keep.tmx"), { read: sample });
const bytesOf = (cells) => Buffer.from(Uint32Array.from(cells).buffer);

describe("a map with a tileset and a template", () => {
  test("has its tiles, ramps and objects", () => {
    expect(drawing(keep)).toEqual([
      "############",
      "##...#.....#",
      "#....#.....#",
      "#....#.....#",
      "#..........#",
      "#..........#",
      "#.........##",
      "############",
    ]);
    expect(keep.objects).toMatchObject([
      { name: "crate", type: "", x: 24, y: 24, properties: { gold: 3, collides: true } },
      { name: "Tür & <gate>", type: "door", x: 88, y: 56, properties: { note: "one\ntwo", solid: true, weight: 1.5 } },
      { name: "", type: "smoke", x: 128, y: 90, walls: new Int32Array(0) },
      { name: "start", x: 40, y: 72 },
    ]);
  });

  test("reads the same from the JSON that Tiled exports, which is left as it was", () => {
    const parsed = JSON.parse(sample("keep.tmj"));
    for (const file of [sample("keep.tmj"), parsed]) expect(levelFromTiled(file)).toEqual(keep);
    expect(parsed).toEqual(JSON.parse(sample("keep.tmj")));
  });

  test.each([
    ["text", String],
    ["bytes", (text) => Buffer.from(`..${text}`).subarray(2)],
    ["an ArrayBuffer", (text) => new TextEncoder().encode(text).buffer],
  ])("reads the same from Windows, as %s, and asks for each file once", (_, form) => {
    const windows = (path) => {
      const text = sample(path).replace(/(source|template)="[^"]*"/g, (link) =>
        link.replace('"', '"./').replaceAll("/", "\\"),
      );
      return form(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
    };
    const asked = [];
    expect(levelFromTiled(windows("keep.tmx"), { read: (path) => asked.push(path) && windows(path) })).toEqual(keep);
    expect(asked).toEqual(["sets/stone.xml", "things/crate.tx"]);
  });

  test("gives an arena water, smoke and a door that opens", () => {
    const blocks = ({ type }, usual) => ({ water: Blocks.agents, smoke: Blocks.sight })[type] ?? usual;
    const level = levelFromTiled(sample("keep.tmx"), { read: sample, blocks });
    const arena = new Arena({ level });
    const reach = (y) => [1, 2, 4].map((blocks) => arena.raycast({ x: 40, y, dx: 1, dy: 0 }, { blocks }).x);
    expect([reach(56), reach(90)]).toEqual([
      [80, 80, 80],
      [176, 176, 108],
    ]);
    arena.setWallEnabled(level.objects[1].walls, false);
    expect(reach(56)).toEqual([128, 176, 176]);
  });
});

const CELLS = [1, 0, 2 ** 31 + 2, 0, 3, 0];

test.each([
  ["elements", "", CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")],
  ["CSV with a last comma", 'encoding="csv"', `\n${CELLS},\n`],
  ["base64", 'encoding="base64"', `\n ${bytesOf(CELLS).toString("base64")}\n`],
  ["zlib", 'encoding="base64" compression="zlib"', deflateSync(bytesOf(CELLS)).toString("base64")],
  ["gzip", 'encoding="base64" compression="gzip"', gzipSync(bytesOf(CELLS)).toString("base64")],
])("cells are read from %s", (_, encoding, data) => {
  expect(drawing(levelFromTiled(tmx(layer("Walls", data, "", encoding))))).toEqual(["#.#", ".#."]);
});

test.each([
  ["zlib", deflateSync],
  ["gzip", gzipSync],
])("no flipped bit or lost tail of a %s layer gives other walls", (compression, pack) => {
  const read = (bytes) => {
    const data = layer("Walls", bytes.toString("base64"), "", `encoding="base64" compression="${compression}"`);
    try {
      return drawing(levelFromTiled(tmx(data))).join();
    } catch (error) {
      return error.message;
    }
  };
  const packed = pack(bytesOf(CELLS));
  for (let bit = 0; bit < 8 * packed.length; bit++) {
    const damaged = packed.map((byte, k) => (k === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
    expect(read(damaged)).toMatch(/^#\.#,\.#\.$|^map, layer "Walls"/);
    expect(read(packed.subarray(0, bit >> 3))).toMatch(/^map, layer "Walls" is cut short/);
  }
});

test.each([
  ["zlib", deflateSync],
  ["gzip", gzipSync],
])("a long %s stream is read whole, and refused when cut", (compression, pack) => {
  const random = seededRandom(3);
  const cells = Array.from({ length: 200 * 200 }, () => Math.floor(random(0, 5)));
  const read = (bytes) => {
    const chunk = `<chunk width="200" height="200">${bytes.toString("base64")}</chunk>`;
    return levelFromTiled(
      tmx(layer("Walls", chunk, "", `encoding="base64" compression="${compression}"`), { map: 'infinite="1"' }),
    );
  };
  const packed = pack(bytesOf(cells));
  expect(packed.length).toBeGreaterThan(10_000);
  expect(read(packed).blocks).toEqual(levelFromGrid(cells, { columns: 200, tileSize: 10 }).blocks);
  for (const lost of [1, 8, 5000])
    expect(() => read(packed.subarray(0, -lost))).toThrow(/"Walls", chunk 0 is cut short/);
});

test("layers, chunks and compression leave no seams: the walls are those of the one grid", () => {
  const random = seededRandom(2);
  const [side, kinds] = [150, [0, 7, 1, 4]];
  const layers = [0, 1].map(() => Array.from({ length: side * side }, () => Math.max(Math.floor(random(-3, 4)), 0)));
  const packed = (cells) => deflateSync(bytesOf(cells)).toString("base64");
  const chunk = (x, y, height, cells) =>
    `<chunk x="${x}" y="${y}" width="${side}" height="${height}">${packed(cells)}</chunk>`;
  const halves = chunk(-70, -7, 7, layers[1].slice(0, 7 * side)) + chunk(-70, 0, side - 7, layers[1].slice(7 * side));
  const zlib = 'encoding="base64" compression="zlib"';
  const map = tmx(layer("a", chunk(-72, -7, side, layers[0]), 'offsetx="20"', zlib) + layer("b", halves, "", zlib), {
    map: 'infinite="1"',
    tiles: [0, 1, 2].map((id) => `<tile id="${id}" class="${kinds[id + 1]}"/>`).join(""),
  });
  const level = levelFromTiled(map, { blocks: ({ type }) => Number(type) });
  const union = layers[0].map((cell, k) => kinds[cell] | kinds[layers[1][k]]);
  const grid = levelFromGrid(union, { columns: side, tileSize: 10, origin: { x: -700, y: -70 }, blocks: Number });
  const sorted = ({ walls, blocks }) =>
    eachWall(walls)
      .map((wall, k) => `${wall} ${blocks[k]}`)
      .sort();
  expect(sorted(level)).toEqual(sorted(grid));
  expect(level.bounds).toEqual([-720, -70, 800, 1430]);
});

test("chunks that are far apart cost no more, and an empty layer has none", () => {
  const chunks = [-1e8, 1e8].map((at) => `<chunk x="${at}" y="${at}" width="1" height="1">1</chunk>`).join("");
  const level = levelFromTiled(tmx(layer("Walls", chunks) + layer("Empty", "\n"), { map: 'infinite="1"' }));
  expect([level.blocks.length, ...extentOf(level)]).toEqual([8, ...level.bounds]);
  expect(level.bounds).toEqual([-1e9, -1e9, 1e9 + 10, 1e9 + 10]);
});

describe("by default", () => {
  const tiles = `<tile id="1">${property("collides", true)}</tile><tile id="2">${property("solid", false)}</tile>
    <tile id="3">${property("Solid", "True", "string")}</tile>`;
  const [top, bottom] = [
    [1, 2, 3, 0, 0, 0],
    [0, 0, 0, 1, 0, 4],
  ];
  const withProperty = (name, value) => layer("Rock", top).replace("<data", `${property(name, value)}<data`);

  test.each([
    ["true properties block", layer("Ground", top) + layer("More", bottom), [".#.", "..#"]],
    ["a hidden wall layer blocks, but for a false property", layer("my walls", top, 'visible="0"'), ["##.", "..."]],
    ["walls are scenery beside collisions", layer("Walls", top) + layer("COLLIDERS", bottom), [".#.", "#.#"]],
    [
      "a group hands down its name",
      `<group name="Solids"><group>${layer("a", bottom)}</group></group>`,
      ["...", "#.#"],
    ],
    ["a layer hands down its properties", withProperty("solid", true), ["##.", "..."]],
    ["false wins", withProperty("solid", false) + layer("More", bottom), ["...", "..#"]],
  ])("%s", (_, layers, expected) => {
    expect(drawing(levelFromTiled(tmx(layers, { tiles })))).toEqual(expected);
  });
});

test("an object stands over its template, that over its tile, and that over its layer", () => {
  const from = (source, ...names) =>
    `<properties>${names.map((name) => `<property name="${name}" value="${source}"/>`).join("")}</properties>`;
  const files = {
    "../t/keg.tx": `<template><object name="keg" type="keg" width="4" height="2" rotation="90">${from("template", "c", "d")}</object></template>`,
  };
  const kegs = `<object template="../t/x/../keg.tx" gid="1" class="cask">${from("own", "d")}</object>
    <object template="../t/keg.tx" rotation="0" name="tun"/><object gid="1"/><object/>`;
  const map = tmx(
    `<objectgroup name="Cellar" class="store">${from("layer", "a", "b", "c", "d")}${kegs}</objectgroup>`,
    {
      tiles: `<tile id="0" type="barrel">${from("tile", "b", "c", "d")}</tile>`,
    },
  );
  const level = levelFromTiled(map, { read: (path) => files[path], blocks: () => 0 });
  expect(
    level.objects.map(({ name, type, x, y, properties }) => [name, type, x, y, ...Object.values(properties)].join(" ")),
  ).toEqual([
    "keg cask 1 2 layer tile template own",
    "tun keg 2 1 layer layer template template",
    " barrel 5 -5 layer tile tile tile",
    " store 0 0 layer layer layer layer",
  ]);
});

test("properties have the same types in XML as in JSON", () => {
  const xml = `<properties><property name="code" value="007"/><property name="__proto__" type="object" value="4"/>
    <property name="empty" type="color" value=""/><property name="none" type="class" propertytype="Stats"/>
    <property name="stats" type="class"><properties><property name="hp" type="int" value="-2"/></properties></property>
    <property name="loot" type="list"><item value="key"/><item type="list"><item type="bool" value="true"/></item></property></properties>`;
  const properties = [
    { name: "code", type: "string", value: "007" },
    { name: "__proto__", type: "object", value: 4 },
    { name: "empty", type: "color", value: "" },
    { name: "none", type: "class", value: {} },
    { name: "stats", type: "class", value: { hp: -2 } },
    {
      name: "loot",
      type: "list",
      value: [
        { type: "string", value: "key" },
        { type: "list", value: [{ type: "bool", value: true }] },
      ],
    },
  ];
  const json = {
    ...JSON.parse(sample("keep.tmj")),
    layers: [{ type: "objectgroup", objects: [{ name: "it", properties }] }],
  };
  for (const map of [tmx(objects(`<object name="it">${xml}</object>`)), json]) {
    expect(JSON.stringify(levelFromTiled(map, { blocks: () => 0 }).objects[0].properties)).toBe(
      '{"code":"007","__proto__":4,"empty":"","none":{},"stats":{"hp":-2},"loot":["key",[true]]}',
    );
  }
});

describe("refusals", () => {
  const [cells, json] = [[1, 0, 0, 0, 0, 0], JSON.parse(sample("keep.tmj"))];
  const packed = (compression, bytes) =>
    tmx(layer("Walls", bytes.toString("base64"), "", `encoding="base64" compression="${compression}"`));
  const linked = (source) => tmx("", { set: `source="${source}"` });
  const nested = (depth) => tmx(`${"<group>".repeat(depth)}${"</group>".repeat(depth)}`);
  const loop = { type: "group", layers: [] };
  loop.layers.push(loop);
  const chunk = (side) =>
    tmx(layer("Walls", `<chunk width="${side}" height="${side}">1</chunk>`), { map: 'infinite="1"' });
  const tangle = Array.from({ length: 400 }, (_, k) => [(k * 7919) % 401, (k * k) % 397]).join(" ");
  const files = {
    "map.tmx": tmx(""),
    "self.tx": '<template><object template="self.tx"/></template>',
    "set.xml":
      '<tileset tilewidth="1" tileheight="1"><tile id="0"><objectgroup><object template="tile.tx"/></objectgroup></tile></tileset>',
    "tile.tx": '<template><tileset firstgid="1" source="set.xml"/><object gid="1"/></template>',
  };

  test.each([
    ["a file's name", "maps/keep.tmx", /starts with "maps\/keep.tmx".* content/],
    ["an empty file", new Uint8Array(0), /map is empty/],
    ["a promise", Promise.resolve(""), /text, bytes or parsed JSON, not .*Promise/],
    ["UTF-16", Buffer.from(`\uFEFF${tmx("")}`, "utf16le"), /not UTF-8/],
    ["a web page", "<html></html>", /must be a Tiled map.* "html"/],
    ["other JSON", { levels: [] }, /no Tiled map/],
    ["XML cut short", sample("keep.tmx").slice(0, -9), /cut short.*line \d+/],
    ["JSON cut short", sample("keep.tmj").slice(0, -9), /cut short/],
    ["old JSON", { ...json, version: 1, tiledversion: "1.1.5" }, /before Tiled 1\.2/],
    ["old tilesets", { ...json, tilesets: [{ firstgid: 1, tiles: {} }] }, /tileset 0 is JSON from before Tiled 1\.2/],
    ["hexagons", tmx("", { map: 'orientation="hexagonal"' }), /"hexagonal".* orthogonal/],
    ["a decimal comma", tmx(objects('<object id="7" x="1,5"/>')), /layer "Collision", object 7: x .* "1,5"/],
    ["a bad corner", tmx(objects('<object><polygon points="0,0 1,2,3"/></object>')), /corner 1: y .* "2,3"/],
    ["zstd", packed("zstd", bytesOf(cells)), /"Walls" .* zstd.* zlib/],
    ["too few cells", tmx(layer("Walls", [1, 0])), /"Walls" has 2 cells.* 6/],
    ["a negative cell", tmx(layer("Walls", [0, -1, 0, 0, 0, 0])), /"Walls": cell 1 .* -1/],
    ["a gap in CSV", tmx(layer("Walls", "1,,0,0,0,0")), /"Walls" is not whole numbers/],
    [
      "a layer that is not the map's size",
      tmx(layer("Walls", cells), { map: 'width="2" height="3"' }),
      /"Walls" is 3 x 2.* 2 x 3/,
    ],
    ["zlib cut short", packed("zlib", deflateSync(bytesOf(cells)).subarray(0, -6)), /"Walls" is cut short/],
    ["a little too much", packed("gzip", gzipSync(bytesOf([...cells, 1]))), /"Walls" has more than 6 cells/],
    ["zlib of too much", packed("zlib", deflateSync(Buffer.alloc(2 ** 23))), /"Walls" has more than 6 cells/],
    ["an unknown tile", tmx(layer("Ground", [5, 0, 0, 0, 0, 0])), /"Ground" uses tile 5, which is in no tileset/],
    [
      "a property in doubt",
      tmx(objects(`<object>${property("solid", "top", "string")}</object>`)),
      /"solid" of "top".* options.blocks/,
    ],
    ["no walls", tmx(layer("Ground", cells) + objects("", "Cast")), /"Ground", "Cast".* options.blocks/],
    ["a missing tileset", linked("..\\a\\b.tsx"), /"\.\.\/a\/b.tsx", which is missing/],
    ["a tileset on another drive", linked("D:\\art\\b.tsx"), /"D:\/art\/b.tsx", which is no relative path/],
    ["a map for a tileset", linked("map.tmx"), /map.tmx must be a Tiled tileset/],
    ["a template of itself", tmx(objects('<object template="self.tx"/>')), /self.tx must hold one object/],
    ["a tile in its own shapes", tmx(objects('<object template="tile.tx"/>')), /tile.tx, object is a tile/],
    ["deep groups", nested(70), /limit of 64 levels of nesting/],
    ["deeper ones", nested(50_000), /nested too deep/],
    ["a group within itself", { ...json, layers: [loop] }, /limit of 64 levels of nesting/],
    ["a vast chunk", chunk(10_000), /"Walls", chunk 0 .* limit of 67108864 cells/],
    [
      "a tangle",
      tmx(objects(`<object><polygon points="${tangle}"/></object>`)),
      /limit of 10000 corners and crossings/,
    ],
  ])("name %s", (_, map, message) => {
    expect(() => levelFromTiled(map, { read: (path) => files[path] })).toThrow(message);
  });

  test("name a bad option", () => {
    expect(() => levelFromTiled(sample("keep.tmx"))).toThrow(/"sets\/stone.xml".* options.read/);
    expect(() => levelFromTiled(json, { blocks: () => true })).toThrow(/options.blocks .* "Ground" .* true/);
    expect(() => levelFromTiled(json, { level: "a" })).toThrow(/options.level is not an option/);
  });

  test("spare a version of 1.10 that became a number", () => {
    expect(levelFromTiled({ ...json, version: 1.1, tiledversion: "1.10.2" })).toEqual(keep);
  });
});

// Damaged files either give a sound level or are refused by the reader itself, never by the engine.
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { type Level, levelFromLdtk, levelFromTiled } from "../../src/index.ts";
import { layer, project, room, sample, tmx, turnsRound } from "./support.ts";

const TRIALS = 1000;
const NAMED = /^(map|project|the level|nothing in the level|a tile of map|sets\/|things\/|West.ldtkl)/;
const ODD = [
  null,
  true,
  -1,
  0,
  0.5,
  1e-320,
  2 ** 31,
  2 ** 32,
  1e9,
  1e300,
  "",
  "x",
  "..",
  "1e999",
  "__proto__",
  [],
  [[]],
  [null],
  {},
];

function mutator(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random(0, count));
  const pick = (list) => list[below(list.length)];
  const swapMatch = (text, pattern, make) => {
    const found = pick([...text.matchAll(pattern)]);
    return found ? text.slice(0, found.index) + make(found[0]) + text.slice(found.index + found[0].length) : text;
  };
  const slotsOf = (value) =>
    Object.entries(value ?? {}).flatMap(([key, inner]) => [
      [value, key],
      ...(typeof inner === "object" ? slotsOf(inner) : []),
    ]);
  const inJson = (text) => {
    const data = JSON.parse(text);
    const slots = slotsOf(data);
    for (let k = below(3); k >= 0; k--) {
      const [[holder, key], [other, otherKey]] = [pick(slots), pick(slots)];
      holder[pick([key, key, key, otherKey])] = structuredClone(
        pick([pick(ODD), pick(ODD), other[otherKey], undefined]),
      );
    }
    return JSON.stringify(data);
  };
  const inXml = [
    (text) => swapMatch(text, /"[^"]*"/g, () => `"${pick(ODD)}"`),
    (text) =>
      swapMatch(text, / \w+="[^"]*"/g, (found) =>
        pick([
          "",
          `${found} ${pick(["layers", "tiles", "data", "objects", "chunks", "polygon", "gid", "template"])}="1"`,
        ]),
      ),
    (text) => swapMatch(text, /<[^<>]*\/>/g, () => pick(text.match(/<[^<>]*\/>/g))),
  ];
  const inText = [
    (text) => text.slice(0, below(text.length)),
    (text) => swapMatch(text, /\S/g, () => pick([...'019-.,"<>{[&\0A/', ""])),
    (text) => swapMatch(text, /.*\n/g, (line) => pick(["", line + line])),
  ];
  return {
    pick,
    mutate: (text) => pick([...inText, ...(text.startsWith("<") ? [...inXml, ...inXml] : Array(6).fill(inJson))])(text),
  };
}

const zlib = deflateSync(Buffer.from(Uint32Array.from({ length: 64 }, (_, k) => (k * k) % 5).buffer)).toString(
  "base64",
);
const chunk = `<chunk x="-8" y="0" width="8" height="8">${zlib}</chunk>`;
const west = room("West", -30, 0);
const samples = (...paths) => Object.fromEntries(paths.map((path) => [path, sample(path)]));

test.each([
  ["XML", levelFromTiled, samples("keep.tmx", "sets/stone.xml", "things/crate.tx")],
  ["JSON", levelFromTiled, samples("keep.tmj")],
  [
    "zlib",
    levelFromTiled,
    { map: tmx(layer("Walls", chunk, "", 'encoding="base64" compression="zlib"'), { map: 'infinite="1"' }) },
  ],
  [
    "LDtk",
    levelFromLdtk,
    {
      project: JSON.stringify(
        project([{ ...west, layerInstances: null, externalRelPath: "West.ldtkl" }, room("East", 0, 0)]),
      ),
      "West.ldtkl": JSON.stringify(west),
    },
  ],
])("damaged %s is read soundly or refused by name", (_, reader, files) => {
  const { pick, mutate } = mutator(1);
  const paths = Object.keys(files);
  let refused = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const path = pick(paths);
    const damaged = new Map(Object.entries({ ...files, [path]: mutate(files[path]) }));
    let level: Level;
    try {
      level = reader(damaged.get(paths[0]), {
        read: (link) => damaged.get(link),
        blocks: trial % 2 ? () => 7 : undefined,
      });
    } catch (error) {
      expect([RangeError, TypeError], error.stack).toContain(error.constructor);
      expect(error.message, error.stack).toMatch(NAMED);
      refused++;
      continue;
    }
    const { walls, bounds, objects } = level;
    const numbers = [...walls, ...bounds, ...objects.flatMap(({ x, y }) => [x, y])];
    expect(numbers.every((value) => Math.abs(value) < 1e50) && bounds[0] < bounds[2] && bounds[1] < bounds[3]).toBe(
      true,
    );
    expect(turnsRound(level, 20.123, 11.456)).toBeGreaterThanOrEqual(0);
  }
  expect(Math.min(refused, TRIALS - refused)).toBeGreaterThan(TRIALS / 20);
});

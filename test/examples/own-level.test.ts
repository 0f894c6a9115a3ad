// `npm start -- --level`: where the armies stand, what the picture shows, and what the user is told.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { Arena, findContacts, levelFromGrid, nearestFreePlace } from "dodgekit";
import { describe, expect, test } from "vitest";
import { readSettings, UsageError } from "../../examples/battle/flags.ts";
import { openLevel } from "../../examples/battle/level-file.ts";
import { picture } from "../../examples/battle/picture.ts";
import { planBattle } from "../../examples/battle/plan.ts";
import { TANK } from "../../examples/scenes/battle/army.ts";
import { Ground } from "../../examples/scenes/battle/ground.ts";
import { FILES, layer, project, room, sample, tmx, turnsRound } from "../levels/support.ts";
import { scratchFolder } from "../support/scratch.ts";

const folder = scratchFolder();
cpSync(FILES, join(folder, "maps"), { recursive: true });
const files = {
  "lost.tmx": sample("keep.tmx"),
  "bare.tmx": tmx(layer("Ground", [1, 0, 0, 0, 0, 0])),
  "full.tmx": tmx(layer("Walls", [1, 1, 1, 1, 1, 1])),
  "floors.ldtk": JSON.stringify(project([room("Hall", 0, 0), room("Attic", 0, 0)])),
  "game.json": JSON.stringify(project([room("Hall", 0, 0)])),
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

function open(file, ...flags) {
  const settings = readSettings(["--level", join(folder, file), ...flags]);
  const opened = openLevel(settings.level);
  return { ...opened, plan: planBattle(settings, opened.ground) };
}

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

test("the battle is played in a level that is named from the user's folder, and drawn there", () => {
  const flags = [
    "--level",
    "maps/keep.tmx",
    "--water",
    "water",
    "--smoke",
    "smoke",
    "--seconds",
    "3",
    "--picture",
    "keep.svg",
  ];
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", "tsx", "examples/battle/main.ts", ...flags],
    {
      encoding: "utf8",
      env: { ...process.env, INIT_CWD: folder },
    },
  );
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain("keep.tmx: 12 x 8 tiles of 16 x 16 pixels, 4 objects");
  const nodes = descendants(parseXml(readFileSync(join(folder, "keep.svg"), "utf8")).root);
  const drawn = (kind) => nodes.filter(({ attributes }) => attributes?.class === kind);
  const counts = ["walls", "water", "glass", "smoke", "unit", "tank"].map((kind) => drawn(kind).length);
  expect(counts).toEqual([1, 1, 0, 1, 16, 2]);
  expect(drawn("object").map(({ text }) => text)).toEqual(["crate", "Tür & <gate>", "smoke", "start"]);
  const { level } = open("maps/keep.tmx", "--water", "water");
  const points = drawn("trail").flatMap(({ attributes }) => attributes.d.match(/[\d.]+ [\d.]+/g));
  expect(new Set(points).size).toBeGreaterThan(500);
  expect(points.filter((point) => turnsRound(level, ...point.split(" ").map((tiles) => 16 * tiles)) !== 0)).toEqual([]);
});

test("the user's words stay text in the picture", () => {
  const words = `</text><script>'"&amp;`;
  const level = { walls: [], bounds: [0, 0, 1, 1], objects: [{ name: `${words}\0\ud800`, x: 0, y: 0 }] };
  const nodes = descendants(parseXml(picture({ title: words, level })).root);
  expect(nodes.filter(({ name, text }) => name === "text" && text.trim() === words)).toHaveLength(2);
  expect(nodes.filter(({ name }) => name === "script")).toEqual([]);
});

describe("the armies stand", () => {
  const rows = [
    "########################",
    "########################",
    "########################",
    "########################",
    "#............#.........#",
    ...Array(4).fill("#....#.......#.........#"),
    "########################",
  ];
  const level = levelFromGrid(rows, {
    tileSize: 8,
    origin: { x: -40, y: 16 },
    blocks: (tile) => (tile === "#" ? 7 : 0),
  });

  test("each on a free tile of its own, in the largest part", () => {
    const ground = new Ground(level);
    const { posts } = ground.battlefieldFor(ground.capacity, 3);
    expect([ground.cells.length, new Set(posts.map(({ x, y }) => `${x} ${y}`)).size]).toEqual([56, 28]);
    expect(posts.filter(({ x, y }) => x > 13 || rows[Math.floor(y)][Math.floor(x)] !== ".")).toEqual([]);
    expect([0, 9, 18, 27].map((unit) => posts[unit].team)).toEqual([0, 1, 0, 1]);
  });

  test("with tanks only where there is room for them", () => {
    const { posts, walls } = new Ground(level).battlefieldFor(18, 3);
    const discs = posts.map(({ x, y, build }) => ({ x, y, radius: build.radius }));
    const arena = new Arena({ walls });
    expect(posts.filter(({ build }) => build === TANK).map(({ team }) => team)).toEqual([0, 1]);
    expect(findContacts(arena, discs, discs).count).toBe(0);
    for (const disc of discs) expect(nearestFreePlace(arena, disc)).toEqual({ x: disc.x, y: disc.y });
    const corridor = new Ground(levelFromGrid([Array(60).fill(0)], { tileSize: 8 }));
    expect(corridor.battlefieldFor(18, 3).posts.filter(({ build }) => build === TANK)).toEqual([]);
  });

  test("in the part that has the level's objects", () => {
    expect(new Ground({ ...level, objects: [{ x: 100, y: 60 }] }).cells).toHaveLength(45);
  });
});

test("flags choose a level and what blocks in it", () => {
  expect([...open("floors.ldtk", "--only", "Attic", "--floor", "wall", "--glass", "water").level.blocks]).toEqual([
    11, 11, 11, 11,
  ]);
  expect(open("bare.tmx", "--walls", "Ground").plan).toMatchObject({ agents: 2, frames: 600 });
  expect(open("maps/keep.tmx", "--smoke", "collides").level.blocks).toContain(12);
  expect(open("game.json").level.bounds).toEqual([0, 0, 30, 20]);
});

test.each([
  [["nowhere.tmx"], /there is no file .*nowhere.tmx/],
  [["maps"], /there is no file .*maps/],
  [["lost.tmx"], /lost.tmx: .*"sets\/stone.xml", which is missing/],
  [["floors.ldtk"], /--only NAME: "Hall", "Attic"/],
  [["bare.tmx"], /nothing in the level blocks.*"Ground".*--walls NAMES/],
  [["bare.tmx", "--walls", "ground"], /nothing .* is called "ground".* "Ground"/],
  [["bare.tmx", "--only", "Hall"], /--only is for LDtk/],
  [["full.tmx"], /no two free tiles.*--floor/],
  [["maps/keep.tmx", "--agents", "500"], /--agents must be at most \d+ in this level/],
])("%j is refused with the fix", (args, message) => {
  expect(() => open(...args)).toThrow(UsageError);
  expect(() => open(...args)).toThrow(message);
});

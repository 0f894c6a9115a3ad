// The rules of the playground's scenes, played with no page. test/browser/ works the page itself.
import { Blocks, levelFromGrid, wallsFromPolygons } from "dodgekit";
import { expect, test, vi } from "vitest";
import { outlineOf } from "../../examples/battle/outline.ts";
import { BossScene } from "../../examples/playground/scenes/boss.ts";
import { SandboxScene } from "../../examples/playground/scenes/sandbox.ts";
import { Skirmish } from "../../examples/playground/scenes/skirmish.ts";

const meter = { time: (call) => call() };
const scoreOf = (scene, label) => new Map(scene.score()).get(label);

vi.mock("../../examples/playground/ui/controls.ts");

// Curtains come 75 frames apart, and the ship runs 150 in that time. The first hit leaves it far from the doors.
test.each([
  [{ x: 240, y: 540 }, 1],
  [{ x: 10, y: 630 }, 1],
  [{ x: 470, y: 300 }, 2],
])("after a hit near %j, planEscape loses only the %d curtains whose doors are out of reach", (goal, lost) => {
  const boss = new BossScene("wasm");
  boss.settings.pattern = "curtains";
  boss.restart();
  boss.tap(goal, 0);
  while (scoreOf(boss, "Hits taken") === 0) boss.step(meter);
  boss.settings.pilot = "escape";
  for (let frame = 0; frame < 75 * lost + 30; frame++) boss.step(meter);
  const hits = scoreOf(boss, "Hits taken");
  for (let frame = 0; frame < 240; frame++) boss.step(meter);
  expect(scoreOf(boss, "Hits taken")).toBe(hits);
});

test("the sandbox's fallen come back on ground that leads out", () => {
  const skirmish = new Skirmish(30, [...wallsFromPolygons([[23, 2, 38, 2, 38, 26, 23, 26]])], "wasm");
  const { army } = skirmish;
  for (let round = 0; round < 5; round++) {
    army.health.fill(0, 1);
    skirmish.step(meter);
    expect([...army.health.slice(1)].every((health) => health > 0)).toBe(true);
    expect([...army.x].filter((x, k) => x > 22.7 && x < 38.3 && army.y[k] > 1.7 && army.y[k] < 26.3)).toEqual([]);
  }
});

test("a tap on one of the sandbox's agents selects it, and one on the floor shoots", () => {
  const sandbox = new SandboxScene("wasm");
  const tap = (at) => {
    sandbox.grip(at, 0.5)?.(at, "end");
    sandbox.tap(at, 0.5);
    return [sandbox.selected, scoreOf(sandbox, "Your shots that hit")];
  };
  expect(tap(sandbox.skirmish.disc(5))).toEqual([5, "0 of 0"]);
  expect(tap({ x: 12, y: 14 })).toEqual([5, "0 of 1"]);
});

test("outlines are rings that keep a solid's winding, and take walls of either direction", () => {
  const areas = (path) =>
    path
      .split("M")
      .slice(1)
      .map((ring) => ring.split("L").map((corner) => corner.split(" ").map(Number)))
      .map((ring) => ring.slice(1).reduce((sum, [x, y], k) => sum + (ring[k][0] * y - ring[k][1] * x) / 2, 0));
  const yard = levelFromGrid(
    [
      [1, 1, 1],
      [1, 0, 1],
      [1, 1, 1],
    ],
    { tileSize: 1 },
  );
  expect(areas(outlineOf(yard, Blocks.all + Blocks.solid)).sort()).toEqual([-1, 9]);
  expect(outlineOf({ walls: [0, 0, 2, 0, 2, 2, 2, 0, 0, 0, 2, 2] })).toBe("M0 0L2 0L2 2L0 0");
});

import { describe, expect, test } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, nearestFreePlace } from "../../src/index.ts";
import { stateOf } from "../../src/world/state.ts";
import { boxWalls, eachWall, firstWall } from "../oracles/walls.ts";
import { BACKENDS } from "../support/backends.ts";
import { edit, repeat, sceneOf } from "./scenes.ts";

const EAST = { x: 0, y: 0, dx: 1, dy: 0 };
const post = (x) => [x, -1, x, 1];

/** An arena that was given `slots` in one go, with walls that do nothing where they are empty. */
function afresh(slots, backend) {
  const walls = slots.flatMap((slot) => slot?.ends ?? [0, 0, 0, 0]);
  return new Arena({ walls, blocks: slots.map((slot) => (slot?.enabled ? slot.blocks : 0)), backend });
}

function answers(arena, { rays, pairs, agents, threats, blocks }) {
  return {
    hits: arena.raycastAll(rays, undefined, { blocks }),
    single: rays.slice(0, 10).map((ray) => arena.raycast(ray, { blocks })),
    seen: arena.visibleAll(pairs),
    moves: arena.dodge(agents, threats),
    places: agents.slice(0, 10).map((agent) => nearestFreePlace(arena, agent)),
  };
}

describe.each([
  ["a level", () => eachWall([...generateLevel({ walls: 500, roomSize: 12 }).walls])],
  ["an empty arena", () => []],
])("edits to %s", (_, wallsOf) => {
  test("give the bits of an arena made afresh, on both backends, and what brute force gives", () => {
    const random = seededRandom(8);
    const slots = wallsOf().map((ends) => ({ ends, blocks: Blocks.all, enabled: true }));
    const arenas = BACKENDS.map((backend) => afresh(slots, backend));
    let hits = 0;
    for (let round = 0; round < 240; round++) {
      edit(random, arenas, slots);
      // One arena is indexed after every edit, and the other after many.
      arenas[round < 120 ? 0 : 1].raycastAll([EAST]);
      if (round % 12 !== 0) continue;
      const scene = sceneOf(random);
      const expected = answers(afresh(slots, "js"), scene);
      for (const arena of arenas) expect(answers(arena, scene)).toEqual(expected);
      const met = slots.flatMap((slot) => (slot?.enabled && slot.blocks & scene.blocks ? [slot.ends] : []));
      for (let i = 1; i < 40; i += 5) {
        const { distance } = firstWall(met, scene.rays[i]);
        expect(Math.min(expected.hits.distance[i], 1e9)).toBeCloseTo(Math.min(distance, 1e9), 6);
        hits += Number(distance < Infinity);
      }
    }
    expect(hits).toBeGreaterThan(50);
  });
});

test("a long run of edits leaves the arrays no larger than the walls need", () => {
  const random = seededRandom(9);
  const crate = () => [random(0, 200), random(0, 200)].reduce((x, y) => boxWalls(x, y, x + 1, y + 1));
  const arena = new Arena({ walls: repeat(300, crate).flat(), blocks: Blocks.all + Blocks.solid });
  const bytes = () => Object.values(stateOf(arena).walls.arrays).reduce((sum, { array }) => sum + array.byteLength, 0);
  const atFirst = bytes();
  let most = 0;
  for (let round = 0; round < 4000; round++) {
    const first = 4 * Math.floor(random(0, 300));
    const sides = repeat(4, (side) => first + side);
    if (round % 2) arena.moveWalls(sides, crate());
    else {
      arena.removeWalls(sides);
      expect([...arena.addWalls(crate(), Blocks.all + Blocks.solid)]).toEqual(sides);
    }
    most = Math.max(most, bytes());
  }
  expect(most).toBeLessThan(2 * atFirst);
});

test.each(BACKENDS)("an arena can be emptied and built again, on %s", (backend) => {
  const arena = new Arena({ walls: [...post(5), ...post(7)], backend });
  const met = () => arena.raycastAll([EAST]).wall[0];
  arena.removeWalls([1, 0, 1]);
  expect(met()).toBe(-1);
  expect(arena.dodge([{ x: 0, y: 0, radius: 1, maxSpeed: 9, preferredVx: 9 }], []).vx[0]).toBe(9);
  expect([...arena.addWalls([...post(9), ...post(8), ...post(10)])]).toEqual([0, 1, 2]);
  expect(met()).toBe(1);
});

test("a moved wall keeps its kind and state, and a new one is enabled", () => {
  const arena = new Arena({ walls: [...post(5), ...post(7)], blocks: [Blocks.sight, Blocks.all] });
  arena.setWallEnabled(1, false);
  arena.moveWalls([0, 1], [...post(2), ...post(3)]);
  expect([arena.raycast(EAST), arena.raycast(EAST, { blocks: Blocks.sight }).distance]).toEqual([null, 2]);
  arena.removeWalls([1]);
  arena.addWalls(post(4));
  expect(arena.raycast(EAST)).toMatchObject({ distance: 4, wall: 1 });
});

test("a level gives walls, kinds and bounds", () => {
  const level = {
    walls: Float64Array.from(post(5)),
    blocks: Uint8Array.of(1),
    bounds: [0, -9, 9, 9],
    objects: [],
    more: 1,
  };
  const arena = new Arena({ level });
  expect([arena.raycast(EAST), arena.raycast(EAST, { blocks: Blocks.agents }).distance]).toEqual([null, 5]);
  expect(nearestFreePlace(arena, { x: -3, y: 0 })).toEqual({ x: 0, y: 0 });
  expect(nearestFreePlace(new Arena({ level, bounds: [-1, -1, 1, 1] }), { x: -3, y: 0 })).toEqual({ x: -1, y: 0 });
});

test.each([
  [/blocks\[1\].*16/, (arena) => arena.setWalls([...post(1), ...post(2)], [7, 16])],
  [/blocks\[0\].*"7"/, (arena) => arena.addWalls(post(1), ["7"])],
  [/blocks.*1\.5/, (arena) => arena.addWalls(post(1), 1.5)],
  [/blocks.*each of 1 walls, not 2/, (arena) => arena.addWalls(post(1), [7, 7])],
  [/walls\[6\].*NaN/, (arena) => arena.addWalls([...post(1), 2, 0, NaN, 1])],
  [/indices\[1\] is 1.*removed/, (arena) => arena.moveWalls([0, 1], [...post(1), ...post(2)])],
  [/walls.*2 indices, not 4/, (arena) => arena.moveWalls([0, 2], post(1))],
  [/indices\[1\].*99/, (arena) => arena.removeWalls([0, 99])],
  [/indices must be an array.*0/, (arena) => arena.removeWalls(0)],
  [/wall\[1\].*0\.5/, (arena) => arena.setWallEnabled([0, 0.5], false)],
  [/wall is 1.*removed/, (arena) => arena.setWallEnabled(1, true)],
  [/enabled.*0/, (arena) => arena.setWallEnabled([0], 0)],
  [/options\.blocks.*-1/, (arena) => arena.raycastAll([EAST], undefined, { blocks: -1 })],
  [/options\.block is not an option/, (arena) => arena.raycast(EAST, { block: 1 })],
  [/level.*leave out walls/, () => new Arena({ level: { walls: [] }, walls: [] })],
  [/level\.walls must be an array/, () => new Arena({ level: {} })],
  [/options\.step.*-1/, () => new Arena({ step: -1 })],
])("a call that is refused with %s changes nothing", (message, call) => {
  const arena = new Arena({ walls: [...post(5), ...post(7), ...post(9)] });
  arena.removeWalls([1]);
  expect(() => call(arena)).toThrow(message);
  expect(arena.raycast(EAST)).toMatchObject({ distance: 5, wall: 0 });
  expect([...arena.addWalls([...post(1), ...post(2)])]).toEqual([1, 3]);
});

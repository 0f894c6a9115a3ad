import { Arena, Blocks } from "dodgekit";
import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { expectSameBits, openPool } from "../pool/support.ts";
import { edit, randomSolid, repeat, sceneOf } from "./scenes.ts";

test.each([true, false])("a pool follows edits as they stood at each call, with shared memory %s", async (shared) => {
  const random = seededRandom(10);
  const [arena, slots] = [new Arena(), []];
  const pool = openPool(arena, {}, shared);
  const [expected, promised] = [[], []];
  const ask = (on, { rays, agents, threats, blocks }) => [
    on.raycastAll(rays, undefined, { blocks }),
    on.dodge(agents, threats),
  ];
  for (let round = 0; round < 60; round++) {
    for (let k = round % 4; k > 0; k--) edit(random, [arena], slots);
    const rocks = arena.addWalls(
      repeat(round % 5, () => randomSolid(random, 100, 30)).flat(),
      Blocks.all + Blocks.solid,
    );
    const scene = sceneOf(random);
    expected.push(...ask(arena, scene));
    promised.push(...ask(pool, scene));
    arena.removeWalls(rocks);
    if (round % 10 === 0) await Promise.all(promised);
  }
  expectSameBits(await Promise.all(promised), expected);
  expect(expected.flatMap(({ wall = [] }) => [...wall]).filter((wall) => wall >= 0).length).toBeGreaterThan(2000);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../scenes/random.ts";
import { duel, type Flaws } from "../fallible.ts";

const DUELS = 200;

/** The share of shots that hit, from 6 to 16 away. */
function hitRate(flaws: Flaws): number {
  const random = seededRandom(1);
  return Array.from({ length: DUELS }, () => duel(random(6, 16), flaws, random)).filter(Boolean).length / DUELS;
}

test("a flawless agent is never hit", () => {
  assert.equal(hitRate({}), 0);
});

test("the slower its reactions, the more it is hit", () => {
  const [quick, slow, asleep] = [0.25, 0.45, 1].map((reaction) => hitRate({ reaction }));
  assert.ok(0 < quick && quick < slow && slow < asleep, `${[quick, slow, asleep]}`);
  assert.equal(asleep, 1);
});

test("a horizon shorter than a sidestep takes gets it hit", () => {
  assert.equal(hitRate({ horizon: 0.3 }), 0);
  assert.ok(hitRate({ horizon: 0.08 }) > 0.9);
});

test("the larger the aim error, the more shots miss a target that never reacts", () => {
  const [steady, shaky] = [0.1, 0.3].map((aimError) => hitRate({ reaction: Infinity, aimError }));
  assert.ok(1 > steady && steady > shaky && shaky > 0, `${[steady, shaky]}`);
});

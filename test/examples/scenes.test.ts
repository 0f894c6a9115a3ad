import { describe, expect, test } from "vitest";
import { isTank, TANK } from "../../examples/scenes/battle/army.ts";
import { Battle } from "../../examples/scenes/battle/battle.ts";
import { GRENADE, LED, SHELL, UNLED } from "../../examples/scenes/battle/guns.ts";
import { PINNED_HASH, simulationHash } from "../../examples/scenes/hash.ts";
import { STEP } from "../../examples/scenes/storm.ts";

test.each(["wasm", "js"])("a long battle ends on the pinned bits on %s", async (backend) => {
  expect(await simulationHash(backend)).toBe(PINNED_HASH);
});

/** Plays a small battle, and shows `watch` the army as it was before each frame, with the units that did not fall in it. */
async function play(options, frames, watch = () => {}) {
  const battle = new Battle({ agents: 150, threats: 150, seed: 3, ...options });
  const { army, level } = battle;
  battle.guns.leadShare = 0.5;
  battle.onHit = (unit) => options.onHit?.(battle.moves.survival[unit]);
  while (battle.frame < frames) {
    const before = structuredClone({ ...army });
    await battle.step();
    const isAway = (unit) => army.x[unit] !== level.posts[unit].x || army.y[unit] !== level.posts[unit].y;
    watch(battle, before, [...army.x.keys()].filter(isAway));
  }
  return battle;
}

test("units march from flag to flag, never through a wall, and with no reaction time none is hit unawares", async () => {
  const promised = [];
  const options = { reaction: 0, onHit: (survival) => promised.push(survival) };
  const { march } = await play(options, 600, ({ arena, army }, { x, y }, living) => {
    const clear = arena.visibleAll({ x, y, toX: army.x, toY: army.y });
    expect(living.filter((unit) => !clear[unit])).toEqual([]);
  });
  expect(promised.length).toBeGreaterThan(0);
  expect(Math.max(...promised)).toBeLessThan(1.000001 * STEP);
  expect(march.arrivals).toBeGreaterThan(15);
});

/** The share of shots of each kind that hit their target. One battle's share varies by a tenth, so several are played. */
async function hitRates(reaction) {
  const battles = await Promise.all([1, 2, 3, 4].map((seed) => play({ reaction, seed }, 480)));
  const total = (count, kind) => battles.reduce((sum, battle) => sum + battle[count][kind], 0);
  return [LED, UNLED].map((kind) => total("onTarget", kind) / total("fired", kind));
}

test("the slower units react, the more shots hit; and lead pays", async () => {
  const [[quick], [usual], [slow, unled]] = await Promise.all([0, 0.15, 1].map(hitRates));
  expect(usual).toBeGreaterThan(1.4 * quick);
  expect(slow).toBeGreaterThan(1.2 * usual);
  expect(slow).toBeGreaterThan(1.1 * unled);
});

describe("in the pinned battle", async () => {
  const angle = (x, y, toX, toY) => Math.abs(Math.atan2(x * toY - y * toX, x * toX + y * toY));
  const most = { turn: 0, traverse: 0, sideways: 0, offBarrel: 0, overlap: 0 };
  const note = (name, value) => {
    most[name] = Math.max(most[name], value);
  };
  const apart = new Set();
  const battle = await play({ agents: 120, seed: 1 }, 900, ({ army, projectiles, frame, reaction }, before, living) => {
    const { x, y, vx, vy, radius, headingX, headingY, facingX, facingY } = army;
    for (const tank of living.filter((unit) => isTank(army, unit))) {
      note("turn", angle(before.headingX[tank], before.headingY[tank], headingX[tank], headingY[tank]));
      note("traverse", angle(before.facingX[tank], before.facingY[tank], facingX[tank], facingY[tank]));
      note("sideways", Math.abs(vx[tank] * headingY[tank] - vy[tank] * headingX[tank]));
      for (let row = 0; row < projectiles.count; row++) {
        if (projectiles.owner[row] !== tank || projectiles.seen[row] !== frame - 1 + Math.round(reaction / STEP))
          continue;
        note("offBarrel", angle(facingX[tank], facingY[tank], projectiles.vx[row], projectiles.vy[row]));
      }
    }
    // A unit may be mustered on top of another, so a pair counts once it has been apart.
    const alive = new Set(living);
    for (const tank of [...x.keys()].filter((unit) => isTank(army, unit))) {
      for (const unit of x.keys()) {
        const overlap = 1 - Math.hypot(x[unit] - x[tank], y[unit] - y[tank]) / (radius[unit] + radius[tank]);
        const pair = tank * army.count + unit;
        if (!alive.has(tank) || !alive.has(unit)) apart.delete(pair);
        else if (overlap <= 0) apart.add(pair);
        else if (apart.has(pair)) note("overlap", overlap);
      }
    }
  });

  test("flags are reached, grenades thrown and shells fired", () => {
    expect(Math.min(battle.march.arrivals, battle.fired[GRENADE], battle.fired[SHELL])).toBeGreaterThan(10);
  });

  test("hulls and turrets turn at their rates, and tanks drive along their hulls and fire along their barrels", () => {
    expect(most.turn).toBeCloseTo(TANK.turnRate * STEP, 4);
    expect(most.traverse).toBeCloseTo(TANK.turretRate * STEP, 4);
    expect(most.sideways).toBeLessThan(1e-9);
    expect(most.offBarrel).toBeGreaterThan(0);
    expect(most.offBarrel).toBeLessThanOrEqual(TANK.turretRate * STEP);
  });

  test("tanks and infantry are solid to each other", () => {
    // One that flees may press in by a quarter, and a tank needs room to brake.
    expect(most.overlap).toBeLessThan(0.4);
  });
});

import { describe, expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { clearShot, ledShot, movedOn, turningTime } from "../oracles/shots.ts";
import { eachWall } from "../oracles/walls.ts";
import { BACKENDS, rowOf } from "../support/backends.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, k) => make(k));
const open = new Arena();

/** Every third is one of sure shots, in which worths tie and health runs out exactly. */
function battle(seed, count, facing) {
  const random = seededRandom(seed);
  const some = (value) => (random() < 0.6 ? value : undefined);
  const side = 4 * Math.sqrt(count);
  const sure = seed % 3 === 0;
  const units = repeat(count, (k) => ({
    ...{ x: random(0, side), y: random(0, side), vx: random(-3, 3), vy: random(-3, 3), radius: random(0.2, 0.7) },
    ...{ team: k % 2, shotSpeed: k % 9 ? random(10, 25) : random(1, 4), shotRadius: some(random(0, 0.3)) },
    ...{ range: some(random(3, 30)), lastTarget: some(Math.floor(random(0, count))) },
    ...{ facingX: random(-2, 2), facingY: random(-2, 2), fov: facing && some(random(0.3, 7)) },
    turretRate: k % 7 ? random(1, 6) : undefined,
    ...(sure ? { health: Math.floor(random(0, 3)) } : { health: some(random(-0.3, 1)), damage: random(0, 2) }),
    ...(sure ? {} : { spread: random(0, 0.1), maxSpeed: random(0, 4), priority: seed % 3 === 1 ? 1 : random(1, 2) }),
  }));
  const walls = repeat(seed % 2 ? 0 : 6, () => [random(0, side), random(0, side)]);
  return { units, walls: walls.flatMap(([x, y]) => [x, y, x + random(-6, 6), y + random(-6, 6)]) };
}

/** Each shooter in turn tries every target. */
function bruteForce({ units, walls }, { facing, share }) {
  const list = eachWall(walls).map((wall) => Object.assign(wall, { blocks: 7 }));
  const dealt = units.map(() => 0);
  return units.map((unit) => {
    const shots = units.flatMap((other, target) => {
      if (other.team === unit.team || (share && dealt[target] >= other.health)) return [];
      const delay = facing ? turningTime(unit, other) : 0;
      const shot = delay < Infinity && clearShot(list, unit, units, other, delay);
      return shot ? [{ target, delay, time: delay + shot.time }] : [];
    });
    // Alone with one target, as it is at the launch, a shooter has nothing to search: that gives the chance.
    for (const shot of shots) {
      const gun = { ...unit, range: Infinity, lastTarget: -1 };
      shot.hitChance = open.chooseShots([gun], [movedOn(units[shot.target], shot.delay)]).hitChance[0];
      shot.worth = (units[shot.target].priority ?? 1) * shot.hitChance;
    }
    const [best] = shots.sort((a, b) => b.worth - a.worth || a.time - b.time);
    const last = shots.find(({ target }) => target === unit.lastTarget);
    const shot = last && best.worth <= 1.25 * last.worth && last.time <= 1.25 * best.time ? last : best;
    if (shot) dealt[shot.target] += (unit.damage ?? 1) * shot.hitChance;
    return shot;
  });
}

test.each([{ facing: true }, { share: true }, { facing: true, share: true }])(
  "%j chooses as brute force does",
  (options) => {
    let fired = 0;
    for (const [seed, count] of [
      [1, 90],
      [2, 40],
      [3, 90],
      [5, 40],
      [6, 40],
    ]) {
      const scene = battle(seed, count, options.facing);
      const { units, walls } = scene;
      const [shots, twin] = BACKENDS.map((backend) => new Arena({ walls, backend }).chooseShots(units, units, options));
      expect(shots).toEqual(twin);
      bruteForce(scene, options).forEach((shot, k) => {
        expect(shots.target[k], `seed ${seed}, row ${k}`).toBe(shot?.target ?? -1);
        expect(shots.delay?.[k] ?? 0).toBeCloseTo(shot?.delay ?? 0, 7);
        if (!shot) return;
        expect(shots.time[k]).toBeCloseTo(shot.time, 5);
        fired++;
      });
    }
    expect(fired).toBeGreaterThan(150);
  },
);

test("a barrel gets to the lead as soon as it can, for near, fast and passing targets too", () => {
  const random = seededRandom(11);
  let turned = 0;
  for (let trial = 0; trial < 1500; trial++) {
    const gun = { x: 0, y: 0, shotSpeed: random(2, 12), facingX: random(-1, 1), facingY: random(-1, 1) };
    gun.turretRate = 10 ** random(-0.5, 1);
    const target = { x: random(-6, 3), y: random(-1, 1) ** 3, vx: random(0, 8), vy: 0, radius: 0.01 };
    const shot = rowOf(open.chooseShots([gun], [target], { facing: true }), 0);
    const delay = turningTime(gun, target);
    expect(shot.target < 0 ? Infinity : shot.delay, `trial ${trial}`).toBeCloseTo(delay, 6);
    if (shot.target < 0) continue;
    expect(shot.vx).toBeCloseTo(ledShot(gun, movedOn(target, shot.delay)).vx, 6);
    turned++;
  }
  expect(turned).toBeGreaterThan(900);
});

describe.each(BACKENDS)("on %s", (backend) => {
  const arena = new Arena({ backend });
  const turret = { x: 0, y: 0, shotSpeed: 10, facingX: 2, facingY: 0, turretRate: Math.PI / 2 };
  const choose = (shooter, targets, options = { facing: true }) => {
    const bodies = targets.map((target) => ({ y: 0, radius: 0.5, ...target }));
    return rowOf(arena.chooseShots([{ ...turret, ...shooter }], bodies, options), 0);
  };

  test.each([
    ["a quarter turn", {}, [{ x: 0, y: 10 }], 0, 1],
    ["a far target ahead and a near one behind", {}, [{ x: -3 }, { x: 15 }], 1, 0],
    ["a facing of vanishing length", { facingX: 0, facingY: -5e-324 }, [{ x: 10 }], 0, 1],
    ["a target on the edge of the view", { fov: Math.PI / 2 }, [{ x: 7, y: -7 }], 0, 0.5],
    ["a target just past it", { fov: Math.PI / 2 }, [{ x: 7, y: -7.001 }], -1, 0],
    ["a view of no width", { fov: 0 }, [{ x: -3 }, { x: 9 }], 1, 0],
    ["a target that walks into the muzzle from behind", {}, [{ x: -3, vx: 3 }], 0, 1],
    ["a fixed barrel and a target beside its line", { turretRate: 0 }, [{ x: 10, y: 5 }], -1, 0],
    ["a fixed barrel and a target that will cross", { turretRate: 0 }, [{ x: 10, y: 5, vy: -1 }], 0, 4],
    ["a fixed barrel and a target that runs alongside", { turretRate: 0 }, [{ x: 10, y: 5, vx: 1 }], -1, 0],
    [
      "an ally that will have stepped in",
      { team: 0 },
      [
        { x: 0, y: 10 },
        { x: -3, y: 5, vx: 2, team: 0 },
      ],
      -1,
      0,
    ],
  ])("%s", (_, shooter, targets, target, delay) => {
    expect(choose(shooter, targets)).toMatchObject({ target, delay: expect.closeTo(delay, 8) });
  });

  test("a shooter stands while it turns, so its own velocity does not put it in the way", () => {
    const units = [
      { ...turret, vy: 3, radius: 0.5, team: 0 },
      { ...turret, y: 10, radius: 0.5, team: 1 },
    ];
    expect([...arena.chooseShots(units.slice(0, 1), units, { facing: true }).target]).toEqual([1]);
  });

  test("a heap of like targets is shared out in order of row", () => {
    const heap = { x: 9, y: 0, radius: 1, health: repeat(3000, (k) => (k % 5 ? 2 : 0)) };
    const { target } = arena.chooseShots({ x: 0, y: 0, shotSpeed: 10, count: 4801 }, heap, { share: true });
    expect([...target]).toEqual([...heap.health.flatMap((health, k) => repeat(health, () => k)), -1]);
  });

  test("the fields are read, and refused by name, only with their options", () => {
    const odd = { facingX: NaN, fov: -1, turretRate: "fast", damage: -1 };
    expect(choose(odd, [{ x: 10, health: NaN }], {})).toEqual({
      target: 0,
      vx: 10,
      vy: 0,
      x: 10,
      y: 0,
      time: 1,
      hitChance: 1,
    });
    expect(() => choose({ facingX: 0 }, [])).toThrow(/shooters\[0\]\.facingX and facingY .* 0, 0/);
    expect(() => choose({ facingY: undefined }, [])).toThrow(/shooters\[0\]\.facingY/);
    expect(() => choose({ fov: -1 }, [])).toThrow(/shooters\[0\]\.fov .* -1/);
    expect(() => choose({ damage: -1 }, [], { share: true })).toThrow(/shooters\[0\]\.damage .* -1/);
    expect(() => choose({}, [{ x: 1, health: NaN }], { share: true })).toThrow(/targets\[0\]\.health .* NaN/);
  });
});

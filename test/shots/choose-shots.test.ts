import { describe, expect, test } from "vitest";
import { twoTeams } from "../../examples/scenes/armies.ts";
import { generateLevel } from "../../examples/scenes/level.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { clearShot, ledShot, touchTime } from "../oracles/shots.ts";
import { eachWall } from "../oracles/walls.ts";
import { BACKENDS, rowOf } from "../support/backends.ts";

const random = seededRandom(8);
const repeat = (count, make) => Array.from({ length: count }, (_, k) => make(k));
const unit = (k, fields) => {
  const velocity = { vx: random(-3, 3), vy: random(-3, 3) };
  return { x: random(0, 60), y: random(0, 60), ...velocity, radius: 0.4, shotSpeed: 20, team: k % 2, ...fields };
};
const side = (k, near, far) => (k % 2 ? 1 : -1) * random(near, far);
const level = generateLevel({ walls: 80, spawns: 150 });

const SCENES = {
  "a melee": { units: repeat(300, (k) => unit(k, { spread: 0.03, maxSpeed: 5, range: 20 })) },
  "a melee with perfect aim": { units: repeat(300, (k) => unit(k, { team: k % 9 ? 0 : 1 })) },
  "units of every kind": {
    minHitChance: 0.1,
    units: repeat(250, (k) => {
      const gun = {
        shotSpeed: random(1, 30),
        shotRadius: random(0, 0.3),
        spread: random(0, 0.2),
        range: random(0, 90),
      };
      const body = { radius: random(0, 1.2) ** 3, maxSpeed: random(0, 6), priority: k % 7 ? random(0, 3) : 0 };
      return unit(k, { ...gun, ...body, team: (k % 4) - 1 });
    }),
  },
  "packed armies far apart": {
    units: repeat(300, (k) => unit(k, { x: side(k, 200, 225), y: random(0, 30), radius: 0.8, spread: 0.01 })),
  },
  "deep ranks with runners nearly as fast as the shots": {
    units: repeat(400, (k) => {
      const pace = k % 3 ? 3 : 14;
      const body = { x: random(0, 40), y: side(k, 1, 50), vx: random(-pace, pace), vy: random(-pace, pace) };
      return unit(k, { ...body, spread: 0.02, shotRadius: 0.1, radius: random(0.1, 0.8) });
    }),
  },
  "teams with fractions for names": { units: repeat(150, (k) => unit(k, { team: (k % 3) / 4 })) },
  "ranks that stand still": {
    units: repeat(300, (k) => unit(k, { x: side(k, 9, 30), vx: 0, vy: 0, radius: 1, priority: 1 + (k % 3) })),
  },
  "armies parted by a wall with a gate": {
    walls: [-1, -50, 0, 28, 0, 32, 0.5, 40, 0.5, 40, 1, 200],
    units: repeat(300, (k) => unit(k, { x: side(k, 0, 40) })),
  },
  "a level": {
    walls: level.walls,
    units: repeat(150, (k) => unit(k, { x: level.spawns[2 * k], y: level.spawns[2 * k + 1], team: k % 12 ? 0 : 1 })),
  },
  "wide shots in a level of glass and smoke": {
    walls: level.walls,
    blocks: [2, 4, 7, 2, 1],
    units: repeat(150, (k) => {
      const place = { x: level.spawns[2 * k], y: level.spawns[2 * k + 1] };
      return unit(k, { ...place, team: k % 6 ? 0 : 1, shotRadius: random(0, 1.5), range: random(5, 60) });
    }),
  },
  "wide shots at a grille": {
    walls: repeat(40, (k) => [0, 2 * k - 9, 0, 2 * k - 9 + random(0, 1.2)]).flat(),
    blocks: [2],
    units: repeat(250, (k) => unit(k, { x: side(k, 1, 30), shotRadius: random(0.3, 1.1) })),
  },
  "shots slower than their targets": { units: repeat(400, (k) => unit(k, { shotSpeed: 10 ** random(-1.3, 0.5) })) },
  "every priority": {
    units: repeat(500, (k) => unit(k, { x: random(0, 120), y: random(0, 70), priority: random(0, 1) })),
  },
  "small rooms, some with a door": {
    walls: repeat(25, (k) => {
      const [x, y] = [12 * (k % 5), 12 * Math.floor(k / 5)];
      const [right, top] = [x + random(3, 9), y + random(3, 9)];
      return [x, y, right, y, right, y, right, top, right, top, x, top, x, top, x, k % 3 ? y : y + 1];
    }).flat(),
    units: repeat(300, (k) => unit(k, { radius: random(0.1, 1.5) })),
  },
  "a free-for-all with an outlier": { units: repeat(200, (k) => unit(k, k ? { team: k } : { x: 1e6, team: k })) },
};

describe.each(Object.entries(SCENES))("%s", (_, { units, walls = [], blocks = [7], minHitChance = 0 }) => {
  const kinds = repeat(walls.length / 4, (k) => blocks[k % blocks.length]);
  const [shots, twin] = BACKENDS.map((backend) =>
    new Arena({ walls, blocks: kinds, backend }).chooseShots(units, units, { minHitChance }),
  );

  const fired = shots.target.filter((target) => target >= 0).length;

  test("each shooter takes the best of its clear shots, with the same bits on both backends", () => {
    expect(shots).toEqual(twin);
    const [open, list] = [new Arena(), eachWall(walls).map((wall, k) => Object.assign(wall, { blocks: kinds[k] }))];
    // Alone with one target, a shooter has nothing to search: this gives every pair's worth.
    const duels = units.map((target) => open.chooseShots(units, [target], { minHitChance }));
    units.forEach((shooter, i) => {
      const score = (j) => (units[j].priority ?? 1) * duels[j].hitChance[i];
      const ranked = repeat(units.length, (j) => j).filter((j) => duels[j].target[i] === 0);
      ranked.sort((a, b) => score(b) - score(a) || duels[a].time[i] - duels[b].time[i]);
      const best = ranked.find((j) => clearShot(list, shooter, units, units[j])) ?? -1;
      expect(shots.target[i]).toBe(best);
    });
    expect(fired).toBeGreaterThan(10);
  });

  test("shots, when flown, meet their targets' centres", () => {
    expect(fired).toBeGreaterThan(10);
    units.forEach((shooter, i) => {
      const { target, vx, vy, x, y, time } = rowOf(shots, i);
      if (target < 0) return;
      const { x: fromX, y: fromY, vx: speedX, vy: speedY } = units[target];
      const errors = [
        shooter.x + vx * time - x,
        shooter.y + vy * time - y,
        fromX + speedX * time - x,
        fromY + speedY * time - y,
      ];
      expect(Math.hypot(...errors, Math.hypot(vx, vy) - shooter.shotSpeed)).toBeLessThan(1e-7);
    });
  });

  test("scaling, mirroring and reordering changes no choice", () => {
    expect(fired).toBeGreaterThan(10);
    for (const scale of [2 ** -30, 2 ** 14]) {
      const scaled = units.toReversed().map((each) => {
        const lengths = ["x", "y", "vx", "vy", "radius", "shotSpeed", "shotRadius", "range", "maxSpeed"];
        const changed = lengths.filter((name) => name in each).map((name) => [name, each[name] * scale]);
        const copy = { ...each, ...Object.fromEntries(changed) };
        return { ...copy, x: -copy.x, vx: -copy.vx };
      });
      const arena = new Arena({
        walls: Array.from(walls, (value, k) => (k % 2 ? scale : -scale) * value),
        blocks: kinds,
      });
      const { time, hitChance } = arena.chooseShots(scaled, scaled, { minHitChance });
      expect([time.reverse(), hitChance.reverse()]).toEqual([shots.time, shots.hitChance]);
    }
  });
});

test.each(BACKENDS)(
  "on %s, each of a large army takes the most wanted target that it has a clear shot at",
  (backend) => {
    const units = repeat(1200, (k) => unit(k, { x: random(0, 140), y: random(0, 140), priority: random(0, 1) }));
    const wanted = units.toSorted((a, b) => b.priority - a.priority);
    const { target } = new Arena({ backend }).chooseShots(units, units);
    for (let i = 0; i < units.length; i += 7) {
      const best = wanted.find((each) => each.team !== units[i].team && clearShot([], units[i], units, each));
      expect(target[i]).toBe(units.indexOf(best));
    }
  },
);

test.each([
  ["to the east", 0, 1],
  ["to the south, where bearings go round", -Math.PI / 2, 1],
  ["north-east, in units that f32 cannot square", 1, 1e25],
])("in deep ranks that face %s, each takes the soonest clear shot", (_, angle, scale) => {
  const units = repeat(2400, (k) => {
    const [ahead, aside] = [side(k, 3, 40) * scale, random(0, 110) * scale];
    const place = {
      x: ahead * Math.cos(angle) - aside * Math.sin(angle),
      y: ahead * Math.sin(angle) + aside * Math.cos(angle),
    };
    const body = { vx: random(-2, 2) * scale, vy: random(-2, 2) * scale, radius: random(0.1, 0.5) * scale };
    return unit(k, { ...place, ...body, shotSpeed: random(15, 30) * scale });
  });
  const [shots, twin] = BACKENDS.map((backend) => new Arena({ backend }).chooseShots(units, units));
  expect(shots).toEqual(twin);
  const tally = [0, 0];
  for (let i = 0; i < units.length; i += 61) {
    const enemies = units.filter((each) => each.team !== units[i].team);
    const timed = enemies.map((each) => ({ each, time: ledShot(units[i], each).time })).sort((a, b) => a.time - b.time);
    const best = timed.find(({ each }) => clearShot([], units[i], units, each));
    expect(shots.target[i]).toBe(units.indexOf(best?.each));
    tally[best ? 1 : 0]++;
  }
  expect(Math.min(...tally)).toBeGreaterThan(0);
});

test("a shooter who is out of all scale with the others chooses as it would alone", () => {
  const units = repeat(400, (k) => unit(k, { x: side(k, 3, 30), shotSpeed: k % 4 < 2 ? 20 : 1e30 }));
  const [arena, script] = BACKENDS.map((backend) => new Arena({ backend }));
  const alone = units.map((each) => arena.chooseShots([each], units).target[0]);
  expect([arena, script].map((each) => [...each.chooseShots(units, units).target])).toEqual([alone, alone]);
  expect(alone.filter((target) => target >= 0).length).toBeGreaterThan(200);
});

test.each(BACKENDS)("on %s, a few shooters with a range choose as they do among all", (backend) => {
  const arena = new Arena({ backend });
  const army = twoTeams(1500, 4);
  const column = (make) => Float64Array.from(army.x, make);
  const guns = { range: column(() => random(0, 9)), shotSpeed: column(() => 10 ** random(0, 1.3)), shotRadius: 0.5 };
  const turrets = { facingX: 1, facingY: 0, turretRate: 0.5, lastTarget: column(() => Math.floor(random(0, 1500))) };
  const units = { ...army, ...guns, ...turrets, radius: column((_, k) => (k % 99 ? 0.4 : 9)) };
  const rows = repeat(1500, (k) => k).filter((k) => army.x[k] < 40 && army.y[k] > 70);
  for (const options of [{}, { facing: true }]) {
    const [all, few] = [units, { ...units, rows }].map((shooters) => arena.chooseShots(shooters, units, options));
    expect(rows.map((row) => rowOf(few, row))).toEqual(rows.map((row) => rowOf(all, row)));
    expect(rows.filter((row) => few.target[row] >= 0).length).toBeGreaterThan(50);
  }
  // Each is only just in reach: a runner that comes on, a giant's rim, and one that comes on while the barrel turns.
  const gun = { x: 0, y: 0, shotSpeed: 1, range: 2, shotRadius: 1, facingX: -1, facingY: 0, turretRate: 1 };
  for (const [target, facing] of [
    [{ x: 20.9, vx: -9, radius: 0 }, false],
    [{ x: 52.9, radius: 50 }, false],
    [{ x: 49, vx: -9, radius: 0 }, true],
  ]) {
    const targets = [
      { x: 1e3, y: 0, radius: 0 },
      { y: 0, ...target },
    ];
    expect(arena.chooseShots([gun], targets, { facing }).target[0]).toBe(1);
  }
});

describe.each(BACKENDS)("on %s", (backend) => {
  const arena = new Arena({ backend });
  const choose = (shooter, targets, options?, walls?) => {
    const guns = [{ x: 0, y: 0, shotSpeed: 10, team: 0, ...shooter }];
    const bodies = targets.map((target) => ({ y: 0, radius: 1, team: 1, ...target }));
    return rowOf(new Arena({ walls, backend }).chooseShots(guns, bodies, options), 0);
  };

  test("leads a crossing target, and holds fire with none", () => {
    expect(choose({}, [{ x: 16, vy: 6 }])).toEqual({ target: 0, vx: 8, vy: 6, x: 16, y: 12, time: 2, hitChance: 1 });
    expect(choose({}, [])).toEqual({ target: -1, vx: 0, vy: 0, x: 0, y: 0, time: Infinity, hitChance: 0 });
    expect(arena.chooseShots([], []).target).toEqual(new Int32Array(0));
  });

  test.each([
    ["an oncoming target as fast as the shot", {}, [{ x: 20, vx: -10 }], 0],
    ["a fleeing target as fast as the shot", {}, [{ x: 21, y: 13, vx: 6, vy: 8 }], -1],
    ["a target at just the range", { range: 19 }, [{ x: 20 }], 0],
    ["a giant whose rim is in range", { range: 2.9, shotRadius: 0.2 }, [{ x: 7, radius: 4 }], 0],
    ["a shot too slow to tell from standing", { shotSpeed: 1e-160, spread: 0.1 }, [{ x: 5 }], -1],
    ["a target too slow to tell from standing", {}, [{ x: 5, vx: 1e-170, vy: 5e-324 }], 0],
    ["an ally too slow to tell from standing", {}, [{ x: 9 }, { x: 5, vy: 1e-170, team: 0 }], -1],
    ["a target that will be out of range", { range: 20 }, [{ x: 19.5, vx: 1 }], -1],
    ["a target on the muzzle", {}, [{ x: 0, vx: 99 }], 0],
    ["a point", { spread: 0.1 }, [{ x: 5, radius: 0, maxSpeed: 1 }], 0],
    ["no gun", { shotSpeed: 0 }, [{ x: 5, vx: -1 }], -1],
    ["an ally that the shot would graze", { shotRadius: 0.5 }, [{ x: 20 }, { x: 9, y: 1.5, team: 0 }], -1],
    ["an ally that will have left", {}, [{ x: 20 }, { x: 9, vy: 4, team: 0 }], 0],
    ["an ally just behind the target", {}, [{ x: 20 }, { x: 20.5, team: 0 }], 0],
    ["an ally on the muzzle", {}, [{ x: 20 }, { x: 1, team: 0 }], 0],
    ["two without a team", { team: -1 }, [{ x: 9, team: -1 }], 0],
    ["a tie", {}, [{ x: 30 }, { x: -9 }, { x: 9 }], 1],
    ["a last target that is nearly as near", { lastTarget: 1 }, [{ x: 9 }, { x: -10 }], 1],
    ["a last target that is much further", { lastTarget: 1 }, [{ x: 7 }, { x: -10 }], 0],
    ["a last target that is worth much less", { lastTarget: 1 }, [{ x: 30, priority: 2 }, { x: -10 }], 0],
    ["a last target that is screened", { lastTarget: 1 }, [{ x: 10 }, { x: -10 }, { x: -5, team: 0 }], 0],
    ["a last target that is gone", { lastTarget: 5 }, [{ x: 10 }], 0],
  ])("%s", (_, shooter, targets, target) => {
    const shot = choose(shooter, targets);
    expect(shot.target).toBe(target);
    expect(Object.values(shot)).not.toContain(NaN);
  });

  test("needs both sight and a clear path", () => {
    const runner = [{ x: 16, vy: 6 }];
    expect(choose({}, runner, {}, [8, -1, 8, 1]).target).toBe(-1);
    expect(choose({}, runner, {}, [8, 5, 8, 7]).target).toBe(-1);
    expect(choose({}, runner, {}, [8, 1, 8, 5]).target).toBe(0);
    expect(choose({}, [{ x: 5 }, { x: -5 }], {}, [0, -1, 0, 1]).target).toBe(-1);
  });

  test("a wide shot needs room, and may leave a wall that it touches", () => {
    const slit = [5, 0.1, 5, 9, 5, -0.1, 5, -9];
    expect([0.05, 0.5].map((shotRadius) => choose({ shotRadius }, [{ x: 10 }], {}, slit).target)).toEqual([0, -1]);
    const [behind, beside, closing] = [
      [-0.2, -5, -0.2, 5],
      [-5, 0.5, 20, 0.5],
      [-1, 0.45, 4, 0.2],
    ];
    const targets = [behind, beside, closing].map((wall) => choose({ shotRadius: 0.5 }, [{ x: 10 }], {}, wall).target);
    expect(targets).toEqual([0, 0, -1]);
  });

  test.each([2, 4, 7])("nobody who leans on a wall that blocks %d is shot through it, in f32 too", (blocks) => {
    let ownSide = 0;
    for (let trial = 0; trial < 150; trial++) {
      const [x, y, angle, radius] = [
        random(-500, 500),
        random(-500, 500),
        trial % 3 ? random(0, 7) : 0,
        random(0.2, 1),
      ];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const at = (off, along) => ({
        x: Math.fround(x + off * cos - along * sin),
        y: Math.fround(y + off * sin + along * cos),
      });
      const walled = new Arena({ walls: [x + 9 * sin, y - 9 * cos, x - 9 * sin, y + 9 * cos], blocks, backend });
      const body = { radius, shotSpeed: 10, shotRadius: trial % 2 ? 0 : radius };
      const pair = (off) => [
        { ...body, ...at(radius, 0) },
        { ...body, ...at(off, 0) },
      ];
      for (const off of [-radius, -5])
        expect([
          ...walled.chooseShots(pair(off).slice(0, 1), pair(off).slice(1)).target,
          ...walled.chooseShots(pair(off).slice(1), pair(off).slice(0, 1)).target,
        ]).toEqual([-1, -1]);
      const friends = pair(5);
      ownSide += walled.chooseShots(friends, friends).target.filter((target) => target >= 0).length;
    }
    expect(ownSide).toBe(300);
  });

  test("a shooter never targets itself, in whatever table", () => {
    const rows = [0, 10, 30].map((x) => ({ x, y: 0, radius: 1, shotSpeed: 10 }));
    const targetsOf = (shooters, targets) => [...arena.chooseShots(shooters, targets).target];
    expect(targetsOf([rows[2], rows[0], rows[0]], rows)).toEqual([1, 1, 1]);
    expect(targetsOf(new Set(rows), rows.toReversed().values())).toEqual([1, 2, 1]);
    expect(targetsOf(rows[1], rows)).toEqual([0]);
    expect(targetsOf(rows, rows[1])).toEqual([0, -1, 0]);
    expect(targetsOf(rows, [rows[0], ...rows, rows[1]])).toEqual([2, 0, 2]);
    expect(targetsOf([{ ...rows[0] }], rows)).toEqual([0]);
    const units = { x: Float32Array.of(0, 10, 30), y: 0, radius: 1, shotSpeed: 10 };
    expect(targetsOf({ ...units, rows: [2, 1] }, units)).toEqual([-1, 0, 1]);
    expect(targetsOf(units, { ...units, rows: [1, 2] })).toEqual([1, 2, 1]);
    expect(targetsOf({ ...units, x: units.x.subarray(1) }, units)).toEqual([0, 1]);
    expect(targetsOf({ ...units, x: units.x.slice() }, units)).toEqual([0, 1, 2]);
  });

  test("a sidestep counts once it can clear the shot, and minHitChance passes over poor shots", () => {
    expect(choose({}, [{ x: 10, maxSpeed: 1 }]).hitChance).toBe(1);
    expect(choose({}, [{ x: 10, maxSpeed: 10 }]).hitChance).toBeCloseTo(0.1, 2);
    const targets = [{ x: 10, maxSpeed: 10, priority: 50 }, { x: -20 }];
    expect([0, 0.5].map((minHitChance) => choose({}, targets, { minHitChance }).target)).toEqual([0, 1]);
  });

  test("armies heaped on two spots shoot at the lowest row", () => {
    const team = Float64Array.from({ length: 50_000 }, (_, k) => k % 2);
    const heaps = { x: team.map((each) => 50 * each), y: 0, radius: 1, shotSpeed: 10, team };
    expect(arena.chooseShots(heaps, heaps).target.every((target, k) => target === 1 - team[k])).toBe(true);
    const heap = { x: 0, y: 0, radius: 1, shotSpeed: 10, count: 100 };
    expect([...arena.chooseShots(heap, heap).target]).toEqual([1, ...repeat(99, () => 0)]);
  });

  test("rows keep their numbers, and the result can be the next lastTarget", () => {
    const lastTarget = Int32Array.of(-1, 4, 9, 0, 2);
    const units = { x: [NaN, 0, NaN, 10, -11], y: 0, radius: 1, shotSpeed: 10, lastTarget, rows: [4, 1, 3] };
    const shots = arena.chooseShots(units, units, undefined, { target: lastTarget });
    expect([...lastTarget]).toEqual([-1, 4, 9, 1, 1]);
    expect([...shots.time]).toEqual([Infinity, 1.1, Infinity, 1, 1.1]);
  });

  test("shooters can be split between calls", () => {
    const army = twoTeams(600, 3, 100);
    const part = (first, last) => {
      const rows = repeat(last - first, (k) => first + k);
      return [...arena.chooseShots({ ...army, rows }, army).time.subarray(first, last)];
    };
    expect(part(0, 77).filter(Number.isFinite).length).toBeGreaterThan(10);
    expect([...part(0, 77), ...part(77, 600)]).toEqual([...arena.chooseShots(army, army).time]);
  });

  test("bad input is refused by name", () => {
    expect(() => choose({ shotSpeed: -1 }, [])).toThrow(/shooters\[0\].shotSpeed .* -1/);
    expect(() => choose({ lastTarget: 0.5 }, [])).toThrow(/shooters\[0\].lastTarget .* 0.5/);
    expect(() => choose({}, [{ x: 1 }, { x: 2, priority: NaN }])).toThrow(/targets\[1\].priority .* NaN/);
    expect(() => choose({}, [], { minHitChance: 50 })).toThrow(/minHitChance .* 50/);
    expect(() => choose({}, [], { minChance: 0.5 })).toThrow(/minChance is not an option/);
  });
});

test("hit chance agrees with shots flown at every error of aim, near and far, slow and fast", () => {
  const [arena, random] = [new Arena(), seededRandom(9)];
  for (let trial = 0; trial < 200; trial++) {
    const spread = random(0.005, 0.3);
    const target = { x: random(1.2, 6) ** 2, y: 0, vx: random(-12, 12), vy: random(-12, 12), radius: random(0.2, 1.2) };
    const shot = rowOf(arena.chooseShots([{ x: 0, y: 0, shotSpeed: 20, spread }], [target]), 0);
    let chance = 0;
    for (let z = -4.995; z < 5; z += 0.002) {
      const angle = Math.atan2(shot.vy, shot.vx) + z * spread;
      const time = touchTime(
        target.x,
        0,
        target.vx - 20 * Math.cos(angle),
        target.vy - 20 * Math.sin(angle),
        target.radius,
      );
      if (time < Infinity) chance += (0.002 * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
    }
    expect(Math.abs(shot.hitChance - chance)).toBeLessThan(0.04);
  }
});

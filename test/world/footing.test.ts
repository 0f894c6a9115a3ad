import { describe, expect, test } from "vitest";
import { endOf, FIRST, newList } from "../../assembly/primitives/list.ts";
import { Footing, findFooting, findFreePlace, hasRoom, listFootings } from "../../assembly/world/walls/footing.ts";
import { beginFreePlaces, nextFreePlace } from "../../assembly/world/walls/free-places.ts";
import { insideSolid } from "../../assembly/world/walls/solids.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks, nearestFreePlace } from "../../src/index.ts";
import { boxWalls, distanceToWall, eachWall, rayTime, roomAt, windingNumber } from "../oracles/walls.ts";
import { randomSolid, repeat, useArena } from "./scenes.ts";

const ROCK = Blocks.all + Blocks.solid;
const rocks = (...boxes) => new Arena({ walls: boxes.flatMap((box) => boxWalls(...box)), blocks: ROCK });
const near = (x, y) => ({ x: expect.closeTo(x, 8), y: expect.closeTo(y, 8) });

function footing(options, x, y, radius, grace = 0) {
  useArena(new Arena(options));
  return findFooting(x, y, radius, grace) ? { x: Footing.x, y: Footing.y } : null;
}

function footings(walls, x, y, radius) {
  useArena(new Arena({ walls }));
  const list = listFootings(newList(4), x, y, radius, 0);
  return repeat((endOf(list) - FIRST) / 2, (k) => ({ x: list[FIRST + 2 * k], y: list[FIRST + 2 * k + 1] }));
}

/** Solids, thin walls, discs and bounds, which the kernels then query. */
function useClutter(random) {
  const solids = repeat(Math.floor(random(0, 9)), () => randomSolid(random, 12)).flat();
  const thin = repeat(6, () => [random(0, 12), random(0, 12)]).flatMap(([x, y]) => {
    return [x, y, x + random(-4, 4), y + random(-4, 4)];
  });
  const discs = repeat(3, () => [random(0, 12), random(0, 12), random(0, 2)]);
  const bounds = [0, 0, 12, 12];
  const arena = new Arena({ walls: solids, blocks: ROCK, bounds });
  arena.addWalls(thin, Blocks.agents);
  arena.addWalls([0, 0, 12, 12], Blocks.shots + Blocks.sight);
  useArena(arena);
  const scene = { walls: eachWall([...solids, ...thin]), solids: eachWall(solids), bounds, discs };
  return { scene, discs: Float64Array.from(discs.flat()) };
}

describe("inside a solid", () => {
  test.each([1, 1e-6, 1e7])(
    "is where the winding number is above 0, as solids come, move and go (scale %d)",
    (scale) => {
      const random = seededRandom(3);
      const arena = new Arena();
      const outlines = [];
      const tally = [0, 0];
      for (let round = 0; round < 150; round++) {
        const walls = randomSolid(random, round < 100 ? 20 : 60, round % 30 ? 4 : 25).map((value) => value * scale);
        // Backwards, an outline is a hole.
        const ends = round % 7 ? walls : eachWall(walls).flatMap(([ax, ay, bx, by]) => [bx, by, ax, ay]);
        outlines.push({ ends, indices: arena.addWalls(ends, ROCK), enabled: true });
        const k = Math.floor(random(0, outlines.length));
        const outline = outlines[k];
        if (round % 4 === 1) arena.removeWalls(outlines.splice(k, 1)[0].indices);
        if (round % 4 === 2) outline.enabled = !outline.enabled;
        if (round % 4 === 2) arena.setWallEnabled(outline.indices, outline.enabled);
        if (round % 4 === 3) outline.ends = outline.ends.map((value) => value - 3 * scale);
        if (round % 4 === 3) arena.moveWalls(outline.indices, outline.ends);
        useArena(arena);
        const standing = eachWall(outlines.flatMap(({ ends, enabled }) => (enabled ? ends : [])));
        for (let query = 0; query < 40; query++) {
          // Some are level with corners.
          const [x, y] = repeat(2, () => scale * (random() < 0.3 ? Math.round(random(-9, 40)) : random(-9, 40)));
          if (standing.some((wall) => distanceToWall(wall, x, y) < 1e-4 * scale)) continue;
          const inside = windingNumber(standing, x, y) > 0;
          tally[Number(inside)]++;
          if (insideSolid(x, y) !== inside)
            expect.fail(`round ${round}: ${x}, ${y} is ${inside ? "inside" : "outside"}`);
        }
      }
      expect(Math.min(...tally)).toBeGreaterThan(500);
    },
  );

  test("an outline is outside, and a seam between blocks inside", () => {
    useArena(rocks([0, 0, 2, 2], [2, 0, 4, 2], [0, 2, 2, 4], [1, 1, 1.5, 1.5]));
    const at = (points) => points.map(([x, y]) => insideSolid(x, y));
    const outline = [
      [0, 0],
      [0, 1],
      [2, 0],
      [4, 1],
      [2, 2],
      [3, 2],
      [2, 3],
      [1, 4],
      [0, 2],
      [4, 2],
    ];
    expect(at(outline)).toEqual(outline.map(() => false));
    expect(
      at([
        [2, 1],
        [1, 2],
        [1, 1],
        [1e-7, 1],
      ]),
    ).toEqual([true, true, true, true]);
  });

  test("a point on a slanted face is outside, in f64 and in f32", () => {
    const random = seededRandom(4);
    const walls = [3.1, 1.7, 40.3, 9.9, 40.3, 9.9, 17.7, 33.3, 17.7, 33.3, 3.1, 1.7];
    useArena(new Arena({ walls, blocks: ROCK }));
    for (const [ax, ay, bx, by] of eachWall(walls)) {
      for (const share of repeat(200, () => random())) {
        const [x, y] = [ax + share * (bx - ax), ay + share * (by - ay)];
        expect([insideSolid(x, y), insideSolid(Math.fround(x), Math.fround(y))]).toEqual([false, false]);
      }
    }
    expect(insideSolid(20, 15)).toBe(true);
  });

  test("a slanted seam is inside all along", () => {
    const random = seededRandom(7);
    const [a, b, c, d] = [
      [3.1, 1.7],
      [40.3, 9.9],
      [17.7, 33.3],
      [25.1, -30.3],
    ];
    useArena(new Arena({ walls: [a, b, b, c, c, a, a, d, d, b, b, a].flat(), blocks: ROCK }));
    const seam = repeat(500, () => random(0.01, 0.99)).map((share) => [0, 1].map((k) => a[k] + share * (b[k] - a[k])));
    expect(seam.filter(([x, y]) => !insideSolid(x, y))).toEqual([]);
  });

  test("only enabled solid walls that stop agents have one", () => {
    const kinds = [ROCK, Blocks.agents + Blocks.solid, Blocks.sight + Blocks.solid, Blocks.all];
    const places = kinds.map((blocks) =>
      nearestFreePlace(new Arena({ walls: boxWalls(0, 0, 4, 4), blocks }), { x: 1, y: 2 }),
    );
    expect(places).toEqual([near(0, 2), near(0, 2), { x: 1, y: 2 }, { x: 1, y: 2 }]);
  });
});

describe("the nearest free place", () => {
  test("is free, and no place that is nearer is", () => {
    const random = seededRandom(5);
    let moved = 0;
    for (let round = 0; round < 250; round++) {
      const { scene, discs } = useClutter(random);
      const [x, y, radius] = [random(-2, 14), random(-2, 14), round % 5 ? random(0.05, 1.5) : 0];
      const found = findFreePlace(x, y, radius, 0, discs, 3);
      const place = { x: Footing.x, y: Footing.y };
      const distance = found ? Math.hypot(place.x - x, place.y - y) : 20;
      if (found) expect(roomAt(scene, place.x, place.y, radius)).toBeGreaterThan(-1e-12);
      expect(hasRoom(x, y, radius, 0, discs, 3)).toBe(distance === 0);
      if (found) expect(hasRoom(place.x, place.y, radius, 1e-12, discs, 3)).toBe(true);
      if (distance === 0) continue;
      moved++;
      const nearer = repeat(400, (k) => {
        const [[dx, dy], reach] = [randomDirection(random), distance * (k % 2 ? 0.9999 : Math.sqrt(random()))];
        return roomAt(scene, x + reach * dx, y + reach * dy, radius);
      });
      expect(Math.max(...nearer)).toBeLessThan(0);
    }
    expect(moved).toBeGreaterThan(150);
  });

  test("lies past blocks that abut or overlap, and not out of bounds", () => {
    const arena = rocks([0, 0, 4, 9], [4, 0, 5, 9], [4.5, 2, 6, 7]);
    expect(nearestFreePlace(arena, { x: 4, y: 4.5, radius: 0.5 })).toEqual(near(6.5, 4.5));
    expect(nearestFreePlace(arena, { x: 4, y: 4.5 })).toEqual(near(6, 4.5));
    const cliff = new Arena({ walls: boxWalls(0, 0, 4, 9), blocks: ROCK, bounds: [0, 0, 9, 9] });
    expect(nearestFreePlace(cliff, { x: 0.1, y: 3, radius: 1 })).toEqual(near(5, 3));
    expect(nearestFreePlace(cliff, { x: 0.1, y: 3, radius: 2.6 })).toBeNull();
    expect(nearestFreePlace(new Arena({ bounds: [0, 0, 1, 9] }), { x: 5, y: 5, radius: 0.6 })).toBeNull();
  });

  test.each([1, 0.3, 32, 0.7])("fits a corridor and a pocket of just the disc's width, %d", (size) => {
    for (const round of [(value) => value, Math.fround]) {
      const tiles = (...boxes) => rocks(...boxes.map((box) => box.map((value) => (value + 100) * size)));
      const at = (x, y) => ({ x: round((x + 100) * size), y: round((y + 100) * size), radius: round(size / 2) });
      const corridor = nearestFreePlace(tiles([0, 0, 20, 9], [0, 10, 20, 20]), at(10, 8.7));
      expect(corridor.y / size).toBeCloseTo(109.5, 6);
      const pocket = nearestFreePlace(tiles([0, 0, 20, 9], [0, 10, 20, 20], [0, 9, 9, 10], [10, 9, 20, 10]), at(8, 8));
      expect(Math.hypot(pocket.x / size - 109.5, pocket.y / size - 109.5)).toBeLessThan(1e-6);
    }
  });

  test.each([1e3, 1e9, 1e15])("is exact beside and away from a wall of length %d", (far) => {
    const arena = new Arena({ walls: [0, -5, 0, 5, -far, -50, far, -50] });
    expect(nearestFreePlace(arena, { x: 0.499, y: 1, radius: 0.5 })).toEqual(near(0.5, 1));
    expect(nearestFreePlace(arena, { x: 3, y: -50.499, radius: 0.5 })).toEqual(near(3, -50.5));
  });

  test("is found beyond dense clutter, a fine circle, a hub and a heap of copies", () => {
    const random = seededRandom(8);
    const posts = repeat(2500, (k) => [(k % 50) + random(0, 0.1), Math.floor(k / 50)]).flatMap((at) => [...at, ...at]);
    const beyond = nearestFreePlace(new Arena({ walls: posts }), { x: 25, y: 20, radius: 3 });
    expect(beyond.y).toBeCloseTo(-2.95, 1);
    const round = (k) => [10 * Math.cos((k % 500) * (Math.PI / 250)), 10 * Math.sin((k % 500) * (Math.PI / 250))];
    const circle = new Arena({ walls: repeat(500, (k) => [...round(k), ...round(k + 1)]).flat(), blocks: ROCK });
    const outside = nearestFreePlace(circle, { x: 1, y: 0, radius: 2 });
    expect([outside.x, outside.y]).toEqual([expect.closeTo(12, 3), expect.closeTo(0, 0)]);
    const hub = new Arena({ walls: repeat(500, (k) => [0, 0, ...round(k)]).flat() });
    expect(nearestFreePlace(hub, { x: 0, y: 1, radius: 0.5 }).y).toBeCloseTo(10.5, 1);
    const copies = rocks(...repeat(100, () => [0, 0, 4, 4]), [4, 0, 5, 3]);
    expect(nearestFreePlace(copies, { x: 3.9, y: 2.6, radius: 0.5 })).toEqual(near(4.5, 3.5));
  });

  test("refuses bad input by name", () => {
    expect(() => nearestFreePlace(new Arena(), { x: NaN, y: 0 })).toThrow(/disc\.x.*NaN/);
    expect(() => nearestFreePlace(new Arena(), { x: 0, y: 0, radius: -1 })).toThrow(/disc\.radius.*-1/);
    expect(() => nearestFreePlace({}, { x: 0, y: 0 })).toThrow(/must be an Arena/);
  });

  test("can be followed by the others, in order", () => {
    useArena(new Arena({ walls: [...boxWalls(0, 0, 4, 4), 20, -9, 20, 9] }));
    beginFreePlaces(-1, 2, 0.5, 0, new Float64Array(0), 0);
    const places = [];
    while (nextFreePlace()) places.push({ x: Footing.x, y: Footing.y });
    const distances = places.map(({ x, y }) => Math.hypot(x + 1, y - 2));
    expect(distances).toEqual(distances.toSorted((a, b) => a - b));
    for (const x of [-1, -0.5, 0.5, 3.5, 4.5, 19.5, 20.5]) expect(places).toContainEqual(near(x, 2));
  });
});

describe("a footing", () => {
  test("is free and crosses no wall, and is the nearest free place wherever that is so", () => {
    const random = seededRandom(6);
    const tally = { same: 0, other: 0 };
    for (let round = 0; round < 600; round++) {
      const { scene, discs } = useClutter(random);
      const [x, y, radius] = [random(0, 12), random(0, 12), random(0.2, 1.2)];
      const walkable = (to) => scene.walls.every((wall) => rayTime(wall, x, y, to.x - x, to.y - y) > 1);
      if (!findFreePlace(x, y, radius, 0, discs, 3) || (Footing.x === x && Footing.y === y)) continue;
      const nearest = { x: Footing.x, y: Footing.y };
      const found = findFooting(x, y, radius, 0, discs, 3);
      if (
        windingNumber(scene.solids, x, y) > 0 ||
        (walkable(nearest) && Math.hypot(nearest.x - x, nearest.y - y) < 16 * radius)
      ) {
        expect(found && { x: Footing.x, y: Footing.y }).toEqual(near(nearest.x, nearest.y));
        tally.same++;
      } else if (found) {
        expect(roomAt(scene, Footing.x, Footing.y, radius)).toBeGreaterThan(-1e-12);
        expect(walkable(Footing)).toBe(true);
        tally.other++;
      }
    }
    expect(tally.same).toBeGreaterThan(200);
    expect(tally.other).toBeGreaterThan(5);
  });

  test.each([0, 1e-15, 1e-9, 1e-3])(
    "leaves a slot that is too narrow by its mouth, if that is near (tilt %d)",
    (tilt) => {
      const slot = (length) => ({ walls: [0, 0, length, 0, 0, 1, length, 1 + tilt] });
      expect(footing(slot(3), 1, 0.5, 0.6).x).toBeCloseTo(-Math.sqrt(0.11), 3);
      expect(footing(slot(200), 100, 0.5, 0.6)).toBeNull();
    },
  );

  test("forgives its grace, and no more", () => {
    const wall = { walls: [0, -9, 0, 9] };
    expect(footing(wall, 0.4999, 0, 0.5, 2e-4)).toEqual({ x: 0.4999, y: 0 });
    expect(footing(wall, 0.4997, 0, 0.5, 2e-4)).toEqual(near(0.5, 0));
  });

  test("from on walls, there is one for each side that has room", () => {
    const door = footings([10, 2, 10, 4], 10, 3, 0.5);
    expect(door.toSorted((a, b) => a.x - b.x)).toEqual([near(9.5, 3), near(10.5, 3)]);
    const cross = footings([-5, 0, 5, 0, 0, -5, 0, 5], 0, 0, 1);
    expect(cross.map(({ x, y }) => `${x} ${y}`).sort()).toEqual(["-1 -1", "-1 1", "1 -1", "1 1"]);
    expect(footings([1.1, 2.3, 7.7, 5.9], 4.4, 4.1, 1).length).toBe(2);
    expect(footing({ walls: [0, -50, 0, 50], bounds: [-0.2, -50, 9, 50] }, 0, 1, 0.5)).toEqual(near(0.5, 1));
    expect(footing({ walls: boxWalls(2, 1, 5, 4), blocks: ROCK }, 2, 2.5, 1e-9).x).toBeLessThan(2);
  });
});

import { describe, expect, it } from "vitest";
import { generateLevel } from "../../examples/scenes/level.ts";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena, Blocks } from "../../src/index.ts";
import { boxWalls, distanceToWall, eachWall, gapToWall, rayTime } from "../oracles/walls.ts";
import { BACKENDS } from "../support/backends.ts";
import {
  ambush,
  dodgeBoth,
  dodgeOne,
  expectTrue,
  headFor,
  playOut,
  randomAgent,
  STANDING,
  threatNear,
} from "./support.ts";

const walker = { x: 0, y: 0, radius: 0.5, maxSpeed: 5 };
const clearance = (walls, { x, y }) => Math.min(...eachWall(walls).map((wall) => distanceToWall(wall, x, y)));

describe("bounds", () => {
  it("hold the whole of every plan", () => {
    const random = seededRandom(1);
    for (let round = 0; round < 400; round++) {
      const { agent, threats } = ambush(random, 20);
      const room = [0, 1, 2, 3].map(() => (random() < 0.3 ? 0 : random(0, 3)));
      const bounds = room.map((gap, k) => (k % 2 ? agent.y : agent.x) + (k < 2 ? -1 : 1) * (gap + agent.radius));
      const move = dodgeOne(agent, threats, {}, { bounds });
      expectTrue(agent, move, threats);
      const run = [-move.vx, -move.vy, move.vx, move.vy].map((speed) => speed * move.duration);
      for (let side = 0; side < 4; side++) expect(run[side]).toBeLessThan(room[side] + 1e-9);
    }
  });

  it("draw back an agent that is outside, and may be open on a side", () => {
    const bounds = [0, -Infinity, Infinity, Infinity];
    expect(dodgeOne({ ...walker, x: -2 }, [], {}, { bounds })).toEqual({
      vx: 5,
      vy: 0,
      duration: 0.5,
      survival: Infinity,
    });
  });
});

describe("walls", () => {
  it("stop every plan and every threat in a level", () => {
    const level = generateLevel({ walls: 200, roomSize: 10, spawns: 300, clearance: 0.7, seed: 4 });
    const random = seededRandom(4);
    const walls = eachWall(level.walls);
    const agents = Array.from({ length: 300 }, (_, k) =>
      randomAgent(random, level.spawns[2 * k], level.spawns[2 * k + 1]),
    );
    const threats = agents.map((agent) => threatNear(random, agent, 2));
    const stopped = threats.map((threat) => {
      const flights = walls.map((wall) =>
        threat.vx ? rayTime(wall, threat.x, threat.y, threat.vx, threat.vy) : Infinity,
      );
      return { ...threat, end: Math.min(threat.end, threat.start + Math.min(...flights)) };
    });
    dodgeBoth(agents, threats, {}, { walls: level.walls }).forEach((move, i) => {
      const { x, y, radius } = agents[i];
      expectTrue(agents[i], move, stopped);
      const gaps = walls.map((wall) => gapToWall(wall, x, y, x + move.vx * move.duration, y + move.vy * move.duration));
      expect(Math.min(...gaps)).toBeGreaterThan(radius - 1e-9);
    });
  });

  it("shelter an agent until the door opens", () => {
    const arena = new Arena({ walls: [-2, -1, -2, 1] });
    const survival = () => arena.dodge([{ ...walker, maxSpeed: 0 }], [{ x: -10.5, y: 0, vx: 20 }]).survival[0];
    expect(survival()).toBe(Infinity);
    arena.setWallEnabled(0, false);
    expect(survival()).toBe(0.5);
  });

  it.each([1e-3, 2e-6, 1e-9, 0])("let an agent %d from the mouth of a corridor of its own width go on", (short) => {
    const move = dodgeOne(
      { ...walker, x: -short, preferredVx: 3 },
      [],
      {},
      { walls: [0, -0.5, 9, -0.5, 0, 0.5, 9, 0.5] },
    );
    expect(move).toMatchObject({ vx: 3, vy: 0, duration: 1 });
  });

  it("end a wish where it meets them, and leave an agent that faces one standing", () => {
    const walls = [3, -9, 3, 9];
    expect(dodgeOne({ ...walker, preferredVx: 5 }, [], {}, { walls })).toMatchObject({ vx: 5, duration: 0.5 });
    expect(dodgeOne({ ...walker, x: 2.5, preferredVx: 5 }, [], {}, { walls })).toMatchObject(STANDING);
  });
});

describe.each(BACKENDS)("over many frames on %s", (backend) => {
  it.each([0, 1e6])("an agent slides along a slanted chain of walls at %d without catching", (offset) => {
    const at = (k) => [offset + 0.8 * 0.37 * k, offset + 0.6 * 0.37 * k];
    const walls = Array.from({ length: 60 }, (_, k) => [...at(k - 5), ...at(k - 4)]).flat();
    const agent = { ...walker, x: offset - 0.6 * 0.5, y: offset + 0.8 * 0.5, preferredVx: 3.75, preferredVy: 0 };
    playOut(new Arena({ walls, backend }), [agent], 3, {}, (time) => {
      if (time > 0) expect(Math.hypot(agent.vx - 2.4, agent.vy - 1.8)).toBeLessThan(1e-6);
      expect(clearance(walls, agent)).toBeGreaterThan(0.5 - 1e-7);
    });
  });

  it("an agent gets through a doorway 2% wider than itself", () => {
    const agent = { ...walker, x: -3, y: 2 };
    const arena = new Arena({ walls: [0, -9, 0, -0.51, 0, 0.51, 0, 9], backend });
    const { time } = playOut(arena, [agent], 5, {}, () => (headFor(agent, 1.5, 0) < 0.1 ? "done" : []));
    expect(time).toBeLessThan(4);
  });

  it.each([
    ["a wall", [-9, 0.2, 9, 0.2]],
    ["a wall through its centre", [-9, 0, 9, 0]],
    ["a wall of no length", [0, 0, 0, 0]],
    ["a sharp corner", [-0.3, 0, 9, 2, -0.3, 0, 9, -2]],
  ])("an agent that starts across %s gets out and stops", (_, walls) => {
    const agent = { ...walker };
    playOut(new Arena({ walls, backend }), [agent], 2, {}, () => []);
    expect(clearance(walls, agent)).toBeGreaterThan(0.5 - 1e-9);
    expect(clearance(walls, agent)).toBeLessThan(0.6);
    expect([agent.vx, agent.vy]).toEqual([0, 0]);
  });

  it("an agent inside solids leaves by the nearest way, whatever it wishes", () => {
    const walls = [...boxWalls(-3, -2, 1, 4), ...boxWalls(1, -1, 9, 4)];
    const agent = { ...walker, x: 0.9, y: 2, preferredVx: 3 };
    const arena = new Arena({ walls, blocks: Blocks.all + Blocks.solid, backend });
    const { time } = playOut(arena, [agent], 2, {}, () => (agent.y > 4.499 ? "done" : []));
    expect(time).toBeCloseTo(0.5, 1);
    expect(agent.x).toBeCloseTo(0.9, 1);
  });

  it.each([0, 0.3])("agents of radius %d that ram a room's corners never get out", (radius) => {
    const random = seededRandom(8);
    const corners = [
      [3, 0],
      [1, 2.9],
      [-2.7, 1.1],
      [-1.3, -3],
      [2, -2.2],
    ];
    const walls = corners.flatMap((corner, k) => [...corner, ...corners[(k + 1) % 5]]);
    const agents = Array.from({ length: 40 }, () => ({ ...walker, radius, x: random(-1, 1), y: random(-1, 1) }));
    let pressed = 0;
    playOut(new Arena({ walls, backend }), agents, 3, {}, (time) => {
      agents.forEach((agent, k) => {
        const [x, y] = corners[(k + Math.floor(time)) % 5];
        const [dx, dy] = k % 2 ? randomDirection(random) : [0, 0];
        headFor(agent, 2 * x + dx, 2 * y + dy, 5);
        const inside = eachWall(walls).every(
          ([ax, ay, bx, by]) => (bx - ax) * (agent.y - ay) > (by - ay) * (agent.x - ax),
        );
        expect(inside && clearance(walls, agent) > radius - 1e-9).toBe(true);
        pressed += Number(clearance(walls, agent) < radius + 0.01);
      });
    });
    expect(pressed).toBeGreaterThan(1000);
  });
});

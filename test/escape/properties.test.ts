import fc from "fast-check";
import { expect, it } from "vitest";
import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Arena } from "../../src/index.ts";
import { survivalOf } from "../oracles/contact.ts";
import { breaches, roomAlong, routeSurvival, stoppedByWalls } from "../oracles/route.ts";
import { checkedPlan, plan } from "./support.ts";

function randomScene(seed) {
  const random = seededRandom(seed);
  const agent = {
    x: random(-3, 3),
    y: random(-3, 3),
    radius: random() < 0.15 ? 0 : random(0.3, 1),
    maxSpeed: random(2, 6),
  };
  const threats = Array.from({ length: random(5, 90) }, () => {
    const [[dx, dy], speed, start] = [randomDirection(random), random(0, 14), random(0, 2)];
    const [x, y] = [random(-5, 5) - dx * speed * 0.7, random(-5, 5) - dy * speed * 0.7];
    return { x, y, vx: dx * speed, vy: dy * speed, radius: random(0, 1.5), start, end: start + random(0, 3) };
  });
  const walls = Array.from({ length: random(-4, 9) }, () => [random(-7, 7), random(-7, 7)])
    .map(([x, y]) => [x, y, x + random(-5, 5), y + random(-5, 5)])
    .filter((wall) => roomAlong(wall, [agent.x, agent.y, agent.x, agent.y]) > agent.radius)
    .flat();
  return { agent, threats, walls, horizon: random(1, 3), bounds: random() < 0.7 ? [-5, -4, 4, 5] : undefined };
}

/** The scene scaled, by `flip` along x as well, and then moved by `shift` along both axes. */
function transformed({ agent, threats, walls, bounds, horizon }, scale, flip, shift) {
  const place = (value, k) => value * scale * (k % 2 === 0 ? flip : 1) + shift;
  const disc = (body) => ({ ...body, x: place(body.x, 0), y: place(body.y, 1), radius: body.radius * scale });
  const box = bounds?.map(place);
  return {
    agent: { ...disc(agent), maxSpeed: agent.maxSpeed * scale },
    threats: threats.map((threat) => ({ ...disc(threat), vx: threat.vx * scale * flip, vy: threat.vy * scale })),
    walls: walls.map(place),
    bounds: box && flip < 0 ? [box[2], box[1], box[0], box[3]] : box,
    horizon,
  };
}

const forScenes = (numRuns, check) =>
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => void check(randomScene(seed))),
    { seed: 5, numRuns },
  );

it("gives legal routes, true survivals and the same bits on both backends", () => {
  forScenes(30, checkedPlan);
});

it("outlasts every single run and stop that has a little room to spare", () => {
  forScenes(20, (scene) => {
    const { agent, walls, horizon } = scene;
    const threats = scene.threats.map((threat) => stoppedByWalls(threat, walls));
    const room = 0.3;
    const wide = { ...scene, agent: { ...agent, radius: agent.radius + room } };
    let best = 0;
    for (let k = 0; k < 160; k++) {
      const [speed, duration] = [0.9 * agent.maxSpeed, (horizon * (1 + (k % 10))) / 10];
      const [vx, vy] = [speed * Math.cos(k), speed * Math.sin(k)];
      const run = { x: [agent.x, agent.x + vx * duration], y: [agent.y, agent.y + vy * duration], time: [0, duration] };
      if (breaches(run, wide).length > 0) continue;
      best = Math.max(best, survivalOf(agent, { vx, vy, duration }, threats, horizon, room));
    }
    expect(plan(scene).survival).toBeGreaterThanOrEqual(best);
  });
});

it("lasts at least as long as the move of dodge, however coarse its grid", () => {
  forScenes(15, (scene) => {
    const { agent, threats, walls, bounds, horizon } = scene;
    const [single] = new Arena({ walls, bounds }).dodge([agent], threats, { horizon }).survival;
    expect(checkedPlan({ ...scene, cell: 2 }).survival).toBeGreaterThanOrEqual(single * (1 - 1e-9));
  });
});

it("finds an escape that needs all of the agent's speed, off the axes", () => {
  const agent = { x: 0, y: 0, radius: 0.5, maxSpeed: 10 };
  const threats = [{ x: -Math.cos(0.3), y: -Math.sin(0.3), radius: 10.49, start: 1 }];
  expect(checkedPlan({ agent, threats, horizon: 2 }).survival).toBe(Infinity);
});

it("gives the same route at any scale, and for any order of threats", () => {
  let legs = 0;
  forScenes(10, (scene) => {
    const route = plan(scene);
    legs += route.time.length - 1;
    expect(plan({ ...scene, threats: scene.threats.toReversed() })).toEqual(route);
    for (const scale of [2 ** -10, 2 ** 14]) {
      const scaled = plan(transformed(scene, scale, 1, 0));
      expect(scaled).toEqual({ ...route, x: route.x.map((x) => x * scale), y: route.y.map((y) => y * scale) });
    }
  });
  expect(legs).toBeGreaterThan(10);
});

it("does as well mirrored, in odd units or far from the origin", () => {
  forScenes(10, (scene) => {
    const { survival } = plan(scene);
    for (const other of [transformed(scene, 1e-3, -1, 0), transformed(scene, 1, 1, 1e6)]) {
      const route = plan(other);
      expect(Math.min(route.survival, 9)).toBeCloseTo(Math.min(survival, 9), 2);
      expect(Math.min(route.survival, 9)).toBeCloseTo(Math.min(routeSurvival(route, other), 9), 6);
      expect(breaches(route, other).filter((breach) => breach.includes("fast"))).toEqual([]);
    }
  });
});

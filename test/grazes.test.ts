import { expect, test } from "vitest";
import { Arena, Lane, planEscape } from "../src/index.ts";
import { BACKENDS } from "./support/backends.ts";

test.each(BACKENDS)("on %s, an exact graze along an axis is a contact, however its numbers round", (backend) => {
  for (let k = 1; k < 60; k++) {
    const [radius, speed, horizon] = [k / 70, 0.1 + k / 30, 50];
    const [agent, threats] = [{ x: 0, y: 0, radius, maxSpeed: 0 }, [{ x: -4, y: radius, vx: speed }]];
    const lane = new Lane({ width: 9, radius, maxSpeed: 0, horizon, backend });
    const arena = new Arena({ walls: [4, radius, 4, 9], backend });
    const times = [
      lane.dangerWindows(0, threats).enter[0],
      lane.survival(0, 0, threats),
      arena.dodge([agent], threats, { horizon }).survival[0],
      planEscape(arena, agent, threats, { horizon }).survival,
      arena.raycastAll([{ x: 0, y: 0, dx: speed, dy: 0, radius }]).distance[0] / speed,
    ];
    for (const time of times) expect(time).toBeCloseTo(4 / speed, 12);
  }
});

import { expect } from "vitest";
import { Arena, planEscape } from "../../src/index.ts";
import { breaches, routeSurvival } from "../oracles/route.ts";

export function plan({ agent, threats, horizon, cell, walls, bounds }, backend = "wasm") {
  return planEscape(new Arena({ walls, bounds, backend }), agent, threats, { horizon, cell });
}

/** Plans on both backends, and holds the route to the rules and its survival to the oracle's. */
export function checkedPlan(scene, excused = 0) {
  const route = plan(scene);
  expect(plan(scene, "js")).toEqual(route);
  expect(breaches(route, scene, excused)).toEqual([]);
  const truth = routeSurvival(route, scene);
  if (truth === Infinity) expect(route.survival).toBe(Infinity);
  else expect(route.survival).toBeCloseTo(truth, 6);
  return route;
}

/** A still disc that is dangerous for a moment. */
export const blast = (x, y, radius, start) => ({ x, y, radius, start, end: start + 0.01 });

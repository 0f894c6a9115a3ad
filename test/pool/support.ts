import { Worker } from "node:worker_threads";
import { useWasmModule } from "dodgekit";
import { Pool } from "dodgekit/pool";
import { expect, onTestFinished } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { supplied } from "../../src/runtime/backend/supplied-module.ts";

// Workers run JavaScript, so these tests are of the built package. It gets the checked kernels when the sources do.
if (supplied) useWasmModule(supplied);

export const WORKER = new URL("../../dist/worker.node.js", import.meta.url);

/** A pool that shares out even two rows, and is closed after the test. */
export function openPool(arena, options = {}, shared = true) {
  if (!shared) globalThis.crossOriginIsolated = false;
  const pool = new Pool(arena, { threads: 3, minRows: 1, ...options });
  Reflect.deleteProperty(globalThis, "crossOriginIsolated");
  onTestFinished(() => pool.close());
  return pool;
}

/** A `createWorker` that keeps its workers and the orders sent to them. `prelude(k)` is code for the kth to run first. */
export function watchedWorkers(prelude = (_k: number) => "") {
  const workers: Worker[] = [];
  const orders = [];
  const createWorker = () => {
    const code = `const { parentPort } = require("node:worker_threads"); ${prelude(workers.length)}; import("${WORKER}");`;
    const worker = new Worker(code, { eval: true, execArgv: [] });
    const post = worker.postMessage.bind(worker);
    worker.postMessage = (order) => {
      orders.push(order);
      post(order);
    };
    workers.push(worker);
    return worker;
  };
  return { workers, orders, createWorker };
}

/** Units whose columns serve as agents, rays, shooters and targets, with threats and walls among them. */
export function skirmish(count: number, seed: number) {
  const random = seededRandom(seed);
  const side = 3 * Math.sqrt(count + 1);
  const column = (least, most, length = count) => Float64Array.from({ length }, () => random(least, most));
  const moving = (speed) => ({
    x: column(0, side),
    y: column(0, side),
    vx: column(-speed, speed),
    vy: column(-speed, speed),
    team: column(0, 3).map(Math.floor),
  });
  const units = {
    ...moving(2),
    preferredVx: column(-3, 3),
    dx: column(-1, 1),
    dy: column(-1, 1),
    lastTarget: column(-1, count).map(Math.floor),
    radius: column(0.2, 0.6),
    maxSpeed: 4,
    shotSpeed: 15,
    spread: 0.02,
    range: 25,
  };
  return { units, threats: { ...moving(12), radius: 0.2 }, walls: column(0, side, 32), bounds: [0, 0, side, side] };
}

/** Every kind of call, on an arena or a pool. */
export function allCalls(on, units, threats) {
  return [
    on.dodge(units, threats),
    on.dodge(units, threats, { separate: true, horizon: 0.7, margin: 0.05, step: 0.02 }),
    on.raycastAll(units),
    on.chooseShots(units, units),
    on.chooseShots(units, threats, { minHitChance: 0.2 }),
  ];
}

const bits = (result) =>
  Object.entries(result).map(([name, v]) => [name, v.constructor.name, Buffer.from(v.buffer).toString("hex")]);

export function expectSameBits(actual: object[], expected: object[]) {
  expect(actual.map(bits)).toEqual(expected.map(bits));
}

export async function expectAgreement(pool, arena, units, threats) {
  expectSameBits(await Promise.all(allCalls(pool, units, threats)), allCalls(arena, units, threats));
}

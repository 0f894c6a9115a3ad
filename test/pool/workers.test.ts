import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { Arena } from "dodgekit";
import { Pool } from "dodgekit/pool";
import { expect, onTestFinished, test, vi } from "vitest";
import { expectAgreement, expectSameBits, openPool, skirmish, WORKER, watchedWorkers } from "./support.ts";

const { units, threats, walls } = skirmish(200, 1);
const arena = new Arena({ walls });

/** Runs `code` in place of the worker's first answer. */
const onAnswering = (code: string) => `
  const post = parentPort.postMessage.bind(parentPort);
  parentPort.postMessage = (message) => { if (message.dodgekit === "ready") post(message); else { ${code} } }`;

function fakeTimers() {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("keeps small batches on the calling thread, and uses as many threads as a batch is worth", async () => {
  const { orders, createWorker } = watchedWorkers();
  const pool = openPool(arena, { createWorker, minRows: 50 });
  for (const [count, workers] of [
    [0, 0],
    [99, 0],
    [100, 1],
    [200, 2],
  ]) {
    await pool.dodge({ ...units, count }, threats);
    expect(orders.splice(0).length).toBe(workers);
  }
});

test("sends walls and doors only when they have changed", async () => {
  const { orders, createWorker } = watchedWorkers();
  const level = new Arena({ walls });
  const pool = openPool(level, { createWorker, threads: 2 });
  for (const change of [() => {}, () => {}, () => level.setWallEnabled(0, false), () => level.setWalls(walls)]) {
    change();
    await pool.raycastAll(units);
  }
  const door = { header: expect.anything(), stops: [[0, Uint8Array.of(0)]] };
  expect(orders.slice(1).map(({ patch }) => patch)).toEqual([{}, door, orders[0].patch]);
});

test.each([
  ["exits", "process.exit(3)", /died: it exited with code 3/],
  ["throws", "throw new Error('out of luck')", /died: out of luck/],
])("rejects the call in hand when a worker %s, and replaces it for the next", async (_, fate, message) => {
  const { workers, createWorker } = watchedWorkers((k) => (k === 0 ? onAnswering(fate) : ""));
  const pool = openPool(arena, { createWorker });
  const doomed = pool.dodge(units, threats);
  const queued = pool.raycastAll(units);
  await expect(doomed).rejects.toThrow(message);
  expectSameBits([await queued], [arena.raycastAll(units)]);
  expect([workers.length, pool.threads, pool.startError]).toEqual([3, 3, undefined]);
});

test("replaces a worker that dies while idle, and fails no call", async () => {
  const { workers, createWorker } = watchedWorkers();
  const pool = openPool(arena, { createWorker });
  await pool.dodge(units, threats);
  await workers[1].terminate();
  await expectAgreement(pool, arena, units, threats);
  expect(workers.length).toBe(3);
});

test("gives up on a worker that stops answering", async () => {
  const { workers, createWorker } = watchedWorkers((k) => (k === 0 ? onAnswering("post('sulking')") : ""));
  const pool = openPool(arena, { createWorker, threads: 2 });
  await pool.ready();
  fakeTimers();
  const rejected = expect(pool.dodge(units, threats)).rejects.toThrow(/stopped answering/);
  await once(workers[0], "message");
  vi.runAllTimers();
  await rejected;
  await expectAgreement(pool, arena, units, threats);
});

test.each([
  [
    "is forbidden",
    () => {
      throw new Error("forbidden");
    },
    /did not start: forbidden/,
  ],
  ["has no script", () => new Worker(new URL("missing.js", WORKER)), /did not start: Cannot find module/],
  ["is no worker", () => undefined, /did not start: createWorker must return a Worker, not undefined/],
])("works on the calling thread, and says why, when a worker %s", async (_, create, message) => {
  const createWorker = vi.fn(create);
  const pool = openPool(arena, { createWorker });
  await expectAgreement(pool, arena, units, threats);
  expect(pool.threads).toBe(1);
  expect(pool.startError.message).toMatch(message);
  expect(createWorker).toHaveBeenCalledTimes(2);
});

test("does not wait for ever on a worker that runs some other script", async () => {
  fakeTimers();
  const pool = openPool(arena, { createWorker: () => new Worker("setInterval(() => {}, 1e6)", { eval: true }) });
  const hits = pool.raycastAll(units);
  await vi.runAllTimersAsync();
  expectSameBits([await hits], [arena.raycastAll(units)]);
  expect(pool.startError.message).toMatch(/no word from it/);
});

test("gives the same bits when only the workers lack WebAssembly", async () => {
  const { createWorker } = watchedWorkers(() => "delete globalThis.WebAssembly");
  const pool = openPool(arena, { createWorker });
  await expectAgreement(pool, arena, units, threats);
  expect(pool.threads).toBe(3);
});

test("gives the same bits when only the workers are refused memory", async () => {
  const { createWorker } = watchedWorkers(() => "WebAssembly.Memory = function () { throw new RangeError(); }");
  await expectAgreement(openPool(arena, { createWorker }), arena, units, threats);
});

test("hands workers its compiled module, so that they compile nothing", async () => {
  const { workers, createWorker } = watchedWorkers(
    () => `
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new Error("forbidden"); } });
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
        construct: (Instance, args) => (parentPort.postMessage("instantiated"), new Instance(...args)),
      })`,
  );
  const pool = openPool(arena, { createWorker, threads: 2 });
  const heard = [];
  workers[0].on("message", (message) => heard.push(message));
  await expectAgreement(pool, arena, units, threats);
  expect(heard).toContain("instantiated");
});

test("refused calls settle in their turn, and the next call uses the same shared memory", async () => {
  const pool = openPool(arena);
  const settled = [];
  const calls = [units, { ...units, x: NaN }, units, null].map((agents) => pool.dodge(agents, threats));
  await Promise.all(
    calls.map((call, k) =>
      call.then(
        () => settled.push(k),
        ({ name }) => settled.push(name),
      ),
    ),
  );
  expect(settled).toEqual([0, "RangeError", 2, "TypeError"]);

  await pool.dodge(units, threats);
  const construct = vi.fn(Reflect.construct);
  vi.stubGlobal("SharedArrayBuffer", new Proxy(SharedArrayBuffer, { construct }));
  onTestFinished(() => void vi.unstubAllGlobals());
  for (let round = 0; round < 10; round++) {
    await expect(pool.dodge(units, [{ x: NaN, y: 0 }])).rejects.toThrow("threats[0].x");
    await expect(pool.dodge(units, threats, {}, { vx: [] })).rejects.toThrow("out.vx");
    await pool.dodge(units, threats);
  }
  expect(construct).toHaveBeenCalledTimes(0);
  await pool.dodge(skirmish(2000, 2).units, threats);
  expect(construct).toHaveBeenCalled();
});

test("closing finishes the calls in hand, ends the workers, refuses later calls and is safe twice", async () => {
  const { workers, createWorker } = watchedWorkers();
  const pool = openPool(arena, { createWorker });
  const hits = pool.raycastAll(units);
  await Promise.all([pool.close(), pool.close()]);
  expectSameBits([await hits], [arena.raycastAll(units)]);
  await expect(pool.dodge(units, threats)).rejects.toThrow("the pool is closed");
  await pool.close();
  await pool.ready();
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
  expect(pool.startError).toBeUndefined();
});

test("a call in hand keeps Node alive, and an idle pool does not", async () => {
  const program = `
    import { Arena } from "dodgekit";
    import { Pool } from "dodgekit/pool";
    new Pool(new Arena(), { threads: 2 });
    const pool = new Pool(new Arena({ walls: [2, -1, 2, 1] }), { threads: 2 });
    pool.raycastAll({ x: 0, y: 0, dx: 1, dy: 0, count: 50000 }).then((hits) => {
      console.log(hits.distance.at(-1), pool.threads);
    });`;
  const flags = ["--input-type=module", "--eval", program];
  const { stdout } = await promisify(execFile)(process.execPath, flags, { timeout: 60_000, env: {} });
  expect(stdout).toBe("2 2\n");
});

test("has a thread for each core unless told otherwise, and refuses bad options by name", () => {
  expect(openPool(arena, { threads: undefined }).threads).toBe(availableParallelism());
  expect(() => new Pool({})).toThrow(/^arena must be an Arena/);
  expect(() => new Pool(arena, { threads: 0 })).toThrow("options.threads must be a whole number from 1 to 256, not 0");
  expect(() => new Pool(arena, { minRows: 0.5 })).toThrow(/^options.minRows must be/);
  expect(() => new Pool(arena, { createWorker: "worker.js" })).toThrow(/^options.createWorker must be a function/);
  expect(() => new Pool(arena, { workers: 2 })).toThrow(/^options.workers is not an option/);
});

test.each(["pool.js", "worker.js"])("%s loads nothing that needs an import map or Node", (entry) => {
  const files = new Set([`./${entry}`]);
  for (const file of files) {
    expect(file).toMatch(/^\.\//);
    const code = readFileSync(`dist/${file}`, "utf8");
    for (const [, specifier] of code.matchAll(/^(?:import|export) (?:.* from )?"(.*)";$/gm)) files.add(specifier);
  }
  expect(files.size).toBeGreaterThan(1);
});

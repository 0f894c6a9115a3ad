import { Session } from "node:inspector/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Storm } from "../../examples/scenes/storm.ts";
import { freshLibrary, interceptWasm, type Library, playEverything } from "./support.ts";

const small = new Storm(20);
const big = new Storm(60_000, 3000);

let library: Library;
/** The buffer that each WASM memory was born with. */
let buffers: ArrayBuffer[];
let mostPages: number;
let refusals: number;

beforeEach(async () => {
  buffers = [];
  mostPages = Infinity;
  refusals = 0;
  interceptWasm("Memory", (Memory, [size]) => {
    if (size.initial > mostPages) {
      refusals++;
      throw new RangeError("could not allocate memory");
    }
    const memory = new Memory(size);
    buffers.push(memory.buffer);
    return memory;
  });
  library = await freshLibrary();
});
afterEach(() => vi.unstubAllGlobals());

const dodgeOn = (backend: "auto" | "wasm" | "js", { agents, threats }: Storm, out?: object) =>
  new library.Arena({ walls: [5, 0, 5, 900], backend }).dodge(agents, threats, {}, out);
const bytesOf = (moves: object): Buffer => Buffer.concat(Object.values(moves).map(({ buffer }) => Buffer.from(buffer)));
const same = (a: object, b: object): boolean => bytesOf(a).equals(bytesOf(b));

test("all modules run in one memory", () => {
  playEverything(library, "wasm");
  expect(buffers).toHaveLength(1);
});

test("a big call after a small one is right, and results outlive it", () => {
  const before = dodgeOn("wasm", small);
  const copy = structuredClone(before);
  expect(buffers).toHaveLength(1);
  const moves = dodgeOn("wasm", big);
  expect(buffers.length).toBeGreaterThan(1);
  expect(same(moves, dodgeOn("js", big))).toBe(true);
  expect(before).toEqual(copy);
  expect(dodgeOn("wasm", small)).toEqual(copy);
  for (const { buffer } of [...Object.values(before), ...Object.values(moves)]) {
    expect(buffers.includes(buffer)).toBe(false);
  }
});

test("no buffer is ever detached, and a steady size needs no more memory", () => {
  dodgeOn("wasm", big);
  const made = buffers.length;
  for (const storm of [small, big, small]) dodgeOn("wasm", storm);
  expect(buffers).toHaveLength(made);
  expect(buffers.every((buffer) => buffer.byteLength > 0)).toBe(true);
});

test("a call that outgrows its memory writes to the input's own arrays only once it is done", () => {
  const { agents, threats } = structuredClone({ agents: big.agents, threats: big.threats });
  const moves = dodgeOn("wasm", { agents, threats }, { vx: agents.preferredVx, vy: agents.preferredVy });
  expect(same(moves, dodgeOn("js", big))).toBe(true);
});

test("a call whose memory cannot be had throws, and the next one works", () => {
  const before = dodgeOn("wasm", small);
  mostPages = 0;
  expect(() => dodgeOn("wasm", big)).toThrow(RangeError);
  expect(dodgeOn("wasm", small)).toEqual(before);
});

test("under auto that call runs in JS, and the host is asked ever more rarely until it relents", () => {
  // Only the last of these comes near the wall, which keeps the JS path quick.
  const rays = { x: 0, y: 0, dx: new Float64Array(400_000).fill(-1).fill(1, -1), dy: 0 };
  const arena = new library.Arena({ walls: [5, -1, 5, 1] });
  const castAll = (times: number) => Array.from({ length: times }, () => arena.raycastAll(rays).distance.at(-1));
  mostPages = 0;
  expect(same(dodgeOn("auto", big), dodgeOn("js", big))).toBe(true);
  expect(castAll(6)).toEqual(Array(6).fill(5));
  expect(buffers).toHaveLength(1);
  expect(refusals).toBeLessThan(5);
  mostPages = Infinity;
  castAll(8);
  expect(buffers.length).toBeGreaterThan(1);
});

test("with `out`, a steady frame on WASM makes no garbage that grows with the crowd", async () => {
  const session = new Session();
  session.connect();
  const sizeOf = (node): number => node.children.reduce((sum, child) => sum + sizeOf(child), node.selfSize);
  const arena = new library.Arena({ walls: [5, 0, 5, 900], backend: "wasm" });
  const garbageOf = async ({ agents, threats }: Storm): Promise<number> => {
    const out = arena.dodge(agents, threats, { separate: true });
    await session.post("HeapProfiler.startSampling", {
      samplingInterval: 128,
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    });
    for (let frame = 0; frame < 4; frame++) arena.dodge(agents, threats, { separate: true }, out);
    return sizeOf((await session.post("HeapProfiler.stopSampling")).profile.head) / 4;
  };
  const [few, many] = [await garbageOf(small), await garbageOf(new Storm(10_000))];
  session.disconnect();
  expect(few).toBeGreaterThan(0);
  expect(many - few).toBeLessThan(10_000);
});

test("thousands of arenas take turns in one memory, each with its own walls and doors", () => {
  const fence = (x: number) => Array.from({ length: 40 }, (_, k) => [x + k, -1, x + k, 1]).flat();
  const arenas = Array.from({ length: 4000 }, (_, k) => new library.Arena({ walls: fence(k + 1), backend: "wasm" }));
  const reach = () => arenas.map((arena) => arena.raycastAll([{ x: 0, y: 0, dx: 1, dy: 0 }]).distance[0]);
  for (let opened = 0; opened < 3; opened++) {
    expect(reach()).toEqual(arenas.map((_, k) => k + 1 + opened));
    for (const arena of arenas) arena.setWallEnabled(opened, false);
  }
  // Their walls together are larger than it, so they were evicted and copied in again.
  expect(buffers).toHaveLength(1);
  expect(arenas.length * 8 * fence(0).length).toBeGreaterThan(buffers[0].byteLength);
});

test("large arenas that take turns come to fit together, and those that are dropped claim no room", () => {
  const fence = Array.from({ length: 20_000 }, (_, k) => [k + 1, -1, k + 1, 1]).flat();
  const newArena = () => new library.Arena({ walls: fence, backend: "wasm" });
  const cast = (arena) => expect(arena.raycastAll([{ x: 0, y: 0, dx: 1, dy: 0 }]).distance[0]).toBe(1);
  for (let k = 0; k < 10; k++) cast(newArena());
  expect(buffers).toHaveLength(1);

  const arenas = Array.from({ length: 10 }, newArena);
  for (let round = 0; round < 5; round++) arenas.forEach(cast);
  const settled = [...buffers];
  for (let round = 0; round < 5; round++) arenas.forEach(cast);
  expect(buffers).toHaveLength(settled.length);
  expect(settled.at(-1).byteLength).toBeGreaterThan(arenas.length * 8 * fence.length);
});

test.each(["wasm", "js"] as const)("a row's getter may call another arena, on %s", (backend) => {
  const [near, far] = [2, 7].map((x) => new library.Arena({ walls: [x, -1, x, 1], backend }));
  const ray = { x: 0, y: 0, dx: 1, dy: 0 };
  const beyondNear = {
    ...ray,
    get x() {
      return near.raycastAll([ray]).distance[0] + 1;
    },
  };
  expect([...far.raycastAll([ray, beyondNear]).distance]).toEqual([7, 4]);
});

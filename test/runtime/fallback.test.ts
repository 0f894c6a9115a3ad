import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { LIMIT_ADDRESS, SCRATCH_START } from "../../assembly/primitives/heap-layout.ts";
import { freshLibrary, interceptWasm, playEverything, refuse, refuseCompiling, setUpGame } from "./support.ts";

const usual = playEverything(await freshLibrary());
const shipped = new WebAssembly.Module(readFileSync("dist/dodgekit.wasm"));
const empty = new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));

afterEach(() => vi.unstubAllGlobals());

test("auto takes WebAssembly where it loads", () => {
  expect(usual.backends).toEqual(["wasm", "wasm"]);
  expect(usual.answers).not.toContain(null);
});

test("nothing is compiled on import or for the JS backend, and each module only once", async () => {
  const compile = vi.fn(Reflect.construct);
  interceptWasm("Module", compile);
  const library = await freshLibrary();
  playEverything(library, "js");
  expect(compile).toHaveBeenCalledTimes(0);
  for (let k = 0; k < 3; k++) new library.Arena();
  expect(compile).toHaveBeenCalledTimes(1);
});

test("an unknown backend is refused", async () => {
  const { Arena } = await freshLibrary();
  expect(() => new Arena({ backend: "gpu" })).toThrow(/options\.backend.*"gpu"/);
});

describe.each([
  ["WebAssembly is absent", () => vi.stubGlobal("WebAssembly", undefined)],
  ["compiling is refused", refuseCompiling],
  ["its memory cannot be had", () => refuse("Memory")],
  ["no instance can be had", () => refuse("Instance")],
])("where %s", (_, hinder) => {
  test("auto takes JS, says so, and gives the same bits", async () => {
    hinder();
    expect(playEverything(await freshLibrary())).toEqual({ backends: ["js", "js"], answers: usual.answers });
  });

  test("asking for wasm throws, with the cause, and auto works afterwards", async () => {
    hinder();
    const { Arena, Lane } = await freshLibrary();
    const refusal = expect.objectContaining({
      message: expect.stringMatching(/"auto" or "js"/),
      cause: expect.any(Error),
    });
    expect(() => new Arena({ backend: "wasm" })).toThrow(refusal);
    expect(() => new Lane({ width: 9, radius: 1, maxSpeed: 1, horizon: 1, backend: "wasm" })).toThrow(refusal);
    expect(new Arena().backend).toBe("js");
  });
});

describe.each([
  ["compiling", refuseCompiling],
  ["starting a module", () => refuse("Instance")],
])("where %s is refused after start-up", (_, hinder) => {
  test("auto gives the same bits in every call, and wasm throws", async () => {
    const library = await freshLibrary();
    const [auto, wasm] = [setUpGame(library), setUpGame(library, "wasm")];
    hinder();
    expect(auto.calls.map((call) => call())).toEqual(usual.answers);
    expect(() => wasm.calls.map((call) => call())).toThrow(/"auto" or "js"/);
  });
});

test("where a call outgrows the memory and no more can be had, auto goes on in JS from wherever it was", async () => {
  const library = await freshLibrary();
  const { Heap, OutOfScratch } = await import("../../src/runtime/backend/heap.ts");
  const { calls } = setUpGame(library);
  refuse("Memory");
  // Cuts the memory short, so that the calls run out at each point in turn: copying in, or deep in a kernel.
  const { begin } = Heap.prototype;
  let [room, overflows] = [0, 0];
  Heap.prototype.begin = function (module) {
    this.evictResidents();
    this.words[LIMIT_ADDRESS / 4] = SCRATCH_START + room;
    return begin.call(this, module);
  };
  Heap.prototype.overflow = () => {
    overflows++;
    throw new OutOfScratch(2 ** 30);
  };
  for (room = 2 ** 21; room > 64; room = 16 * Math.floor(room / 24)) {
    expect(calls.map((call) => call())).toEqual(usual.answers);
  }
  expect(overflows).toBeGreaterThan(5 * calls.length);
});

describe("useWasmModule", () => {
  test("runs every kernel from dodgekit.wasm where compiling is refused", async () => {
    refuseCompiling();
    const library = await freshLibrary();
    library.useWasmModule(shipped);
    expect(playEverything(library, "wasm")).toEqual(usual);
  });

  test("serves arenas made after it, and leaves earlier ones working", async () => {
    refuseCompiling();
    const library = await freshLibrary();
    const early = new library.Arena({ walls: [1, -1, 1, 1] });
    library.useWasmModule(shipped);
    expect([early.backend, new library.Arena().backend]).toEqual(["js", "wasm"]);
    expect(early.raycastAll([{ x: 0, y: 0, dx: 1, dy: 0 }]).distance[0]).toBe(1);
  });

  test("refuses another program's module, and one of another release that has the same exports", async () => {
    const library = await freshLibrary();
    const bytes = readFileSync("dist/dodgekit.wasm");
    // The file ends in its stamp.
    bytes[bytes.length - 1] ^= 1;
    for (const wrong of [empty, new WebAssembly.Module(bytes)]) {
      expect(() => library.useWasmModule(wrong)).toThrow(/not this release's dodgekit\.wasm/);
    }
    expect(playEverything(library)).toEqual(usual);
  });

  test("refuses bytes, a URL, a promise or nothing, and changes nothing", async () => {
    const library = await freshLibrary();
    for (const wrong of [new Uint8Array(8), "dodgekit.wasm", Promise.resolve(shipped), null, undefined]) {
      expect(() => library.useWasmModule(wrong)).toThrow(TypeError);
      expect(() => library.useWasmModule(wrong)).toThrow(/needs a WebAssembly\.Module/);
    }
    expect(new library.Arena().backend).toBe("wasm");
  });
});

import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { freshLibrary, interceptWasm, playEverything, refuseCompiling } from "./support.ts";

const usual = playEverything(await freshLibrary());
const shipped = new WebAssembly.Module(readFileSync("dist/dodgekit.wasm"));
const empty = new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));

afterEach(() => vi.unstubAllGlobals());

test("auto takes WebAssembly where it loads", () => {
  expect(usual.backends).toEqual(["wasm", "wasm"]);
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
  [
    "its memory cannot be had",
    () =>
      interceptWasm("Memory", () => {
        throw new RangeError("could not allocate memory");
      }),
  ],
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

  test("never runs another program's module, and takes the right one afterwards", async () => {
    const library = await freshLibrary();
    library.useWasmModule(empty);
    expect(() => new library.Arena({ backend: "wasm" })).toThrow(/not this release's dodgekit\.wasm/);
    expect(playEverything(library)).toEqual({ backends: ["js", "js"], answers: usual.answers });
    library.useWasmModule(shipped);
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

import { vi } from "vitest";
import { Storm } from "../../examples/scenes/storm.ts";

export type Library = typeof import("../../src/index.ts");

/** The library as a new program finds it: nothing compiled, supplied or grown yet. */
export function freshLibrary(): Promise<Library> {
  vi.resetModules();
  return import("../../src/index.ts");
}

/** Puts `WebAssembly` behind a stand-in whose constructor `name` is `construct`, until globals are unstubbed. */
export function interceptWasm(name: "Module" | "Memory", construct: ProxyHandler<never>["construct"]): void {
  const value = new Proxy(WebAssembly[name], { construct });
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { [name]: { value } }));
}

/** As a strict CSP does: `validate` says yes, and compiling throws. */
export function refuseCompiling(): void {
  interceptWasm("Module", () => {
    throw new WebAssembly.CompileError("Wasm code generation disallowed by embedder");
  });
}

/** A call into each module of kernels. */
export function playEverything(library: Library, backend?: "auto" | "wasm" | "js") {
  const { agents, threats } = new Storm(50);
  const arena = new library.Arena({ walls: [10, 5, 10, 20], bounds: [0, 0, 30, 30], backend });
  const lane = new library.Lane({ width: 30, radius: 0.5, maxSpeed: 5, horizon: 1, backend });
  const hero = { x: 5, y: 12, radius: 0.5, maxSpeed: 5 };
  return {
    backends: [arena.backend, lane.backend],
    answers: [
      arena.dodge(agents, threats),
      lane.decide(15, threats),
      library.findPath(arena, hero, { x: 15, y: 12 }),
      library.planEscape(arena, hero, [{ x: 0, y: 12, vx: 10, radius: 1 }], { horizon: 1 }),
    ],
  };
}

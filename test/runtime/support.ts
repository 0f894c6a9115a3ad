import { vi } from "vitest";
import { Storm } from "../../examples/scenes/storm.ts";

export type Library = typeof import("../../src/index.ts");

/** The library as a new program finds it: nothing compiled, supplied or grown yet. */
export function freshLibrary(): Promise<Library> {
  vi.resetModules();
  return import("../../src/index.ts");
}

/** Puts `WebAssembly` behind a stand-in whose constructor `name` is `construct`, until globals are unstubbed. */
export function interceptWasm(
  name: "Module" | "Memory" | "Instance",
  construct: ProxyHandler<never>["construct"],
): void {
  const value = new Proxy(WebAssembly[name], { construct });
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { [name]: { value } }));
}

/** As a strict CSP does: `validate` says yes, and compiling throws. */
export function refuseCompiling(): void {
  interceptWasm("Module", () => {
    throw new WebAssembly.CompileError("Wasm code generation disallowed by embedder");
  });
}

/** Makes the host refuse every `name` from now on. */
export function refuse(name: "Memory" | "Instance"): void {
  interceptWasm(name, () => {
    throw new RangeError("could not allocate memory");
  });
}

/** An arena and a lane, and a function that makes each kind of call on them. */
export function setUpGame(library: Library, backend?: "auto" | "wasm" | "js") {
  const arena = new library.Arena({ walls: [10, 5, 10, 20], bounds: [0, 0, 30, 30], backend });
  const lane = new library.Lane({ width: 30, radius: 0.5, maxSpeed: 5, horizon: 1, backend });
  const { agents, threats } = new Storm(50);
  const hero = { x: 5, y: 12, radius: 0.5, maxSpeed: 5 };
  const [goal, army] = [
    { x: 15, y: 12 },
    { ...agents, shotSpeed: 20, dx: 1, dy: 0.5, toX: 12, toY: 12 },
  ];
  let field: InstanceType<Library["FlowField"]> | undefined;
  const calls = [
    () => arena.dodge(agents, threats, { separate: true }),
    () => arena.raycastAll(army),
    () => arena.visibleAll(army),
    () => arena.chooseShots(army, [{ ...goal, radius: 1 }]),
    () => lane.decide(15, threats),
    () => lane.decideTeam([10, 11], threats),
    () => [lane.shadows(threats), lane.safeGaps(threats), lane.dangerWindows(15, threats)],
    () => library.findPath(arena, hero, goal),
    () => library.findCover(arena, hero, [{ x: 12, y: 1 }]),
    () => library.assignCover(arena, [hero, { ...hero, y: 14 }], [{ x: 12, y: 1 }]),
    () => library.findContacts(arena, { ...agents, team: -1 }, { x: agents.x, y: agents.y, radius: 1 }),
    // The field is made at the first call and kept, so that it meets a refusal in mid-life too.
    () => {
      field ??= new library.FlowField(arena, [goal], { radius: 0.5 });
      field.setGoals([goal]);
      return field.steer([hero]);
    },
    () => library.planEscape(arena, hero, [{ x: 0, y: 12, vx: 10, radius: 1 }], { horizon: 1 }),
  ];
  return { backends: [arena.backend, lane.backend], calls };
}

export function playEverything(library: Library, backend?: "auto" | "wasm" | "js") {
  const { backends, calls } = setUpGame(library, backend);
  return { backends, answers: calls.map((call) => call()) };
}

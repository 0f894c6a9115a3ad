// Runs the probe that the query string names. It is the page's own script, since a test's would be exempt from its CSP.
import { Arena, useWasmModule } from "dodgekit";
import { Pool } from "dodgekit/pool";
import { Storm } from "../../../examples/scenes/storm.ts";
import { simulate } from "./simulation.ts";

function worker() {
  const thread = new Worker(new URL("./simulation.worker.ts", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    thread.onmessage = ({ data }) => resolve(data);
    thread.onerror = reject;
  });
}

async function pool() {
  const { agents, threats, side } = new Storm(4000);
  const rays = { x: agents.x, y: agents.y, dx: agents.preferredVx, dy: agents.preferredVy };
  const army = { ...agents, shotSpeed: 20, range: 20 };
  const arena = new Arena({ walls: [0, 0, side, side] });
  const crew = new Pool(arena, { threads: 3, minRows: 500 });
  const play = (host: Arena | Pool) =>
    Promise.all([host.dodge(agents, threats), host.raycastAll(rays), host.chooseShots(army, army)]);
  const [alone, together] = [await play(arena), await play(crew)].map((results) => {
    return results.flatMap((result) => Object.values(result).flatMap((column) => [...column]));
  });
  const { shared, threads } = crew;
  await crew.close();
  const same = alone.length === together.length && alone.every((value, k) => Object.is(value, together[k]));
  return { backend: arena.backend, shared, threads, same };
}

/** From here on the host takes only modules that are ready compiled. */
async function wasmFile() {
  useWasmModule(await WebAssembly.compileStreaming(fetch("./dodgekit.wasm")));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct() {
      throw new WebAssembly.CompileError("compiling bytes is forbidden");
    },
  });
  return simulate("wasm");
}

const PROBES = { auto: () => simulate("auto"), js: () => simulate("js"), worker, pool, wasmFile };

globalThis.outcome = PROBES[location.search.slice(1)]();

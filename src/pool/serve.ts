import { useWasmModule } from "../runtime/backend/supplied-module.ts";
import { arenaEngine } from "../world/world.ts";
import { type Message, type Order, Runner, type Scene } from "./runner.ts";

/** A worker's side of the pool: a function that answers each order. */
export function server(): (order: Order) => Message {
  const runner = new Runner();
  let scene: Scene;
  return (order) => {
    try {
      scene = { ...scene, ...order.scene };
      if (order.scene.module && typeof WebAssembly !== "undefined") useWasmModule(order.scene.module);
      // A worker has a content security policy of its own. Where that forbids WASM, JS gives the same bits.
      const engine = arenaEngine(scene.backend === "js" ? "js" : "auto");
      return { dodgekit: "done", report: runner.run(engine, scene, order) };
    } catch (error) {
      return { dodgekit: "failed", error };
    }
  };
}

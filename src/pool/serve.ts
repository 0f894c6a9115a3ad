import { adopt } from "../runtime/backend/compile.ts";
import { engineFor } from "../runtime/backend/engines.ts";
import { applyPatch } from "./mirror.ts";
import { type Message, MODULES, type PostedOrder, ShareRunner } from "./runner.ts";

/** A worker's side of the pool: a function that answers each order. */
export function server(): (order: PostedOrder) => Message {
  const runner = new ShareRunner();
  return (order) => {
    try {
      applyPatch(runner.world, order.patch);
      const kernels = MODULES[order.call.module];
      if (order.module) adopt(kernels, order.module);
      // A worker has a content security policy of its own. Where that forbids WASM, JS gives the same bits.
      const engine = engineFor(kernels, order.backend === "js" ? "js" : "auto");
      return { dodgekit: "done", report: runner.run(engine, order) };
    } catch (error) {
      return { dodgekit: "failed", error };
    }
  };
}

// A process that shares nothing with the benchmark and, from one message to the next, does the same work beside it.
// What two such achieve is the most that the machine can give a pool.
import { setImmediate } from "node:timers/promises";
import { WORKLOADS } from "../workloads.ts";

const { arena, call } = WORKLOADS[Number(process.argv[2])].prepare();
let busy = false;

process.on("message", async (wanted: boolean) => {
  busy = wanted;
  process.send?.(busy);
  for (; busy; await setImmediate()) call(arena);
});
process.on("disconnect", () => process.exit());

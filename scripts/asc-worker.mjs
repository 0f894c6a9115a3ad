// Runs asc on sources that are handed to it. Plain JS in a thread of its own, because tsx takes ten times as long as
// Node to load the compiler.
import { posix } from "node:path";
import { parentPort } from "node:worker_threads";
import { main } from "assemblyscript/asc";

/** @param {{ argv: string[], sources: Map<string, string> }} job */
async function compile({ argv, sources }) {
  const { error, stderr } = await main(argv, { readFile: (file) => sources.get(posix.normalize(file)) ?? null });
  parentPort?.postMessage({ error: error?.message, report: stderr.toString() });
}

parentPort?.on("message", compile);

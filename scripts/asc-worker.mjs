// Runs asc on sources that are handed to it. Plain JS in a thread of its own, because tsx takes ten times as long as
// Node to load the compiler.
import { posix } from "node:path";
import { parentPort } from "node:worker_threads";
import { main } from "assemblyscript/asc";

/**
 * Run before asc's own passes, which would otherwise hide `array[at + FIELD]` in locals. In one expression, the field
 * becomes the offset of the load, and the address of the record is worked out once.
 */
const FIRST_PASSES = [
  "remove-unused-brs",
  "remove-unused-names",
  "merge-blocks",
  "precompute-propagate",
  "simplify-locals-notee-nostructure",
  "vacuum",
  "merge-blocks",
  "simplify-locals-notee-nostructure",
  "vacuum",
  "optimize-instructions",
];

const foldFields = /** @type {import("assemblyscript/asc").Transform} */ ({
  afterCompile: (module) => module.runPasses(FIRST_PASSES),
});

/** @param {{ argv: string[], sources: Map<string, string> }} job */
async function compile({ argv, sources }) {
  const { error, stderr } = await main(argv, {
    readFile: (file) => sources.get(posix.normalize(file)) ?? null,
    transforms: argv.includes("release") ? [foldFields] : [],
  });
  parentPort?.postMessage({ error: error?.message, report: stderr.toString() });
}

parentPort?.on("message", compile);

// npm run bench [-- SUITE... --publish]: prints one table and writes bench/results.json; --publish updates the docs.
import { fork } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import type { Measurement } from "./harness.ts";
import { publish } from "./publish.ts";
import { cellsOf, HEADINGS, textRow } from "./report.ts";

const SUITES = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".ts"));

/** Each suite has a process to itself, so that what one teaches the JIT cannot slow the next. */
function runSuite(suite: string): Promise<Measurement[]> {
  return new Promise((resolve, reject) => {
    const measurements: Measurement[] = [];
    fork(new URL("run-suite.ts", import.meta.url), [suite])
      .on("message", (measurement: Measurement) => {
        measurements.push(measurement);
        console.log(textRow(cellsOf(measurement)));
      })
      .on("close", (code) => (code === 0 ? resolve(measurements) : reject(new Error(`the ${suite} suite failed`))));
  });
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { publish: { type: "boolean" } } });
const unknown = positionals.find((suite) => !SUITES.includes(suite));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are: ${SUITES.join(", ")}.`);
  process.exit(2);
}

const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`;
console.log(`${machine}\n\n${textRow(HEADINGS)}`);
const suites: Record<string, Measurement[]> = {};
for (const suite of positionals.length > 0 ? positionals : SUITES) suites[suite] = await runSuite(suite);
writeFileSync(new URL("results.json", import.meta.url), `${JSON.stringify({ machine, suites }, null, 2)}\n`);
if (values.publish) publish(machine, suites);

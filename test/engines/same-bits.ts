// npm run test:engines. It needs jsc and firefox-esr on PATH.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as dodgekit from "dodgekit";
import { ENGINES, hashesOn, PINS, SIMULATION } from "./engines.ts";

const pinned = JSON.parse(readFileSync(PINS, "utf8"));

for (const engine of Object.keys(ENGINES)) {
  test(`${engine} gives the pinned bits (npm run pin renews them)`, async () => {
    assert.deepEqual(await hashesOn(engine), { wasm: pinned, js: pinned, "dodgekit.wasm": pinned });
  });
}

test("the simulation uses every export and every method", () => {
  const source = readdirSync(SIMULATION).map((file) => readFileSync(`${SIMULATION}/${file}`, "utf8"));
  const classes = ["arena", "world/world", "lane/lane", "flow/flow-field", "pool/pool"];
  const declared = classes.map((file) => readFileSync(`dist/types/src/${file}.d.ts`, "utf8")).join("");
  const methods = declared.match(/(?<=^ +)(?!constructor)\w+(?=[(<])/gm);
  assert.ok(methods.includes("steer"));
  const unused = [...Object.keys(dodgekit), ...methods].filter((name) => {
    return !source.some((text) => new RegExp(`\\b${name}[(.]`).test(text));
  });
  // It only downloads for the two readers, and jsc has no network.
  assert.deepEqual(unused, ["fetchLevel"]);
});

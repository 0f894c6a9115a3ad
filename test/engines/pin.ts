// npm run pin: renews the pinned hashes from V8, after a change that is meant to move an answer.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { hashesOn, PINS } from "./engines.ts";

const { wasm, js } = await hashesOn("V8");
assert.deepEqual(js, wasm);
writeFileSync(PINS, `${JSON.stringify(wasm, null, 2)}\n`);

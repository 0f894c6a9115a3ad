import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pack } from "../../scripts/build-kernels.ts";
import { compileKernels } from "../../scripts/compile-kernels.ts";
import { unpack } from "../../src/runtime/backend/unpack.ts";

test("a module with static data does not build", async () => {
  mkdirSync("build/tests", { recursive: true });
  const source =
    "const PRIMES = memory.data<u8>([2, 3, 5]); export function prime(k: i32): i32 { return load<u8>(PRIMES + k); }";
  writeFileSync("build/tests/primes.ts", source);
  await expect(compileKernels("primes", ["build/tests/primes.ts"], "release")).rejects.toThrow("has a data segment");
});

test("any bytes unpack as they were, and the commonest take one character", () => {
  const bytes = Uint8Array.from({ length: 5000 }, (_, k) => (k < 256 ? k : 200 + (k % 50)));
  expect(unpack(pack(bytes))).toEqual(bytes);
  expect(pack(bytes).length).toBeLessThan(1.1 * bytes.length);
});

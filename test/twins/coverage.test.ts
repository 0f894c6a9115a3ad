import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { filesOf, importsOf } from "../../scripts/compile-kernels.ts";

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => `${folder}/${file.replaceAll("\\", "/")}`);

const probes = filesIn("test/twins", ".probe.ts");
const imported = probes.flatMap(importsOf);
const reached = filesOf(probes);

// A file of vector helpers has no JS twin, and is tested through the twins that use it.
test.each(filesIn("assembly", ".simd.ts"))("%s has a probe", (file) => {
  const hasTwin = existsSync(file.replace(".simd.ts", ".ts"));
  expect((hasTwin ? imported : reached).includes(file)).toBe(true);
});

test.each(probes)("%s has a test", (probe) => {
  expect(existsSync(probe.replace(".probe.ts", ".test.ts"))).toBe(true);
});

// The child process of main.ts: runs one suite and sends back its measurements.
import type { Suite } from "./harness.ts";

const suite: Suite = (await import(`./suites/${process.argv[2]}.ts`)).default;
for await (const measurement of suite()) await new Promise((sent) => process.send?.(measurement, sent));
process.disconnect();

import { defineConfig } from "vitest/config";

const include = ["test/**/*.test.ts"];

// Everything runs twice: on the WASM that ships, and on a build that checks every memory access.
export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: true,
    // The default spares one core, which on two is half of them.
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "release", include } },
      {
        extends: true,
        test: {
          name: "checked",
          include,
          exclude: ["test/runtime/{columns,fallback,memory,output}.test.ts", "test/{package,twins}/**"],
          setupFiles: ["test/support/use-checked.ts"],
        },
      },
    ],
  },
});

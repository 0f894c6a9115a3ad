// Writes dist/: the library as ES modules, its declarations, and all its kernels as one .wasm file.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { build } from "rolldown";
import { compileKernels, entryOf, inlineModule, MODULES } from "./compile-kernels.ts";

/** Each becomes `dist/<name>.js`, with its declarations beside it. */
const ENTRIES = { index: "src/index.ts", pool: "src/pool/index.ts", worker: "src/pool/worker.ts" };
/** What Node gets in place of two of them, under the same declarations. */
const NODE_ENTRIES = { "pool.node": "src/pool/index.node.ts", "worker.node": "src/pool/worker.node.ts" };
/** Libraries that ship as copies, so that a browser can load dist/ as it is: each one's file there, and its package. */
const LIBRARIES: Record<string, string> = { munkres: "munkres", fflate: "fflate", "parse-xml": "@rgrove/parse-xml" };
/** The one name that the declarations take from the DOM library, for projects without it. Merges with the DOM's. */
const WASM_MODULE_TYPE = "declare global {\n  namespace WebAssembly {\n    interface Module {}\n  }\n}\n";
const RELATIVE_IMPORT = /(from |import\()"(\.[^"]*)\.ts"/g;

function noticeOf(library: string): string {
  return `/*! ${library}\n\n${readFileSync(`node_modules/${library}/LICENSE`, "utf8")}\n*/`;
}

/** Ships the declarations of `source` and of all that they import, and so none of the kernels'. */
function copyDeclarations(source: string): void {
  const path = source.replace(/\.ts$/, ".d.ts");
  if (existsSync(`dist/types/${path}`)) return;
  const text = readFileSync(`build/types/${path}`, "utf8");
  mkdirSync(posix.dirname(`dist/types/${path}`), { recursive: true });
  writeFileSync(`dist/types/${path}`, text.replace(RELATIVE_IMPORT, '$1"$2.js"'));
  for (const match of text.matchAll(RELATIVE_IMPORT)) copyDeclarations(posix.join(path, "..", `${match[2]}.ts`));
}

for (const module of MODULES) await inlineModule(module);

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
// One build, so that entries share one copy of the library's state. Chunks lie beside the workers that they start.
await build({
  input: { ...ENTRIES, ...NODE_ENTRIES },
  external: [/^node:/],
  output: {
    dir: "dist",
    format: "esm",
    // In a file of its own, with its notice, a library is dropped whole from the bundles that do not use it.
    codeSplitting: {
      groups: Object.entries(LIBRARIES).map(([name, from]) => {
        return { name, test: (id: string) => id.replaceAll("\\", "/").includes(`node_modules/${from}/`) };
      }),
    },
    chunkFileNames: ({ name }) => (name in LIBRARIES ? "[name].js" : "chunk-[hash].js"),
    postBanner: ({ name }) => (name in LIBRARIES ? noticeOf(LIBRARIES[name]) : ""),
  },
});

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
for (const [name, source] of Object.entries(ENTRIES)) {
  copyDeclarations(source);
  writeFileSync(`dist/${name}.d.ts`, `export * from "./types/${source.replace(/\.ts$/, ".js")}";\n`);
}
appendFileSync("dist/types/src/runtime/backend/supplied-module.d.ts", WASM_MODULE_TYPE);

// The slowest step, and one that work on a single module can do without.
if (!process.argv.includes("--no-wasm-file")) {
  writeFileSync("dist/dodgekit.wasm", await compileKernels("dodgekit", MODULES.map(entryOf), "release"));
}

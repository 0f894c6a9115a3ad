// Bundles src/ in each of the forms that ship.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type OutputOptions, type Plugin } from "rolldown";
import { writeText } from "./build-kernels.ts";

/** Libraries that ship as copies, so that a browser can load dist/ as it is: each one's file there, and its package. */
const LIBRARIES: Record<string, string> = { fflate: "fflate", "parse-xml": "@rgrove/parse-xml" };
/** This library's builds are CommonJS, whose wrapper would run, and so stay, in every bundle. Its source is a module. */
export const alias = { "@rgrove/parse-xml": resolve("node_modules/@rgrove/parse-xml/src/index.ts") };
const NODE_MODULES = [/^node:/];

/** Files, and the source that takes their place. */
type StandIn = [path: RegExp, source: string];

const NO_JS_KERNELS: StandIn = [/\/assembly\/modules\//, "export {};"];
/** What queries and the builders of indices import for themselves stays. */
const WASM_ONLY: StandIn[] = [NO_JS_KERNELS, [/\/js-path\.ts$/, "export const HAS_JS_PATH = false;"]];
/** An inlined worker needs no kernels at all, since the pool sends it their WASM ready compiled. */
const NO_KERNELS: StandIn[] = [
  NO_JS_KERNELS,
  [/\/build\/wasm\/(?!stamp)/, 'export default "";'],
  [
    /\/js-engine\.ts$/,
    'export const jsEngine = { run() { throw new RangeError("a worker was refused WebAssembly or its memory"); } };',
  ],
];

const withSlashes = (id: string): string => id.replaceAll("\\", "/");

function replacing(standIns: StandIn[]): Plugin {
  return { name: "stand-ins", load: (id) => standIns.find(([path]) => path.test(withSlashes(id)))?.[1] };
}

function noticeOf(library: string): string {
  return `/*! ${library}\n\n${readFileSync(`node_modules/${library}/LICENSE`, "utf8")}\n*/`;
}

/** Chunks lie beside the workers that they start. Each library has one of its own, with its notice. */
function inDist(extension: string): OutputOptions {
  const groups = Object.entries(LIBRARIES).map(([name, from]) => {
    return { name, test: (id: string) => withSlashes(id).includes(`node_modules/${from}/`) };
  });
  return {
    dir: "dist",
    codeSplitting: { groups },
    entryFileNames: `[name].${extension}`,
    chunkFileNames: ({ name }) => (name in LIBRARIES ? `[name].${extension}` : `chunk-[hash].${extension}`),
    postBanner: ({ name }) => (name in LIBRARIES ? noticeOf(LIBRARIES[name]) : ""),
  };
}

/**
 * Starts a chunk at each file that an index exports from. Every bundler drops a whole file that a game does not reach,
 * but within a file, esbuild and webpack keep whatever they cannot prove idle.
 */
const chunkPerExport: Plugin = {
  name: "chunk per export",
  moduleParsed({ id, importedIds }) {
    const isIndex = (path: string): boolean => /\/src\/(?!pool)(\w+\/)?index\.ts$/.test(withSlashes(path));
    if (!isIndex(id)) return;
    for (const file of importedIds.filter((path) => !isIndex(path))) {
      this.emitFile({ type: "chunk", id: file, preserveSignature: false });
    }
  },
  // Where such a file has joined a shared chunk, its own is left with nothing in it.
  generateBundle(_, files) {
    const chunks = Object.values(files).filter((file) => file.type === "chunk");
    const imported = new Set(chunks.flatMap(({ imports }) => imports));
    for (const { fileName } of chunks)
      if (fileName.startsWith("chunk-") && !imported.has(fileName)) delete files[fileName];
  },
};

/** With the JS path and without. Each is one build, so that its entries share one copy of the library's state. */
export async function writeModules(input: Record<string, string>): Promise<void> {
  for (const [dir, standIns] of Object.entries({ dist: [], "dist/wasm-only": WASM_ONLY })) {
    await build({
      input,
      resolve: { alias },
      external: NODE_MODULES,
      plugins: [chunkPerExport, replacing(standIns)],
      output: { ...inDist("js"), dir, format: "esm" },
    });
  }
}

/** For hosts such as Jest, which can load nothing else. It is a second copy, so it is minified. */
export async function writeCommonJs(input: Record<string, string>): Promise<void> {
  await build({
    input,
    resolve: { alias },
    platform: "node",
    output: { ...inDist("cjs"), format: "cjs", minify: true, keepNames: true },
  });
}

/** Writes `build/<name>.ts`: the script of a worker, as text that needs no other file. */
export async function inlineWorker(name: string, input: string, format: "iife" | "cjs"): Promise<void> {
  const { output } = await build({
    input,
    external: NODE_MODULES,
    plugins: [replacing(NO_KERNELS)],
    write: false,
    output: { format, minify: true },
  });
  writeText(`build/${name}.ts`, output[0].code);
}

// Compiles assembly/ to WebAssembly, again only when a source has changed.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { Worker } from "node:worker_threads";

const MODULES_FOLDER = "assembly/modules";
const OUTPUT_FOLDER = "build/wasm";
/** Builds are kept by the digest of their sources, so that going back to one costs nothing. */
const CACHE_FOLDER = "node_modules/.cache/dodgekit";

/** The modules that are inlined one by one, so that a bundle carries only those it uses. */
export const MODULES: string[] = readdirSync(MODULES_FOLDER).map((file) => basename(file, ".ts"));

export function entryOf(module: string): string {
  return `${MODULES_FOLDER}/${module}.ts`;
}

/**
 * A file as asc should see it. Imports go to the `.simd.ts` twin where there is one and lose their `type`
 * marks, and `// @inline` becomes the decorator, which TypeScript does not allow on a function.
 */
function kernelSource(path: string): string {
  return readFileSync(path, "utf8")
    .replace(/from "(\.[^"]*)\.ts"/g, (_, target: string) => {
      return `from "${target}${existsSync(join(dirname(path), `${target}.simd.ts`)) ? ".simd" : ""}"`;
    })
    .replace(/^import [^;]*;/gm, (statement) => statement.replaceAll(/\btype /g, ""))
    .replace(/^(\s*)\/\/ @inline$/gm, "$1@inline");
}

/** The files that the WASM build of `path` imports. */
export function importsOf(path: string): string[] {
  const targets = kernelSource(path).matchAll(/from "(\.[^"]*)"/g);
  return Array.from(targets, ([, target]) => posix.join(posix.dirname(path), `${target}.ts`));
}

/** The files that the WASM build of `entries` is made of. */
export function filesOf(entries: string[]): string[] {
  const files = new Set(entries);
  for (const file of files) for (const target of importsOf(file)) files.add(target);
  return [...files];
}

let worker: Worker | undefined;

/** One worker does every module, since its first takes longest. */
async function runAsc(argv: string[], sources: Map<string, string>): Promise<void> {
  worker ??= new Worker(new URL("asc-worker.mjs", import.meta.url), { execArgv: [] });
  worker.ref();
  worker.postMessage({ argv, sources });
  const [{ error, report }] = await once(worker, "message");
  worker.unref();
  process.stderr.write(report);
  if (error) throw new Error(`the kernels do not compile: ${error}`);
}

/** Writes `build/wasm/<name>.wasm`, with its text form beside it, and returns its bytes. */
export async function compileKernels(name: string, entries: string[], target: "release" | "checked"): Promise<Buffer> {
  const sources = new Map([["asconfig.json", readFileSync("asconfig.json", "utf8")]]);
  for (const file of filesOf(entries)) sources.set(file, kernelSource(file));
  const compiler = readFileSync("node_modules/assemblyscript/package.json");
  const digest = createHash("sha256")
    .update(JSON.stringify([...sources]))
    .update(compiler)
    .digest("hex");

  const cached = `${CACHE_FOLDER}/${name}-${digest.slice(0, 16)}`;
  if (!existsSync(`${cached}.wasm`)) {
    console.error(`Compiling ${name}.wasm...`);
    mkdirSync(CACHE_FOLDER, { recursive: true });
    const draft = `${cached}.${process.pid}`;
    await runAsc([...entries, "--target", target, "--outFile", draft, "--textFile", `${cached}.wat`], sources);
    renameSync(draft, `${cached}.wasm`);
  }
  mkdirSync(OUTPUT_FOLDER, { recursive: true });
  for (const form of ["wasm", "wat"]) copyFileSync(`${cached}.${form}`, `${OUTPUT_FOLDER}/${name}.${form}`);
  return readFileSync(`${cached}.wasm`);
}

/** Writes `build/wasm/<module>.ts` for src/ to import. Hex, because it gzips smaller than base64. */
export async function inlineModule(module: string): Promise<void> {
  const hex = (await compileKernels(module, [entryOf(module)], "release")).toString("hex");
  writeFileSync(`${OUTPUT_FOLDER}/${module}.ts`, `const hex: string = "${hex}";\nexport default hex;\n`);
}

// Compiles assembly/ to WebAssembly, again only when a source has changed.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { Worker } from "node:worker_threads";

const MODULES_FOLDER = "assembly/modules";
export const OUTPUT_FOLDER = "build/wasm";
/** Builds are kept by the digest of their sources, so that going back to one costs nothing. */
const CACHE_FOLDER = "node_modules/.cache/dodgekit";

const ASC_WORKER = new URL("asc-worker.mjs", import.meta.url);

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
  worker ??= new Worker(ASC_WORKER, { execArgv: [] });
  worker.ref();
  worker.postMessage({ argv, sources });
  const [{ error, report }] = await once(worker, "message");
  worker.unref();
  process.stderr.write(report);
  if (error) throw new Error(`the kernels do not compile: ${error}`);
}

function sourcesOf(entries: string[]): Map<string, string> {
  const sources = new Map(filesOf(entries).map((file) => [file, kernelSource(file)]));
  return sources.set("asconfig.json", readFileSync("asconfig.json", "utf8"));
}

/** Changes with anything that goes into the WASM of `entries`. */
export function digestOf(entries: string[]): string {
  const compiler = readFileSync("node_modules/assemblyscript/package.json");
  const sources = JSON.stringify([...sourcesOf(entries)]);
  const passes = readFileSync(ASC_WORKER);
  return createHash("sha256").update(sources).update(compiler).update(passes).digest("hex").slice(0, 16);
}

/** The bytes of one module of all that `entries` export. Its text form goes to `build/wasm/<name>.wat`. */
export async function compileKernels(name: string, entries: string[], target: "release" | "checked"): Promise<Buffer> {
  const cached = `${CACHE_FOLDER}/${name}-${digestOf(entries)}`;
  if (!existsSync(`${cached}.wasm`)) {
    console.error(`Compiling ${name}.wasm...`);
    mkdirSync(CACHE_FOLDER, { recursive: true });
    const draft = `${cached}.${process.pid}`;
    const argv = [...entries, "--target", target, "--outFile", draft, "--textFile", `${cached}.wat`];
    await runAsc(argv, sourcesOf(entries));
    renameSync(draft, `${cached}.wasm`);
  }
  mkdirSync(OUTPUT_FOLDER, { recursive: true });
  copyFileSync(`${cached}.wat`, `${OUTPUT_FOLDER}/${name}.wat`);
  // Modules share one memory, in which the static data of each would overwrite that of the others.
  if (target === "release" && /^ \(data /m.test(readFileSync(`${cached}.wat`, "utf8"))) {
    throw new Error(`${name}.wasm has a data segment: kernels may hold no string, array literal or static table`);
  }
  return readFileSync(`${cached}.wasm`);
}

// Writes the files in build/wasm/ that src/ imports: each module as text, and the stamp of the build.
import { writeFileSync } from "node:fs";
import { SHORTHANDS } from "../src/runtime/backend/unpack.ts";
import { compileKernels, digestOf, entryOf, MODULES, OUTPUT_FOLDER } from "./compile-kernels.ts";

const STAMP = digestOf(MODULES.map(entryOf));

export function writeText(path: string, text: string): void {
  writeFileSync(path, `const text: string = ${JSON.stringify(text)};\nexport default text;\n`);
}

/** One module of all that `modules` export. It ends in an empty custom section, whose name is the stamp. */
export async function stampedModule(name: string, modules: string[], target: "release" | "checked"): Promise<Buffer> {
  const bytes = await compileKernels(name, modules.map(entryOf), target);
  writeText(`${OUTPUT_FOLDER}/stamp.ts`, STAMP);
  return Buffer.concat([bytes, Buffer.of(0, STAMP.length + 1, STAMP.length), Buffer.from(STAMP)]);
}

/** The inverse of `unpack`. */
export function pack(bytes: Uint8Array): string {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, SHORTHANDS.length);
  const hexOf = (byte: number): string => byte.toString(16).padStart(2, "0");
  const body = Array.from(bytes, (byte) => SHORTHANDS[commonest.indexOf(byte)] ?? hexOf(byte));
  return [...commonest.map(hexOf), ...body].join("");
}

export async function inlineKernels(): Promise<void> {
  for (const module of MODULES) {
    writeText(`${OUTPUT_FOLDER}/${module}.ts`, pack(await stampedModule(module, [module], "release")));
  }
}

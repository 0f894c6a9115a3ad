// Writes the declarations in dist/.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

/** The one name that the declarations take from the DOM library, for projects without it. Merges with the DOM's. */
const WASM_MODULE_TYPE = "declare global {\n  namespace WebAssembly {\n    interface Module {}\n  }\n}\n";
const RELATIVE_IMPORT = /(from |import\()"(\.[^"]*)\.ts"/g;

/** Ships the declarations of `source` and of all that they import. */
function copyDeclarations(source: string): void {
  const path = source.replace(/\.ts$/, ".d.ts");
  if (existsSync(`dist/types/${path}`)) return;
  // The kernels' number types are global here, and must not be so in a user's project.
  const numbers = path.startsWith("assembly/") ? readFileSync("assembly/types.d.ts", "utf8") : "";
  const text = readFileSync(`build/types/${path}`, "utf8") + numbers;
  mkdirSync(posix.dirname(`dist/types/${path}`), { recursive: true });
  writeFileSync(`dist/types/${path}`, text.replace(RELATIVE_IMPORT, '$1"$2.js"'));
  for (const match of text.matchAll(RELATIVE_IMPORT)) copyDeclarations(posix.join(path, "..", `${match[2]}.ts`));
}

/** `entries` has the source of each file of declarations, by its name in dist/. */
export function writeDeclarations(entries: Record<string, string>): void {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
    stdio: "inherit",
  });
  for (const [name, source] of Object.entries(entries)) {
    copyDeclarations(source);
    writeFileSync(`dist/${name}`, `export * from "./types/${source.replace(/\.ts$/, ".js")}";\n`);
  }
  appendFileSync("dist/types/src/runtime/backend/supplied-module.d.ts", WASM_MODULE_TYPE);
  // Both kinds of module can import declarations that count as CommonJS, so one copy serves.
  writeFileSync("dist/types/package.json", '{ "type": "commonjs" }\n');
}

import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import type { CodeBlock } from "./markdown.ts";

/** Inside the package, so that "dodgekit" resolves through its `exports` to the build. */
const FOLDER = "build/docs";
/** A block that starts so is type-checked and not run. */
const BROWSER_ONLY = "// Browser only";
const TIME_LIMIT_MS = 60_000;

const COMPILER_OPTIONS = {
  target: "es2022",
  module: "nodenext",
  lib: ["es2023", "dom"],
  types: ["node"],
  strict: true,
  verbatimModuleSyntax: true,
  skipLibCheck: true,
};

function stemOf({ page, line }: CodeBlock): string {
  return `${FOLDER}/${page.replaceAll("/", "-")}-${line}`;
}

/** A complaint if Node, given these arguments, fails or hangs. */
function failure(what: string, ...args: string[]): string[] {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    timeout: TIME_LIMIT_MS,
  });
  return status === 0 ? [] : [`${what}\n${stdout}${stderr}${error ?? ""}`];
}

/** Type-checks each block as a program of its own, and runs it. Gives a complaint for each failure. */
export function failingPrograms(blocks: CodeBlock[]): string[] {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  // The padding makes the compiler's line numbers those of the page.
  for (const block of blocks) writeFileSync(`${stemOf(block)}.ts`, "\n".repeat(block.line) + block.code);
  writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions: COMPILER_OPTIONS }));
  return [
    ...failure("Code in the docs does not type-check:", "node_modules/typescript/bin/tsc", "-p", FOLDER),
    ...blocks
      .filter(({ code }) => !code.startsWith(BROWSER_ONLY))
      .flatMap((block) => failure(`${block.page}:${block.line}: does not run:`, `${stemOf(block)}.js`)),
  ];
}

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeBlocks } from "../../scripts/docs/markdown.ts";
import { scratchFolder } from "./scratch.ts";

/** Runs a program to its end and gives what it printed. If it fails, so does this, with all its output. */
export function run(folder: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`, { cause: error });
  return stdout;
}

/** The tarball that `npm pack` makes of this checkout as it was last built. */
export function pack(): string {
  const folder = scratchFolder();
  // Packing the checkout itself would build it again, and take dist/ from tests that run alongside.
  const copy = scratchFolder();
  for (const file of ["dist", "README.md", "LICENSE"]) cpSync(file, join(copy, file), { recursive: true });
  const { scripts, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  run(copy, "npm", "pack", "--pack-destination", folder);
  return join(folder, readdirSync(folder)[0]);
}

/** A new project outside the checkout, with dodgekit installed from `source` and nothing else. */
export function projectWith(source: string): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  return folder;
}

/** The two files that the manual gives for a worker of one's own, by name. */
export function ownWorkerRecipe(): Record<string, string> {
  const files = codeBlocks("docs/threads.md").filter(({ language }) => language === "js");
  return Object.fromEntries(files.map(({ code }) => [code.match(/^\/\/ (\S+)/)[1], code]));
}

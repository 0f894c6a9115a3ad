import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch.ts";

/** Runs a program to its end and gives what it printed. If it fails, so does this, with all its output. */
export function run(folder: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stdout}${stderr}`, { cause: error });
  return stdout;
}

/** The tarball that `npm pack` makes of this checkout. */
export function pack(): string {
  const folder = scratchFolder();
  run(".", "npm", "pack", "--pack-destination", folder);
  return join(folder, readdirSync(folder)[0]);
}

/** A new project outside the checkout, with dodgekit installed from `source` and nothing else. */
export function projectWith(source: string): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  return folder;
}

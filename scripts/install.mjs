// Installs a folder's dependencies unless they are there already. Plain JS, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @type {string} */
const folder = process.argv[2] ?? ".";
/** @type {{ dependencies?: object, devDependencies?: object }} */
const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const wanted = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });

if (!wanted.every((name) => existsSync(join(folder, "node_modules", name, "package.json")))) {
  console.log(`Installing the dependencies of ${folder === "." ? "dodgekit" : folder}...`);
  const command = "npm ci --include=dev --ignore-scripts --loglevel=error --no-audit --no-fund";
  process.exitCode = spawnSync(command, { cwd: folder, stdio: "inherit", shell: true }).status ?? 1;
}

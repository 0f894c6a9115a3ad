// Installs the dependencies of each folder named, or of this one, unless they are there already.
// Plain JS, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const COMMAND = "npm ci --include=dev --ignore-scripts --loglevel=error --no-audit --no-fund";

/** @type {(folder: string) => boolean} */
function isInstalled(folder) {
  /** @type {{ devDependencies: object }} */
  const { devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return Object.keys(devDependencies).every((name) => existsSync(join(folder, "node_modules", name, "package.json")));
}

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ["."]) {
  if (isInstalled(folder)) continue;
  console.log(`Installing the dependencies of ${folder === "." ? "dodgekit" : folder}...`);
  const { status } = spawnSync(COMMAND, { cwd: folder, stdio: "inherit", shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

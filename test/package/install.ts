// The package as users get it, from npm pack and from a git URL. It needs the npm registry: npm run test:package.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pack, projectWith, run } from "../support/project.ts";
import { scratchFolder } from "../support/scratch.ts";

const tool = (name: string): string => resolve("node_modules/.bin", name);
const sources = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
  .split("\0")
  .filter((file) => existsSync(file));

const STRICT = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: false,
  target: "es2022",
  types: [],
};
const SETUPS = [
  { module: "nodenext", lib: ["es2022"] },
  { module: "node16", lib: ["es2022", "dom"] },
  { module: "preserve", lib: ["es2022", "webworker"] },
];

/** A repository of the working tree as it stands, with nothing built or installed. */
function gitUrl(): string {
  const folder = scratchFolder();
  for (const file of sources) cpSync(file, join(folder, file));
  const git = (...args: string[]) => run(folder, "git", "-c", "user.name=test", "-c", "user.email=", ...args);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message", "Snapshot");
  return `git+${pathToFileURL(folder)}`;
}

function assertWorks(project: string): void {
  cpSync("test/package/consumer", project, { recursive: true });
  for (const setup of SETUPS) {
    const config = { compilerOptions: { ...STRICT, ...setup }, files: ["game.ts", "common.cts"] };
    writeFileSync(join(project, "tsconfig.json"), JSON.stringify(config));
    run(project, tool("tsc"));
  }
  const node = (script: string): string => run(project, process.execPath, "--eval", script).trim();
  assert.deepEqual(JSON.parse(node('import("./game.js").then((game) => console.log(JSON.stringify(game.outcome)))')), {
    backend: "wasm",
    dodges: true,
    threads: 2,
    poolAgrees: true,
    flightTime: 2,
    pathCorners: 3,
    escapes: true,
    teamPlaces: 2,
  });
  assert.equal(node('require("./common.cjs").then((outcome) => console.log(outcome.join()))'), "wasm,2");
  assert.ok(WebAssembly.validate(readFileSync(node('console.log(require.resolve("dodgekit/dodgekit.wasm"))'))));
  assert.match(readFileSync(join(project, "node_modules/dodgekit/dist/fflate.js"), "utf8"), /MIT License\s+Copyright/);
}

const tarball = pack();

test("publint has nothing to say", () => void run(".", tool("publint"), "run", tarball, "--strict"));
test("the types are not wrong", () => void run(".", tool("attw"), tarball));
test("it works from npm pack", () => assertWorks(projectWith(tarball)));
test("it works from a git URL", () => assertWorks(projectWith(gitUrl())));

test("lock files name no registry", () => {
  const locks = sources.filter((file) => file.endsWith("package-lock.json"));
  assert.ok(locks.includes("package-lock.json"));
  for (const lock of locks) assert.doesNotMatch(readFileSync(lock, "utf8"), /"resolved"/, lock);
});

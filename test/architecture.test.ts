// The rules of docs/architecture.md that a reader of one file cannot see.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** Lowest first. A folder that is not named is a feature, and a file outside any folder is at the top. */
const LAYERS = {
  assembly: ["primitives", "geometry", "world", "feature", "modules"],
  src: ["math", "runtime", "world", "feature", "top", "pool"],
};

const files = Object.keys(LAYERS)
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`.replaceAll("\\", "/")))
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".d.ts"))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));
const kernels = files.filter(({ path }) => path.startsWith("assembly/"));

function placeOf(path: string) {
  const [root, folder, ...rest] = path.split("/");
  const layer = rest.length === 0 ? "top" : LAYERS[root].includes(folder) ? folder : "feature";
  // A module of kernels belongs to the feature of its name.
  if (layer === "modules") return { root, layer, feature: rest[0].replace(".ts", "") };
  return { root, layer, feature: layer === "feature" ? folder : undefined };
}

function mayImport(importer: string, imported: string): boolean {
  const [from, to] = [importer, imported].map(placeOf);
  if (from.root === "assembly" && to.root === "src") return false;
  if (from.layer === "feature" && to.feature !== undefined) return from.feature === to.feature;
  if (from.root === to.root) return LAYERS[to.root].indexOf(to.layer) <= LAYERS[from.root].indexOf(from.layer);
  if (from.layer === "math" || from.layer === "runtime") return to.layer === "primitives" || to.layer === "geometry";
  return from.layer !== "world" || to.layer !== "feature";
}

const importsOf = ({ path, text }) =>
  [...text.matchAll(/from "(\.[^"]*)"/g)].map(([, target]) => posix.join(path, "..", target));

test("the rule of imports tells up from down", () => {
  expect(mayImport("assembly/dodge/a.ts", "assembly/world/walls/b.ts")).toBe(true);
  expect(mayImport("src/lane/a.ts", "assembly/modules/lane.ts")).toBe(true);
  expect(mayImport("assembly/world/walls/b.ts", "assembly/dodge/a.ts")).toBe(false);
  expect(mayImport("src/escape/a.ts", "src/dodge/b.ts")).toBe(false);
  expect(mayImport("src/escape/a.ts", "assembly/dodge/b.ts")).toBe(false);
  expect(mayImport("src/paths/a.ts", "src/arena.ts")).toBe(false);
});

test("imports go downwards, types included, and features do not import each other", () => {
  const imports = files.flatMap((file) => importsOf(file).map((target) => [file.path, target]));
  const own = imports.filter(([, target]) => !target.startsWith("build/"));
  expect(own.length).toBeGreaterThan(files.length);
  expect(own.filter(([importer, target]) => !mayImport(importer, target))).toEqual([]);
});

/** Twins count as one file. */
const twinless = (path: string) => path.replace(".simd.ts", ".ts");

const classes = files.flatMap(({ path, text }) =>
  [...text.matchAll(/(\/\*\*(?:(?!\*\/).)*\*\/\n)?(?:@\w+\n)?(?:export )?(?:abstract )?class (\w+)/gs)].map(
    ([, comment = "", name]) => ({ name, path: twinless(path), isRegister: /^\W*Register\b/.test(comment) }),
  ),
);

test("a static class is written by its own file, or if it is called a register, within its own folder", () => {
  const strays = kernels.flatMap(({ path, text }) => {
    const writes = text.matchAll(
      /(?:\+\+|--)([A-Z]\w*)\.\w+\b(?!\[)|\b([A-Z]\w*)\.\w+(?: (?:[-+*/|&^]|<<|>>)?= |\+\+|--)/g,
    );
    return [...new Set([...writes].map((match) => match[1] ?? match[2]))].flatMap((name) => {
      const owner = classes.find((each) => each.name === name && each.path.startsWith("assembly/"));
      const isAtHome = owner.isRegister && path.startsWith(`${posix.dirname(owner.path)}/`);
      return owner.path === twinless(path) || isAtHome ? [] : [`${path} writes ${name}`];
    });
  });
  expect(strays).toEqual([]);
});

test("a class's name means one thing, and none in the kernels hides a public type", () => {
  const distinct = [...new Map(classes.map((each) => [`${each.name} ${each.path}`, each])).values()];
  const ownClasses = distinct.filter(({ path }) => !path.endsWith(".node.ts"));
  const published = files.filter(({ path }) => path.endsWith("types.ts"));
  const types = published.flatMap(({ text }) =>
    [...text.matchAll(/^export interface (\w+)/gm)].map(([, name]) => name),
  );
  const names = [...ownClasses.map(({ name }) => name), ...types];
  expect(names.filter((name, k) => names.indexOf(name) !== k)).toEqual([]);
});

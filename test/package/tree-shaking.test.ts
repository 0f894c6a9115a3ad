import { expect, test } from "vitest";
import { bundle } from "../../bench/bundle.ts";

const FEATURES = {
  lane: /\/(src|assembly|modules|wasm)\/lane\b/,
  aim: /\/src\/aim\//,
  paths: /\/(src|assembly|modules|wasm)\/paths\b/,
  escape: /\/(src|assembly|modules|wasm)\/escape\b/,
  flow: /\/(src|assembly|modules|wasm)\/flow\b/,
  contacts: /\/(assembly|modules|wasm)\/contacts\b/,
  space: /\/(src|assembly|modules|wasm)\/space\b/,
  pool: /\/src\/pool\//,
  xml: /\/parse-xml\//,
  fflate: /\/fflate\//,
  wasm: /\/build\/wasm\//,
};

/** A minified bundle's length varies by a little with the names that the minifier happens to choose. */
const SLACK = 1.002;
/** Without comments, since only the build has the libraries' notices. */
const MINIFIED = { minify: true, comments: false };

test.each([
  ["{ Arena, columns, wallsFromGrid }", ["wasm"]],
  ["{ Lane }", ["lane", "wasm"]],
  ["{ aim }", ["aim"]],
  ["{ aimAll }", ["aim", "wasm"]],
  ["{ dodge3d }", ["space", "wasm"]],
  ["{ contactWindow }", []],
  ["{ Arena, findPath }", ["paths", "wasm"]],
  ["{ Arena, planEscape }", ["escape", "wasm"]],
  ["{ Arena, FlowField }", ["flow", "wasm"]],
  ["{ Arena, findContacts }", ["contacts", "wasm"]],
  ["{ Arena, levelFromGrid }", ["wasm"]],
  ["{ levelFromLdtk }", []],
  ["{ levelFromTiled }", ["xml", "fflate"]],
  ["*", ["lane", "aim", "paths", "escape", "flow", "contacts", "space", "xml", "fflate", "wasm"]],
])("a game that imports %s carries only %j", async (names, expected) => {
  // A bundle of the source tells which files are in it. One of the build must then be no larger.
  const fromSource = await bundle(`export ${names} from "./src/index.ts";`, MINIFIED);
  const fromBuild = await bundle(`export ${names} from "dodgekit";`, MINIFIED);
  const files = Object.keys(fromSource.modules).filter((file) => fromSource.modules[file].renderedLength > 0);
  const carried = Object.keys(FEATURES).filter((feature) => files.some((file) => FEATURES[feature].test(file)));
  expect(carried).toEqual(expected);
  expect(fromBuild.code.length).toBeLessThanOrEqual(SLACK * fromSource.code.length);
});

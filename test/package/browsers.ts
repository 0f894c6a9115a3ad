// The oldest browsers that the manual names have all that the build uses.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import binaryen from "assemblyscript/binaryen";
import { transformSync } from "esbuild";
import { requireTool } from "../support/tools.ts";

const data = requireTool("@mdn/browser-compat-data");
const manual = readFileSync("docs/embedding.md", "utf8");
const OLDEST = ["Chrome", "Firefox", "Safari"].map((name) => {
  return { browser: name.toLowerCase(), version: Number(manual.match(`\\| ${name}[^|]*\\| ([\\d.]+)`)[1]) };
});
const files = readdirSync("dist").filter((file) => /(?<!\.node)\.js$/.test(file));
const code = files.map((file) => readFileSync(`dist/${file}`, "utf8"));

/** Each feature of WebAssembly that the kernels may use, by Binaryen's name and MDN's. */
const WASM_FEATURES = {
  SIMD128: "fixed-width-SIMD",
  BulkMemory: "bulk-memory-operations",
  BulkMemoryOpt: "bulk-memory-operations",
  NontrappingFPToInt: "non-trapping-float-to-int-conversions",
  SignExt: "sign-extension-operations",
};

function isSupported({ __compat }): boolean {
  return OLDEST.every(({ browser, version }) => {
    const since = [__compat.support[browser]].flat().map(({ version_added }) => `${version_added}`.replace("≤", ""));
    return since.some((added) => Number(added) <= version);
  });
}

/** The globals, static members and methods that `text` names and that some of those browsers lack. */
function tooNewIn(text: string): string[] {
  const names = (pattern: string): boolean => new RegExp(pattern).test(text);
  const isOwn = (name: string): boolean =>
    names(`(class|function|var|const|let) ${name}\\b|\\n\\s*(static )?${name}[(:]`);
  const membersOf = (owner) => Object.entries(owner).filter(([name]) => /^[a-z]\w*$/i.test(name));
  const builtins = membersOf(data.javascript.builtins);
  const methods = builtins.flatMap(([, owner]) => membersOf(owner));
  const globals = [...builtins, ...membersOf(data.api)].filter(([name]) => text.includes(name) && !isOwn(name));
  const used = globals.flatMap(([name, owner]) => [
    ...(names(`new ${name}\\(|(?<![\\w."])${name}\\.\\w`) ? [[name, owner]] : []),
    ...membersOf(owner).filter(([member]) => names(`\\b${name}\\.${member.replace(/_static$/, "")}\\b`)),
  ]);
  // A call does not tell whose method it is, so it counts if no builtin has an old one of that name.
  const called = methods.filter(([name]) => {
    return (
      text.includes(`.${name}(`) && !isOwn(name) && !methods.some(([other, is]) => other === name && isSupported(is))
    );
  });
  return [...new Set([...used, ...called].filter(([, feature]) => !isSupported(feature)).map(([name]) => name))];
}

test("no syntax would need rewriting for them", () => {
  const target = OLDEST.map(({ browser, version }) => browser + version);
  for (const text of code) assert.equal(transformSync(text, { target }).code, transformSync(text).code);
});

test("they have every builtin that is named, and module workers", () => {
  assert.deepEqual(tooNewIn("Object.groupBy(new Float16Array(1)); a.isSubsetOf(b)").sort(), [
    "Float16Array",
    "groupBy",
    "isSubsetOf",
  ]);
  // fflate looks for this one before it calls it.
  const all = code.map((text) => transformSync(text).code.replace(/if \(Error\.captureStackTrace\).*/, ""));
  assert.deepEqual(tooNewIn(all.join("\n")), []);
  assert.ok(isSupported(data.api.Worker.Worker.ecmascript_modules));
});

test("they have every feature of WebAssembly that the kernels use", () => {
  const module = binaryen.readBinary(readFileSync("dist/dodgekit.wasm"));
  module.setFeatures(Object.keys(WASM_FEATURES).reduce((all, name) => all | binaryen.Features[name], 0));
  assert.ok(module.validate());
  for (const name of Object.values(WASM_FEATURES)) assert.ok(isSupported(data.webassembly[name]), name);
});

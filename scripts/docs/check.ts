// Checks the manual against the build: its links, its copies of examples, and its programs.
// With --write, stale copies are renewed.
import { existsSync, readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { originalOf, staleCopy } from "./copies.ts";
import { brokenLinks } from "./links.ts";
import { codeBlocks } from "./markdown.ts";
import { failingPrograms } from "./programs.ts";

/** Its blocks are signatures and fragments. */
const REFERENCE = /^docs\/api[./]/;

const { write = false } = parseArgs({ options: { write: { type: "boolean" } } }).values;
const docs = readdirSync("docs", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".md"));
const pages = ["README.md", ...docs.map((file) => `docs/${file.replaceAll("\\", "/")}`)].filter((page) =>
  existsSync(page),
);
const blocks = pages.filter((page) => !REFERENCE.test(page)).flatMap(codeBlocks);
// Examples have tests of their own.
const programs = blocks.filter((block) => /^(ts|typescript)$/.test(block.language) && !originalOf(block));

const complaints = [
  ...pages.flatMap(brokenLinks),
  ...blocks.flatMap((block) => staleCopy(block, write)),
  ...failingPrograms(programs),
];
for (const complaint of complaints) console.error(complaint);
console.log(`Checked ${pages.length} pages and ${programs.length} programs: ${complaints.length} failed.`);
if (complaints.length > 0) process.exitCode = 1;

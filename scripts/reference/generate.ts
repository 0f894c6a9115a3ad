// Writes docs/api.md and docs/api/ from the TSDoc in the built declarations. With --check, fails if they are stale.
// Either way it fails on an export or option without TSDoc, and on a broken {@link}.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Application, CommentTag, Converter, type DeclarationReflection, type ProjectReflection } from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";
import { FEATURES, PAGES_FOLDER, splitPages } from "./pages.ts";

const FOLDER = "build/reference";

const LAYOUT: PluginOptions = {
  hidePageHeader: true,
  hidePageTitle: true,
  // The plugin numbers repeated names otherwise than GitHub does, so its links get anchors of their own.
  useHTMLAnchors: true,
  anchorPrefix: "api-",
  useCodeBlocks: true,
  expandParameters: true,
  expandObjects: true,
  parametersFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  typeDeclarationFormat: "table",
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideSources: true },
};

function sectionOf(exported: DeclarationReflection): string {
  const file = exported.sources?.[0].fullFileName.split("/dist/types/src/").at(-1) ?? "";
  return FEATURES.find(({ files }) => files.test(file))?.title ?? "";
}

function commentOf(declared: DeclarationReflection): DeclarationReflection["comment"] {
  return declared.comment ?? declared.getAllSignatures()[0]?.comment;
}

/** Exports, the members of classes and the fields of options that have no TSDoc. */
function undocumented(project: ProjectReflection): string[] {
  const hasMembersToExplain = ({ name, children = [] }: DeclarationReflection): boolean =>
    name.endsWith("Options") || children.some((member) => member.signatures);
  return (project.children ?? [])
    .flatMap((exported) => [exported, ...(hasMembersToExplain(exported) ? (exported.children ?? []) : [])])
    .filter((declared) => declared.name !== "constructor" && !commentOf(declared))
    .map((declared) => declared.getFriendlyFullName());
}

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

// One entry for both of the package's, so that links cross between them.
mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/entry.ts`, 'export * from "dodgekit";\nexport * from "dodgekit/pool";\n');
const compilerOptions = { module: "nodenext", target: "es2022", strict: true, types: [] };
writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions, files: ["entry.ts"] }));

const app = await Application.bootstrapWithPlugins({
  ...LAYOUT,
  plugin: ["typedoc-plugin-markdown"],
  entryPoints: [`${FOLDER}/entry.ts`],
  tsconfig: `${FOLDER}/tsconfig.json`,
  out: `${FOLDER}/pages`,
  router: "module",
  readme: "none",
  disableGit: true,
  sourceLinkTemplate: "{path}",
  excludePrivate: true,
  groupOrder: FEATURES.map(({ title }) => title),
  sort: ["kind", "source-order"],
  kindSortOrder: ["Class", "Function", "Constructor", "Property", "Method", "Interface", "TypeAlias"],
  logLevel: "Warn",
});
app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
  for (const exported of project.children ?? []) {
    commentOf(exported)?.blockTags.push(new CommentTag("@group", [{ kind: "text", text: sectionOf(exported) }]));
  }
});

const project = await app.convert();
if (project === undefined) process.exit(1);
app.validate(project);
for (const name of undocumented(project)) app.logger.error(`${name} has no TSDoc`);
// They were wanted for sorting. Lines of the build are of no use to a reader.
for (const reflection of Object.values(project.reflections)) Object.assign(reflection, { sources: undefined });
await app.generateOutputs(project);

const pages = splitPages(readFileSync(`${FOLDER}/pages/README.md`, "utf8"));
mkdirSync(PAGES_FOLDER, { recursive: true });
for (const path of new Set([...pages.keys(), ...readdirSync(PAGES_FOLDER).map((file) => `${PAGES_FOLDER}/${file}`)])) {
  const page = pages.get(path);
  if (existsSync(path) && readFileSync(path, "utf8") === page) continue;
  if (check) app.logger.error(`${path} is out of date; run npm run docs`);
  else if (page === undefined) rmSync(path);
  else writeFileSync(path, page);
}
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;

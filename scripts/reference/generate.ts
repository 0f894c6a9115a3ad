// Writes docs/api.md from the TSDoc in the built declarations. With --check, fails if that page is out of date.
// Either way it fails on an export or option without TSDoc, and on a broken {@link}.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Application, CommentTag, Converter, type DeclarationReflection, type ProjectReflection } from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";

const PAGE = "docs/api.md";
const FOLDER = "build/reference";
const PREFACE = `# API reference

Generated from the TSDoc in \`src/\` by \`npm run docs\`. Everything is imported from \`"dodgekit"\`, but for the worker
pool, which is in \`"dodgekit/pool"\`. Time is in seconds, and length in any one unit.
`;

/** The page's sections in order, each with the files under src/ that it takes. The last takes the rest. */
const SECTIONS: [title: string, files: RegExp][] = [
  ["Arenas and dodging", /^(arena\.|world\/world|dodge\/)/],
  ["Walls and rays", /^(rays|levels|world)\//],
  ["Aiming and shooting", /^(aim|shots)\//],
  ["Paths and cover", /^paths\//],
  ["Escape routes", /^escape\//],
  ["Lanes", /^lane\//],
  ["Worker pool", /^pool\//],
  ["Tables, bodies and backends", /./],
];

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
  return SECTIONS.find(([, files]) => files.test(file))?.[0] ?? "";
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

// One entry for both of the package's, so that the reference is one page.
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
  groupOrder: SECTIONS.map(([title]) => title),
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

const page = `${PREFACE}\n${readFileSync(`${FOLDER}/pages/README.md`, "utf8")}`;
if (!check) writeFileSync(PAGE, page);
else if (!existsSync(PAGE) || readFileSync(PAGE, "utf8") !== page) {
  app.logger.error(`${PAGE} is out of date; run npm run docs`);
}
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;

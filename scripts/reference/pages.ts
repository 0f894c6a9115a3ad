// Cuts the reference, which TypeDoc writes as one text, into a page for each feature and an index.

const INDEX = "docs/api.md";
export const PAGES_FOLDER = "docs/api";

/** In order, each with the files under src/ that it takes. The last takes the rest. */
export const FEATURES: { page: string; title: string; files: RegExp }[] = [
  { page: "arena", title: "Arenas and dodging", files: /^(arena\.|world\/world|dodge\/)/ },
  { page: "hazards", title: "Hazards and contacts", files: /^(world\/hazards|contacts\/)/ },
  { page: "space", title: "Dodging in space", files: /^space\// },
  { page: "escape", title: "Escape routes", files: /^(escape\/|plan-escape)/ },
  { page: "levels", title: "Levels", files: /^(levels\/|world\/level)/ },
  { page: "rays", title: "Rays and free places", files: /^(rays|world)\// },
  { page: "shooting", title: "Aiming and shooting", files: /^(aim|shots)\// },
  { page: "paths", title: "Paths and cover", files: /^paths\// },
  { page: "flow", title: "Flow fields", files: /^flow\// },
  { page: "lane", title: "Lanes", files: /^lane\// },
  { page: "pool", title: "Worker pool", files: /^pool\// },
  { page: "tables", title: "Tables, bodies and backends", files: /./ },
];

const PREFACE = `# API reference

Generated from the TSDoc in \`src/\` by \`npm run docs\`. Everything is imported from \`"dodgekit"\`, but for the worker
pool, which is in \`"dodgekit/pool"\`. Time is in seconds, and length in any one unit.

| Page | Exports |
| ---- | ------- |
`;

const ANCHOR = /<a id="([^"]+)">/g;
const EXPORT = /<a id="([^"]+)"><\/a>\n\n### ([\w$]+)/g;

/** The text of each page, by its path. `whole` has a second-level heading for each feature. */
export function splitPages(whole: string): Map<string, string> {
  const sections = whole.split(/^(?=## )/m);
  const features = FEATURES.map(({ page, title }) => {
    const text = sections.find((section) => section.startsWith(`## ${title}\n`));
    if (text === undefined) throw new Error(`no export belongs to the page "${title}"`);
    return { file: `${page}.md`, title, text };
  });
  const homes = new Map(features.flatMap(({ file, text }) => [...text.matchAll(ANCHOR)].map(([, id]) => [id, file])));

  const pages = new Map([[INDEX, PREFACE]]);
  for (const { file, title, text } of features) {
    const linked = text.replace(/\]\(#([^)]+)\)/g, (link, id) => {
      return homes.get(id) === file ? link : `](${homes.get(id)}#${id})`;
    });
    pages.set(`${PAGES_FOLDER}/${file}`, `${linked.replace(/^#(?=#+ )/gm, "").trimEnd()}\n`);
    const exports = Array.from(text.matchAll(EXPORT), ([, id, name]) => `[\`${name}\`](api/${file}#${id})`);
    pages.set(INDEX, `${pages.get(INDEX)}| [${title}](api/${file}) | ${exports.join(", ")} |\n`);
  }
  return pages;
}

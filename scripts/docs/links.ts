import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { withoutCodeBlocks } from "./markdown.ts";

const LINK = /\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: (\S+)|\b(?:src|href)="([^"]+)"/gm;

/** The anchors that GitHub gives a page: one for each heading, numbered where they repeat, and those written out. */
function anchorsOf(page: string): Set<string> {
  const text = withoutCodeBlocks(page);
  const anchors = new Set<string>();
  for (const [, heading] of text.matchAll(/^#+ (.*)$/gm)) {
    const words = heading.replace(/\]\([^)]*\)/g, "").replace(/[^\p{L}\p{N}_ -]/gu, "");
    const slug = words.toLowerCase().replaceAll(" ", "-");
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  for (const [, id] of text.matchAll(/<a (?:id|name)="([^"]+)"/g)) anchors.add(id);
  return anchors;
}

/** A complaint for each relative link of `page` that leads nowhere. */
export function brokenLinks(page: string): string[] {
  const prose = withoutCodeBlocks(page).replace(/`[^`\n]*`/g, "");
  const links = new Set(Array.from(prose.matchAll(LINK), (match) => match[1] ?? match[2] ?? match[3]));
  return [...links].flatMap((link) => {
    if (/^[a-z]+:/.test(link)) return [];
    const [path, anchor] = link.split("#").map(decodeURIComponent);
    const target = path === "" ? page : join(dirname(page), path);
    if (!existsSync(target)) return [`${page}: there is no file for the link ${link}`];
    if (!anchor || !target.endsWith(".md") || anchorsOf(target).has(anchor)) return [];
    return [`${page}: there is no heading for the link ${link}`];
  });
}

import { readFileSync, writeFileSync } from "node:fs";
import type { CodeBlock } from "./markdown.ts";

/** The file that a block is a copy of, which its first line names: `// examples/recipes/three.ts`. */
export function originalOf({ code }: CodeBlock): string | undefined {
  return /^\/\/ (examples\/\S+)\n/.exec(code)?.[1];
}

/** A complaint if the block differs from its original. With `write`, the page is mended instead. */
export function staleCopy(block: CodeBlock, write: boolean): string[] {
  const original = originalOf(block);
  if (original === undefined) return [];
  const fresh = `// ${original}\n${readFileSync(original, "utf8")}`;
  if (block.code === fresh) return [];
  if (!write) return [`${block.page}:${block.line}: differs from ${original}; run npm run docs`];
  const text = readFileSync(block.page, "utf8").replace(block.code, () => fresh);
  writeFileSync(block.page, text);
  return [];
}

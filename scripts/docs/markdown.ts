import { readFileSync } from "node:fs";

export interface CodeBlock {
  page: string;
  /** Of the opening fence, from 1. */
  line: number;
  language: string;
  code: string;
}

const FENCED = /^([ \t]*)(`{3,})(\w*)[^\n]*\n([\s\S]*?)^\1\2$/gm;

export function codeBlocks(page: string): CodeBlock[] {
  const text = readFileSync(page, "utf8");
  return Array.from(text.matchAll(FENCED), ({ 3: language, 4: code, index }) => {
    return { page, line: text.slice(0, index).split("\n").length, language, code };
  });
}

export function withoutCodeBlocks(page: string): string {
  return readFileSync(page, "utf8").replace(FENCED, "");
}

// From what the user hands over to records, and from one file to those that it points to.
import { describe } from "../runtime/input/values.ts";
import { Fields, isRecord } from "./fields.ts";
import { checkCallback } from "./kinds.ts";
import { BYTES, checkLimit, FILES } from "./limits.ts";
import { remember } from "./remember.ts";
import type { LevelOptions } from "./types.ts";

/** Turns a file's text into plain data. */
export type Parser = (where: string, text: string) => unknown;

/** Runs a library on a file's content, and gives its complaint a name and a fix. */
export function attempt<Result>(fault: string, fix: string, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    throw new RangeError(`${fault} (${(cause as Error).message.split("\n")[0]}); ${fix}`, { cause });
  }
}

export const SAVE_AGAIN = "save it again from the editor";

export const parseJson: Parser = (where, text) => {
  if (text.startsWith("{")) return attempt(`${where} is cut short or is not JSON`, SAVE_AGAIN, () => JSON.parse(text));
  const found = text === "" ? "is empty" : `starts with ${describe(text.slice(0, 40))}`;
  throw new RangeError(`${where} ${found}, but must be the content of a file as the editor saved it`);
};

function decode(where: string, bytes: ArrayBuffer | Uint8Array): string {
  checkLimit(where, bytes.byteLength, BYTES);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return attempt(`${where} is not UTF-8 text`, SAVE_AGAIN, () => decoder.decode(bytes));
}

export function parseFile(where: string, file: unknown, parse: Parser): Fields {
  const content = ArrayBuffer.isView(file) || file instanceof ArrayBuffer ? decode(where, file as Uint8Array) : file;
  if (typeof content === "string") {
    checkLimit(where, content.length, BYTES);
    // Trimming takes a byte order mark too.
    return new Fields(where, parse(where, content.trimStart()));
  }
  if (isRecord(content) && typeof content.then !== "function") return new Fields(where, content);
  throw new TypeError(`${where} must be a file's text, bytes or parsed JSON, not ${describe(content)}`);
}

/** Where the field `key` of a record in the file at `from` points. Both paths are from the first file's folder. */
export function pathFrom(from: string, record: Fields, key: string): string {
  const link = record.text(key).replaceAll("\\", "/");
  if (/^(\/|:|[a-z][\w+.-]*:\/)/i.test(link)) {
    throw record.refusal(`points to ${describe(link)}, which is no relative path; move that file near the level`);
  }
  const parts = from.split("/").slice(0, -1);
  for (const part of link.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  if (parts.length === 0) throw record.refusal(`has a ${key} of ${describe(link)}, which names no file; ${SAVE_AGAIN}`);
  return parts.join("/");
}

/** The files that a level points to, each read and parsed once. */
export class Folder {
  private readonly read: LevelOptions["read"];
  private readonly parse: Parser;
  private readonly files = new Map<string, Fields>();

  constructor({ read }: LevelOptions, parse: Parser) {
    checkCallback("options.read", read);
    this.read = read;
    this.parse = parse;
  }

  /** `by` is the record that points to it. */
  open(path: string, by: Fields): Fields {
    return remember(this.files, path, () => {
      const needs = `needs the file ${describe(path)}`;
      if (!this.read) throw by.refusal(`${needs}; supply it with options.read`);
      checkLimit("the level", this.files.size + 1, FILES);
      const file = this.read(path) ?? undefined;
      if (file === undefined)
        throw by.refusal(`${needs}, which is missing; put it at that path from the level's folder`);
      return parseFile(path, file, this.parse);
    });
  }
}

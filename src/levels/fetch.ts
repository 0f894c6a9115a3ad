import { checkOptions, describe } from "../runtime/input/values.ts";
import { Downloads } from "./download.ts";
import type { Fields } from "./fields.ts";
import { attempt, parseFile, pathFrom } from "./files.ts";
import { type LdtkOptions, levelFromLdtk } from "./ldtk/project.ts";
import { isLdtk, ldtkLinks } from "./ldtk/rooms.ts";
import { checkLimit, FILES } from "./limits.ts";
import { tiledLinks } from "./tiled/layers.ts";
import { levelFromTiled } from "./tiled/map.ts";
import { parseTiled } from "./tiled/xml.ts";
import type { TileLevel } from "./types.ts";

/** Options of {@link fetchLevel}. `level` is for LDtk alone. */
export interface FetchLevelOptions extends Omit<LdtkOptions, "read"> {
  /** An `AbortSignal`, which ends the requests and rejects the promise with its reason. */
  signal?: { readonly aborted: boolean };
}

/** Browsers fail requests when thousands are waiting. */
const REQUESTS_AT_ONCE = 16;

function addressOf(url: string | { href: string }): URL {
  const href = typeof url === "string" ? url : url?.href;
  if (typeof href !== "string") throw new TypeError(`url must be a string or a URL, not ${describe(url)}`);
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  return attempt(`url ${describe(href)} is no address`, "outside a page, give it in full", () => new URL(href, base));
}

/**
 * Fetches a Tiled map or an LDtk project with the tilesets, templates and levels that it points to, and reads it as
 * {@link levelFromTiled} or {@link levelFromLdtk} does. No request goes to any origin but that of `url`, not even by a
 * redirect.
 *
 * @param url A string or a `URL`. In a page, it may be relative.
 */
export async function fetchLevel(url: string | { href: string }, options?: FetchLevelOptions): Promise<TileLevel> {
  const { signal, ...choices } = checkOptions("options", options, ["blocks", "level", "signal"]);
  const address = addressOf(url);
  const downloads = new Downloads(address, signal as AbortSignal | undefined);
  const { bytes, from } = await downloads.get(address);
  const first = parseFile(from.pathname.slice(0, 200), bytes, parseTiled);
  const ldtk = isLdtk(first);

  const files = new Map<string, object | undefined>();
  const waiting: string[] = [];
  const request = (path: string, links: [Fields, string][]): void => {
    for (const next of links.map((link) => pathFrom(path, ...link))) {
      if (!files.has(next)) waiting.push(next);
      files.set(next, files.get(next));
    }
    checkLimit("the level", files.size, FILES);
  };
  const fetchFile = async (path: string): Promise<void> => {
    // A file's name may hold "#", "?" or "%".
    const locate = (): URL => new URL(path.split("/").map(encodeURIComponent).join("/"), from);
    const at = attempt(`${describe(path)} has no address`, "serve the level from a folder", locate);
    const file = parseFile(path, (await downloads.get(at)).bytes, parseTiled);
    files.set(path, file.values);
    if (!ldtk) request(path, tiledLinks(file));
  };
  request("", ldtk ? ldtkLinks(first, choices.level) : tiledLinks(first));
  while (waiting.length > 0) await Promise.all(waiting.splice(0, REQUESTS_AT_ONCE).map(fetchFile));

  return (ldtk ? levelFromLdtk : levelFromTiled)(first.values, { ...choices, read: (path) => files.get(path) });
}

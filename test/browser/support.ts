import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The headers that make a page cross-origin isolated, which gives it `SharedArrayBuffer`. */
export const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** The browser that the CHROMIUM environment variable names, or else the first on PATH. */
function findChromium(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (found === undefined) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM to its executable.");
  return found;
}

/** Starts headless Chromium, with its own background traffic turned off. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

export interface StaticServer {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves the files under `root` on a free loopback port, adding `headers` to every response. */
export async function serve(root: string, headers: Record<string, string> = {}): Promise<StaticServer> {
  const server = createServer(async (request, response) => {
    // URL resolves every "..", so the path stays under the root.
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const file = join(root, pathname.endsWith("/") ? `${pathname}index.html` : pathname);
    try {
      const body = await readFile(file);
      const type = CONTENT_TYPES[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { ...headers, "Content-Type": type }).end(body);
    } catch {
      response.writeHead(404, headers).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Opens `url` in a new page and runs `use` on it. Fails if the page throws meanwhile, or logs an error about a URL that is not `excused`. */
export async function withPage<T>(
  browser: Pick<Browser, "newPage">,
  url: string,
  use: (page: Page) => Promise<T>,
  excused?: RegExp,
): Promise<T> {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const failed = new Promise<never>((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (message) => {
      const { url: origin } = message.location();
      // Browsers ask for an icon unprompted, and log an error where there is none.
      if (message.type() !== "error" || origin.endsWith("/favicon.ico") || excused?.test(origin)) return;
      reject(new Error(`${origin} logged: ${message.text()}`));
    });
  });
  const visit = async () => {
    assert.ok((await page.goto(url))?.ok(), `${url} did not load`);
    return use(page);
  };
  try {
    return await Promise.race([failed, visit()]);
  } finally {
    await page.close();
  }
}

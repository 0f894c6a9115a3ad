// fetchLevel in Chromium, which hides redirects from the page, against two loopback origins.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { sample } from "../levels/support.ts";
import { launchChromium } from "./support.ts";

/** Serves the library and the sample maps to any origin, and redirects /go?URL there. */
async function start() {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url ?? "/", "http://127.0.0.1");
    asked.push(pathname);
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (pathname === "/go") response.writeHead(302, { Location: search.slice(1) }).end();
    else if (pathname.startsWith("/maps/")) response.end(sample(decodeURI(pathname.slice(6))));
    else if (pathname.endsWith(".js") && existsSync(`dist${pathname}`)) {
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(readFileSync(`dist${pathname}`));
    } else response.writeHead(200, { "Content-Type": "text/html" }).end("<!doctype html>");
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  after(() => void server.close().closeAllConnections());
  return { asked, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const [home, other] = [await start(), await start()];
const browser = await launchChromium();
after(() => browser.close());
const page = await browser.newPage();
await page.goto(home.url);

/** Runs in the page: the names of the level's objects, or else the error. */
async function load([library, url]: string[]) {
  const { fetchLevel } = await import(library);
  try {
    return (await fetchLevel(url)).objects.map(({ name }) => name).join();
  } catch (error) {
    return String(error);
  }
}

const outcome = (url: string) => page.evaluate(load, [`${home.url}/index.js`, url]);

test("a level loads from the page's origin, through a redirect there, and from another origin", async () => {
  for (const url of ["maps/keep.tmx", "go?/maps/keep.tmx", `${other.url}/maps/keep.tmx`]) {
    assert.equal(await outcome(url), "crate,Tür & <gate>,,start");
  }
});

test("no redirect takes a request to another origin than the level's", async () => {
  for (const [from, to] of [
    [home, other],
    [other, home],
  ]) {
    to.asked.length = 0;
    assert.match(await outcome(`${from.url}/go?${to.url}/maps/keep.tmx`), /redirects to .*another origin/);
    assert.ok(!to.asked.includes("/maps/keep.tmx"));
  }
});

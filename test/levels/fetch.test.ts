import { createServer } from "node:http";
import { afterAll, beforeEach, expect, test } from "vitest";
import { fetchLevel, levelFromLdtk, levelFromTiled } from "../../src/index.ts";
import { project, room, sample, tmx } from "./support.ts";

/** A loopback server, whose `pages` are text or functions of the response. The samples are under /maps/. */
async function start() {
  const site = { pages: {}, asked: [], url: "" };
  const server = createServer(({ url }, response) => {
    const path = decodeURIComponent(url.split("?")[0]);
    const page = site.pages[path] ?? (path.startsWith("/maps/") ? sample(path.slice(6)) : undefined);
    site.asked.push(path);
    if (typeof page === "function") page(response);
    else response.writeHead(page === undefined ? 404 : 200).end(page);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}`;
  beforeEach(() => void Object.assign(site, { pages: {}, asked: [] }));
  afterAll(() => void server.close().closeAllConnections());
  return site;
}

const [home, other] = [await start(), await start()];
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const linked = (source) => tmx("", { set: `source="${source}"` });
const keep = levelFromTiled(sample("keep.tmx"), { read: sample });

test("a map comes with its files, each fetched once", async () => {
  expect(await fetchLevel(new URL(`${home.url}/maps/keep.tmx?v=2`))).toEqual(keep);
  expect(home.asked.sort()).toEqual(["/maps/keep.tmx", "/maps/sets/stone.xml", "/maps/things/crate.tx"]);
});

test("after a redirect within the origin, paths are from where the map is", async () => {
  home.pages["/latest"] = redirect("maps/keep.tmx");
  expect(await fetchLevel(`${home.url}/latest`)).toEqual(keep);
});

test("an LDtk project fetches only the chosen level, whatever its file is called", async () => {
  const [west, east] = [room("West", 0, 0), room("East", 0, 0, [2, 2, 0, 0, 0, 0])];
  const apart = [west, east].map((one) => ({
    ...one,
    layerInstances: null,
    externalRelPath: `../#${one.identifier} 5%.ldtkl`,
  }));
  home.pages = { "/a/game": JSON.stringify(project(apart)), "/#East 5%.ldtkl": JSON.stringify(east) };
  const options = { level: "East", blocks: ({ value }) => value ?? 0 };
  expect(await fetchLevel(`${home.url}/a/game`, options)).toEqual(levelFromLdtk(project([east]), options));
});

test.each([
  ["a redirect of the map", () => ({ "/map": redirect(`${other.url}/maps/keep.tmx`) }), /map redirects .* origin/],
  [
    "a redirect of its tileset",
    () => ({ "/map": linked("set"), "/set": redirect(`${other.url}/x`) }),
    /set redirects .* origin/,
  ],
  ["a full address", () => ({ "/map": linked(`${other.url}/x`) }), /no relative path/],
  [
    "one with no scheme",
    () => ({ "/map": linked(`${other.url.slice(5).replaceAll("/", "\\")}/x`) }),
    /no relative path/,
  ],
  ["one with a space before it", () => ({ "/map": linked(` ${other.url}/x`) }), /status 404/],
])("another origin is not reached by %s", async (_, pages, message) => {
  home.pages = pages();
  await expect(fetchLevel(`${home.url}/map`)).rejects.toThrow(message);
  expect(other.asked).toEqual([]);
});

test.each([
  [{ "/map": linked("a/b.tsx") }, /\/a\/b.tsx is missing .* 404/],
  [{ "/map": linked("b.tsx"), "/b.tsx": "<html></html>" }, /b.tsx must be a Tiled tileset/],
  [{ "/map": redirect("/map") }, /redirects more than 10 times/],
  [
    { "/map": (response) => response.writeHead(200, { "content-length": 99 }).write("<map", () => response.destroy()) },
    /\/map .* cut short/,
  ],
])("a failure names the file (%#)", async (pages, message) => {
  home.pages = pages;
  await expect(fetchLevel(`${home.url}/map`)).rejects.toThrow(message);
});

test("a signal ends a request that hangs", async () => {
  const controller = new AbortController();
  home.pages["/map"] = () => controller.abort(new Error("too slow"));
  await expect(fetchLevel(`${home.url}/map`, { signal: controller.signal })).rejects.toThrow("too slow");
});

test("outside a page, an address must be in full", async () => {
  await expect(fetchLevel("maps/keep.tmx")).rejects.toThrow(/"maps\/keep.tmx" is no address/);
});

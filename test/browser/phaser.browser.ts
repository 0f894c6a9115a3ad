// The Phaser recipe, built by Vite and played in Chromium. Phaser's own physics checks that no hit goes uncounted.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { scratchFolder } from "../support/scratch.ts";
import { launchChromium, serve, withPage } from "./support.ts";

const site = scratchFolder();
await build({
  root: "examples/recipes",
  logLevel: "error",
  build: { outDir: site, minify: false, lib: { entry: "phaser.ts", formats: ["es"], fileName: "recipe" } },
});
writeFileSync(join(site, "index.html"), "<!doctype html><body></body>");
const server = await serve(site);
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close()]));

/** Runs in the page: twenty seconds at an uneven frame rate, on a clock of its own. */
async function play({ url, dodging }: { url: string; dodging: boolean }) {
  const { game } = await import(url);
  while (!game.scene.scenes[0]?.guards?.length) await new Promise((resolve) => setTimeout(resolve, 10));
  game.loop.stop();
  const scene = game.scene.scenes[0];
  // Afresh, so that the frames played on the real clock until now change nothing.
  Object.assign(scene, { fired: 0, hits: 0 }, dodging ? {} : { dodge: Function.prototype });
  scene.scene.restart();
  let [inWalls, overlaps, mostBullets] = [0, 0, 0];
  for (let frame = 0, time = 0; time < 20_000; frame++) {
    const delta = [16, 17, 33, 8, 0][frame % 5];
    time += delta;
    game.headlessStep(time, delta);
    const layer = scene.children.list.find((child) => child.tilemap);
    inWalls += scene.guards.filter(({ x, y }) => layer.hasTileAtWorldXY(x, y)).length;
    if (scene.physics.overlap(scene.guards, scene.bullets)) overlaps++;
    mostBullets = Math.max(mostBullets, scene.bullets.getLength());
  }
  return { hits: scene.hits, overlaps, inWalls, spent: mostBullets < 12, backend: scene.arena.backend };
}

const outcome = (dodging: boolean) =>
  withPage(browser, server.url, (page) => page.evaluate(play, { url: `${server.url}recipe.js`, dodging }));

/** Runs in the page: the turret fires once at a guard who crosses its line of fire. */
async function fireAtWalker(url: string) {
  const { game } = await import(url);
  while (!game.scene.scenes[0]?.guards?.length) await new Promise((resolve) => setTimeout(resolve, 10));
  game.loop.stop();
  const scene = game.scene.scenes[0];
  Object.assign(scene, { fired: 0, hits: 0, dodge: Function.prototype });
  scene.scene.restart();
  game.headlessStep(0, 0);
  scene.time.removeAllEvents();
  const places = scene.guards.map(({ x, y }) => [x, y]);
  scene.guards[0].body.reset(300, 80);
  scene.guards[0].setVelocity(0, 120);
  scene.fire({ x: 72, y: 192 });
  for (let frame = 1; frame <= 75; frame++) game.headlessStep(16 * frame, 16);
  const east = scene.arena.raycast({ x: 72, y: 120, dx: 1, dy: 0 });
  return { hits: scene.hits, places, pillar: east.x };
}

const walker = await withPage(browser, server.url, (page) => page.evaluate(fireAtWalker, `${server.url}recipe.js`));

test("the walls and the guards are those of the map", () => {
  assert.equal(walker.pillar, 8 * 48);
  assert.deepEqual(
    walker.places,
    [90, 160, 230, 300].map((y) => [600, y]),
  );
});

test("the turret leads a guard who walks across its line of fire", () => {
  assert.equal(walker.hits, 1);
});

test("guards that stand still are hit", async () => {
  const { hits } = await outcome(false);
  assert.ok(hits > 15, `${hits} hits`);
});

test("guards that dodge are not, and stay out of the tiles", async () => {
  assert.deepEqual(await outcome(true), { hits: 0, overlaps: 0, inWalls: 0, spent: true, backend: "wasm" });
});

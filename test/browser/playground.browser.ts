// Builds the playground, and works every scene's controls with a mouse and on a phone. Any page error fails it.
import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { build } from "vite";
import { launchChromium, serve, withPage } from "./support.ts";

const SCENES = ["Battle", "Horde", "Ranks", "Vehicles", "Level", "Boss", "Lane", "Turret", "Sandbox"];
const INSPECTED = ["Battle", "Boss", "Lane", "Turret", "Sandbox"];

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
const frameOf = async (page: Page) => Number((await page.locator("#frame").textContent())?.replace(/\D/g, ""));
const fact = (page: Page, label: string) => page.locator(`dt:text-is("${label}") + dd`);
const untilFrame = (page: Page, frame: number) => page.locator(`#frame:text-is("frame ${frame}")`).waitFor();

/** Waits until the panel has caught up with the scene. */
const settle = (page: Page) =>
  page.evaluate(
    "new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done)), 130))",
  );
const picture = (page: Page, layer: string) => page.evaluate(`document.getElementById("${layer}").toDataURL()`);

/** Steps a paused scene, and waits until the panel shows just that many frames more. */
async function step(page: Page, frames: number): Promise<void> {
  await settle(page);
  const before = await frameOf(page);
  await page.evaluate(`for (let k = 0; k < ${frames}; k++) document.getElementById("step").click()`);
  await untilFrame(page, before + frames);
}

async function open(page: Page, scene: string): Promise<void> {
  await page.getByRole("link", { name: scene }).dispatchEvent("click");
  await page.locator(`[aria-current=page]:text-is("${scene}")`).waitFor();
  await press(page, "Restart");
  await untilFrame(page, 0);
}

async function stagePoint(page: Page, across: number, down: number): Promise<[x: number, y: number]> {
  const box = await page.locator("#stage").boundingBox();
  assert.ok(box);
  return [box.x + across * box.width, box.y + down * box.height];
}

async function drag(page: Page): Promise<void> {
  await page.mouse.move(...(await stagePoint(page, 0.4, 0.3)));
  await page.mouse.down();
  await page.mouse.move(...(await stagePoint(page, 0.45, 0.6)), { steps: 3 });
  await page.mouse.up();
}

/** Presses every button and checkbox, and moves every slider a stop down. */
async function workControls(page: Page): Promise<void> {
  for (const control of await page.locator("#controls button, #controls [type=checkbox]").all()) {
    await control.dispatchEvent("click");
    await step(page, 1);
  }
  for (const slider of await page.locator("#controls [type=range]").all()) await slider.press("ArrowLeft");
  await page.locator("#busy").waitFor({ state: "hidden" });
  await step(page, 2);
}

async function withMouse(page: Page): Promise<void> {
  for (const scene of SCENES) {
    await open(page, scene);
    for (const backend of ["JS", "WASM"]) {
      await press(page, backend);
      await step(page, 3);
      assert.match((await page.locator("#time").textContent()) ?? "", /^\d+\.\d\d$/, `${scene} is timed on ${backend}`);
    }
    assert.equal(
      (await page.locator("#selection dd").count()) > 0,
      INSPECTED.includes(scene),
      `${scene} explains an agent`,
    );
    await drag(page);
    await page.mouse.wheel(0, -200);
    await press(page, "All");
    await workControls(page);
  }
  await fact(page, "Walls").getByText("0", { exact: true }).waitFor();
  await press(page, "Draw walls");
  await drag(page);
  await fact(page, "Walls")
    .getByText(/^[1-9]/)
    .waitFor();
  await press(page, "Restart");
  await fact(page, "Walls").getByText("14", { exact: true }).waitFor();
}

async function whilePaused(page: Page): Promise<void> {
  await open(page, "Turret");
  const arc = await fact(page, "High arc").textContent();
  assert.match(arc ?? "", /°/, "a paused turret has its answers");
  await drag(page);
  await settle(page);
  assert.equal(await fact(page, "High arc").textContent(), arc, "dragging the sky moves no target");
  await step(page, 1);
  await page.getByRole("slider", { name: "Drag, per second" }).press("ArrowLeft");
  await untilFrame(page, 0);
  assert.notEqual(await fact(page, "High arc").textContent(), arc, "the answers follow a setting");

  await open(page, "Boss");
  await press(page, "Zoom in");
  await settle(page);
  const zoomed = await picture(page, "backdrop");
  for (const width of [760, 800]) {
    await page.setViewportSize({ width, height: 500 });
    await settle(page);
  }
  assert.ok((await picture(page, "backdrop")) === zoomed, "the zoom outlasts a resize");
  await drag(page);
  await settle(page);
  assert.ok((await picture(page, "backdrop")) !== zoomed, "the mouse pans");

  await page.getByRole("button", { name: "Restart" }).click();
  await page.keyboard.press("Space");
  assert.equal(await page.locator("#pause").textContent(), "Pause", "the space bar plays after a click on a button");
  await page.keyboard.press("Space");
}

async function withFiles(page: Page): Promise<void> {
  const name = "<img src=x onerror=alert(1)>";
  const map = `<map orientation="orthogonal" width="5" height="5" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../sets/stone.tsx"/>
    <layer name="Walls" width="5" height="5"><data encoding="csv">1${",0".repeat(24)}</data></layer>
    <objectgroup name="Things"><object id="1" name="${name.replace("<", "&lt;")}" x="40" y="40"><point/></object></objectgroup>
  </map>`;
  const tileset = `<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="stone.png" width="16" height="16"/></tileset>`;
  const file = (name: string, text: string) => ({ name, mimeType: "text/xml", buffer: Buffer.from(text) });

  await open(page, "Level");
  await page.locator("[type=file]").setInputFiles([file("hall.tmx", map)]);
  await page.locator("#status.refused", { hasText: "stone.tsx" }).waitFor();

  await open(page, "Lane");
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    },
    [
      ["stone.tsx", tileset],
      ["hall.tmx", map],
    ],
  );
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await page.locator("#status", { hasText: "hall.tmx was read." }).waitFor();
  await fact(page, "Walls").getByText("4", { exact: true }).waitFor();
  await page.mouse.click(...(await stagePoint(page, 0.5, 0.5)));
  await fact(page, "Name").getByText(name, { exact: true }).waitFor();

  // Two tilesets have one name, so only the map's own link leads to the right one.
  await dropFolder(page, {
    "maps/<b>hall.tmx": map,
    "maps/yard.tmx": map.replace("1,0,0", "1,0,1"),
    "sets/stone.tsx": tileset,
    "old/stone.tsx": "cut short",
  });
  await page.locator("#status", { hasText: "/maps/<b>hall.tmx was read." }).waitFor();
  await page.getByRole("button", { name: "/maps/yard.tmx" }).click();
  await fact(page, "Walls").getByText("8", { exact: true }).waitFor();
  assert.equal(await page.locator("aside img, #status *, #controls button *").count(), 0, "names make no elements");
}

/** A script cannot put a folder in a `DataTransfer`, so the browser is told to drag a real one. */
async function dropFolder(page: Page, files: Record<string, string>): Promise<void> {
  const folder = join(scratch, "level");
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  const [x, y] = await stagePoint(page, 0.5, 0.5);
  const mouse = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await mouse.send("Input.dispatchDragEvent", { type, x, y, data });
}

/** Each tab and each button of the toolbars is on screen, with nothing over it. */
async function checkReach(page: Page): Promise<void> {
  const covered = await page.locator("nav a, footer button").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { left, right, top, height } = control.getBoundingClientRect();
        return [left + 4, right - 4].some((x) => document.elementFromPoint(x, top + height / 2) !== control);
      })
      .map((control) => control.textContent),
  );
  assert.deepEqual(covered, []);
}

async function scrollFromSlider(page: Page): Promise<void> {
  const slider = page.getByRole("slider", { name: "Players" });
  await slider.scrollIntoViewIfNeeded();
  const [box, value] = [await slider.boundingBox(), await slider.inputValue()];
  const scrolled = () => page.locator("aside").evaluate((panel) => panel.scrollTop);
  const before = await scrolled();
  assert.ok(box);
  const finger = await page.context().newCDPSession(page);
  for (let k = 0; k <= 8; k++) {
    const touchPoints = [{ x: box.x + box.width - 10, y: box.y + box.height / 2 - 10 * k }];
    await finger.send("Input.dispatchTouchEvent", { type: k === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settle(page);
  assert.ok((await scrolled()) > before, "the panel scrolls");
  assert.equal(await slider.inputValue(), value, "the slider stays");
}

async function withTouch(page: Page): Promise<void> {
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page fits a phone");
  await open(page, "Lane");
  await page.touchscreen.tap(...(await stagePoint(page, 0.5, 0.4)));
  await fact(page, "Balls that hit").getByText("0 of 1", { exact: true }).waitFor();
  await scrollFromSlider(page);
  assert.equal(await fact(page, "Balls that hit").textContent(), "0 of 1", "the scene goes on");

  await open(page, "Boss");
  await step(page, 1);
  await page.touchscreen.tap(...(await stagePoint(page, 0.5, 0.76)));
  await page.locator("#unselected").waitFor();
  await page.touchscreen.tap(...(await stagePoint(page, 0.5, 0.76)));
  await fact(page, "Plan").waitFor();

  for (const [width, height] of [
    [320, 568],
    [568, 320],
  ]) {
    await page.setViewportSize({ width, height });
    await checkReach(page);
  }
}

const scratch = await mkdtemp(join(tmpdir(), "dodgekit-"));
await build({ root: "examples/playground", logLevel: "warn" });
const server = await serve("build/playground");
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.close(), rm(scratch, { recursive: true })]));
const desk = await browser.newContext({ viewport: { width: 800, height: 500 } });
const phone = await browser.newContext({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

for (const [name, device, work] of [
  ["every scene works with a mouse", desk, withMouse],
  ["a paused scene answers, and the camera keeps its zoom", desk, whilePaused],
  ["a level is read from picked files, dropped files and a dropped folder", desk, withFiles],
  ["it works on a phone", phone, withTouch],
] as const) {
  test(name, () =>
    withPage(device, `${server.url}#turret`, async (page) => {
      await page.locator("#time", { hasText: /\d/ }).waitFor();
      await press(page, "Pause");
      await work(page);
    }),
  );
}

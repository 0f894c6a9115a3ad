// Builds the playground, and works every scene's controls with a mouse and on a phone. Any page error fails it.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { build } from "vite";
import { launchChromium, serve, withPage } from "./support.ts";

const SCENES = ["Battle", "Boss", "Lane", "Turret", "Sandbox"];

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
const frameOf = async (page: Page) => Number((await page.locator("#frame").textContent())?.replace(/\D/g, ""));
const fact = (page: Page, label: string) => page.locator(`dt:text-is("${label}") + dd`);
const untilFrame = (page: Page, frame: number) => page.locator(`#frame:text-is("frame ${frame}")`).waitFor();

/** Steps a paused scene, and waits until the panel shows just that many frames more. */
async function step(page: Page, frames: number): Promise<void> {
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
  await page.setViewportSize({ width: 800, height: 500 });
  await page.locator("#time", { hasText: /\d/ }).waitFor();
  await press(page, "Pause");
  for (const scene of SCENES) {
    await open(page, scene);
    for (const backend of ["JS", "WASM"]) {
      await press(page, backend);
      await step(page, 3);
      assert.match((await page.locator("#time").textContent()) ?? "", /^\d+\.\d\d$/, `${scene} is timed on ${backend}`);
    }
    assert.ok((await page.locator("#selection dd").count()) > 0, `${scene} explains an agent`);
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
}

async function withTouch(page: Page): Promise<void> {
  await press(page, "Pause");
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page fits a phone");
  await open(page, "Lane");
  await page.touchscreen.tap(...(await stagePoint(page, 0.5, 0.4)));
  await fact(page, "Balls that hit").getByText("0 of 1", { exact: true }).waitFor();

  await open(page, "Boss");
  await step(page, 1);
  await page.touchscreen.tap(...(await stagePoint(page, 0.5, 0.76)));
  await page.locator("#unselected").waitFor();
  await page.touchscreen.tap(...(await stagePoint(page, 0.5, 0.76)));
  await fact(page, "Plan").waitFor();
}

await build({ root: "examples/playground", logLevel: "warn" });
const server = await serve("build/playground");
const browser = await launchChromium();
try {
  await withPage(browser, `${server.url}#turret`, withMouse);
  const phone = await browser.newContext({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await withPage(phone, `${server.url}#turret`, withTouch);
  console.log("playground: every scene works");
} finally {
  await browser.close();
  await server.close();
}

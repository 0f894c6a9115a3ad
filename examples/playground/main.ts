import { Arena } from "dodgekit";
import { STEP } from "../scenes/storm.ts";
import type { Backend, Scene } from "./scene.ts";
import { BattleScene } from "./scenes/battle.ts";
import { BossScene } from "./scenes/boss.ts";
import { LaneScene } from "./scenes/lane.ts";
import { SandboxScene } from "./scenes/sandbox.ts";
import { TurretScene } from "./scenes/turret.ts";
import { choice } from "./ui/controls.ts";
import { byId, element, showFacts, written } from "./ui/dom.ts";
import { Meter } from "./ui/meter.ts";
import { watchGestures } from "./view/gestures.ts";
import { Stage } from "./view/stage.ts";

const SCENES: Record<string, new (backend: Backend) => Scene> = {
  Battle: BattleScene,
  Boss: BossScene,
  Lane: LaneScene,
  Turret: TurretScene,
  Sandbox: SandboxScene,
};
/** Milliseconds: between updates of the panel, and the most that a frame spends on catching up with the clock. */
const [PANEL_PERIOD, CATCH_UP] = [120, 6];
const MOST_STEPS_OWED = 4;

const stage = new Stage();
const meter = new Meter();
const state = { backend: new Arena().backend, paused: false, frame: 0, stepsOwed: 0, clock: 0, panelClock: 0 };
let scene = openScene();

/** Opens the scene that the address names, or else the first. */
function openScene(): Scene {
  const names = Object.keys(SCENES);
  const link = (name: string): string => `#${name.toLowerCase()}`;
  const current = names.find((name) => link(name) === location.hash) ?? names[0];
  const opened = new SCENES[current](state.backend);
  const tab = (name: string): Node =>
    element("a", { href: link(name), ariaCurrent: name === current ? "page" : null }, name);
  const swatches = Object.entries(opened.legend).map(([meaning, colour]) => {
    const item = element("li", {}, meaning);
    item.style.setProperty("--swatch", colour);
    return item;
  });
  byId("tabs").replaceChildren(...names.map(tab));
  byId("legend").replaceChildren(...swatches);
  byId("about").textContent = opened.about;
  byId("controls").replaceChildren(...opened.controls);
  meter.reset();
  state.frame = 0;
  return opened;
}

function pause(paused: boolean): void {
  state.paused = paused;
  state.stepsOwed = 0;
  byId("pause").textContent = paused ? "Play" : "Pause";
}

function stepOnce(): void {
  if (!state.paused) pause(true);
  state.stepsOwed++;
}

function showPanel(): void {
  const selection = scene.selection();
  byId("time").textContent = meter.mean(state.backend)?.toFixed(2) ?? "–";
  byId("frame").textContent = `frame ${written(state.frame)}`;
  byId("unselected").hidden = selection.length > 0;
  showFacts(byId("selection"), selection);
  showFacts(byId("score"), scene.score());
  meter.paint(byId("graph"));
}

/** Steps at 60 Hz on any display. A scene too heavy for that runs in slow motion, a step for each picture. */
async function animate(clock: number): Promise<void> {
  if (!state.paused) state.stepsOwed = Math.min(state.stepsOwed + (clock - state.clock) / 1000 / STEP, MOST_STEPS_OWED);
  state.clock = clock;
  const start = performance.now();
  // Rounding to the nearest step keeps a 60 Hz display at one step a picture despite the jitter of its clock.
  while (state.stepsOwed > 0.5) {
    await scene.step(meter);
    meter.endFrame(state.backend);
    state.frame++;
    state.stepsOwed--;
    if (performance.now() - start > CATCH_UP) break;
  }
  stage.paint(scene);
  if (clock - state.panelClock > PANEL_PERIOD) {
    state.panelClock = clock;
    showPanel();
  }
  requestAnimationFrame(animate);
}

const backends = choice("Backend", state, "backend", { wasm: "WASM", js: "JS" }, () => scene.use(state.backend));
if (state.backend === "js") backends.querySelector("[value=wasm]")?.setAttribute("disabled", "");
byId("backend").append(backends);
byId("pause").onclick = () => pause(!state.paused);
byId("step").onclick = stepOnce;
byId("restart").onclick = () => {
  scene.restart();
  state.frame = 0;
};
byId("zoom-in").onclick = () => stage.camera.zoom(1.5);
byId("zoom-out").onclick = () => stage.camera.zoom(1 / 1.5);
byId("zoom-all").onclick = () => stage.camera.fit(scene.world);
addEventListener("hashchange", () => {
  scene = openScene();
});
addEventListener("keydown", ({ key, target }) => {
  if (key === ".") stepOnce();
  // On a button or a checkbox, the space bar has a job already.
  if (key === " " && !(target as Element).matches("button, [type=checkbox]")) pause(!state.paused);
});
watchGestures(stage.element, stage.camera, () => scene);
requestAnimationFrame(animate);

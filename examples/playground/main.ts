import { Arena } from "dodgekit";
import { STEP } from "../scenes/storm.ts";
import type { Backend, Scene } from "./scene.ts";
import { BattleScene } from "./scenes/battle.ts";
import { BossScene } from "./scenes/boss.ts";
import { HordeScene } from "./scenes/horde.ts";
import { LaneScene } from "./scenes/lane.ts";
import { LevelScene } from "./scenes/level.ts";
import { RanksScene } from "./scenes/ranks.ts";
import { SandboxScene } from "./scenes/sandbox.ts";
import { TurretScene } from "./scenes/turret.ts";
import { VehiclesScene } from "./scenes/vehicles.ts";
import { choice } from "./ui/controls.ts";
import { byId, element, showFacts, written } from "./ui/dom.ts";
import { droppedFiles } from "./ui/files.ts";
import { Meter } from "./ui/meter.ts";
import { watchGestures } from "./view/gestures.ts";
import { Stage } from "./view/stage.ts";

const SCENES: Record<string, new (backend: Backend) => Scene> = {
  Battle: BattleScene,
  Horde: HordeScene,
  Ranks: RanksScene,
  Vehicles: VehiclesScene,
  Level: LevelScene,
  Boss: BossScene,
  Lane: LaneScene,
  Turret: TurretScene,
  Sandbox: SandboxScene,
};
/** Milliseconds: between updates of the panel, and the most that a frame spends on catching up with the clock. */
const [PANEL_PERIOD, CATCH_UP] = [120, 6];
const MOST_STEPS_OWED = 4;
const WORKED_BY_SPACE = "button, [type=checkbox], [type=file]";

const stage = new Stage();
const meter = new Meter();
const state = {
  backend: new Arena().backend,
  paused: false,
  frame: 0,
  epoch: NaN,
  stepsOwed: 0,
  clock: 0,
  panelClock: 0,
};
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
  byId("inspector").hidden = !opened.selection;
  byId("about").textContent = opened.about;
  byId("controls").replaceChildren(...opened.controls);
  state.epoch = NaN;
  return opened;
}

function startFiguresAfresh(): void {
  meter.reset();
  Object.assign(state, { epoch: scene.epoch, frame: 0, panelClock: -Infinity });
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
  const selection = scene.selection?.() ?? [];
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
  if (state.epoch !== scene.epoch) startFiguresAfresh();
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
byId("restart").onclick = () => scene.restart();
byId("zoom-in").onclick = () => stage.camera.zoom(1.5);
byId("zoom-out").onclick = () => stage.camera.zoom(1 / 1.5);
byId("zoom-all").onclick = () => stage.camera.fit(scene.world);
addEventListener("hashchange", () => {
  scene = openScene();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (!event.dataTransfer?.types.includes("Files")) return;
  if (!scene.receive) {
    history.pushState(null, "", "#level");
    scene = openScene();
  }
  scene.receive?.(droppedFiles(event.dataTransfer));
});
// The space bar works a button that was reached by the keyboard. One that was clicked gives up the focus, so that it pauses.
addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && target.matches(`:is(${WORKED_BY_SPACE}):not(:focus-visible)`)) target.blur();
});
addEventListener("keydown", (event) => {
  const target = event.target as Element;
  if (target.matches("[type=text]")) return;
  if (event.key === ".") stepOnce();
  if (event.key !== " " || target.matches(WORKED_BY_SPACE)) return;
  event.preventDefault();
  if (!event.repeat) pause(!state.paused);
});
watchGestures(stage.element, stage.camera, () => scene);
requestAnimationFrame(animate);

import { Arena, Blocks, FlowField, type Point, type TileLevel } from "dodgekit";
import { INFANTRY } from "../../scenes/battle/army.ts";
import { Ground } from "../../scenes/battle/ground.ts";
import type { Backend, Facts, Scene } from "../scene.ts";
import { type Control, textField } from "../ui/controls.ts";
import { element, written } from "../ui/dom.ts";
import { filePicker } from "../ui/files.ts";
import type { Meter } from "../ui/meter.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import { apart } from "../view/points.ts";
import type { Sprites } from "../view/sprites.ts";
import { type Folder, levelsIn, load, openLevel } from "./level-files.ts";
import { KEEP } from "./maps.ts";
import { TERRAIN_LEGEND, terrainOf } from "./terrain.ts";
import { Throng } from "./throng.ts";

const MOST_WALKERS = 60;
const MOST_LABELS = 200;
const LABELS = { walls: "Names of walls", water: "Names of water", only: "Level of an LDtk project" };
const HINTS = { walls: "layers, types or values", water: "with commas between", only: "all of them" };

type LevelObject = TileLevel["objects"][number];

export class LevelScene implements Scene {
  readonly about =
    "Drop a Tiled or LDtk level here, with its tilesets or its whole folder, to see how it is read. Nothing is uploaded. Tap to send the crowd somewhere, or tap an object to see its properties.";
  readonly legend = { ...TERRAIN_LEGEND, object: COLOURS.caution, walker: COLOURS.blue };
  private readonly choices = { walls: "", water: "", only: "" };
  private readonly status = element("p", { id: "status", role: "status" });
  private readonly maps = element("fieldset", { ariaLabel: "Maps", hidden: true });
  readonly controls: Control[] = [
    filePicker("Or pick its files", (files) => this.receive(Promise.resolve(files))),
    this.status,
    this.maps,
    ...(["walls", "water", "only"] as const).map((key) =>
      textField(LABELS[key], this.choices, key, HINTS[key], () => this.open()),
    ),
  ];
  world!: Box;
  paintBackdrop!: (pen: Pen) => void;
  epoch = 0;
  private backend: Backend;
  private file: { folder: Folder; path: string } | undefined;
  private level!: TileLevel;
  private ground!: Ground;
  private arena!: Arena;
  private field!: FlowField;
  private crowd!: Throng;
  private goal!: Point;
  private selected: LevelObject | undefined;

  constructor(backend: Backend) {
    this.backend = backend;
    this.show(KEEP);
  }

  restart(): void {
    const { ground } = this;
    const { scale, origin } = ground;
    const walkers = Math.min(ground.capacity >> 2, MOST_WALKERS);
    const posts = walkers > 0 ? ground.battlefieldFor(walkers, 1).posts : [];
    const radius = INFANTRY.radius * scale;
    const discs = posts.map(({ x, y }) => ({ x: origin.x + x * scale, y: origin.y + y * scale, radius }));
    this.crowd = new Throng(discs, INFANTRY.maxSpeed * scale);
    this.goal = discs[0] ?? origin;
    this.use(this.backend);
    this.epoch++;
  }

  use(backend: Backend): void {
    this.backend = backend;
    this.arena = new Arena({ level: this.level, backend });
    this.field = new FlowField(this.arena, [this.goal], { radius: INFANTRY.radius * this.ground.scale });
  }

  step(meter: Meter): void {
    meter.time(() => this.crowd.decide(this.arena, this.field, {}));
    this.crowd.move();
  }

  paint(pen: Pen, sprites: Sprites): void {
    this.crowd.paint(sprites, COLOURS.blue);
    pen.ring(this.goal, 8 * pen.pixel, [COLOURS.white, 1.5, "dashed"]);
    for (const [k, object] of this.level.objects.entries()) {
      sprites.disc(object.x, object.y, 3 * pen.pixel, COLOURS.caution);
      const above = { x: object.x, y: object.y - 12 * pen.pixel };
      if (k < MOST_LABELS) pen.text(object.name || object.type, above, COLOURS.caution);
    }
    if (this.selected) pen.ring(this.selected, 7 * pen.pixel, [COLOURS.white, 2]);
  }

  score(): Facts {
    const { blocks, objects, tileSize } = this.level;
    const count = (stops: number): number => blocks.filter((kind) => (kind & Blocks.all) === stops).length;
    return [
      ["Walls", count(Blocks.all)],
      ["Edges of water", count(Blocks.agents)],
      ["Objects", objects.length],
      ["Tile", `${written(tileSize.x)} x ${written(tileSize.y)}`],
    ];
  }

  selection(): Facts {
    if (!this.selected) return [];
    const { name, type, properties } = this.selected;
    const own = Object.entries(properties).map(([key, value]): Facts[number] => [key, JSON.stringify(value)]);
    return [["Name", name], ["Type", type], ...own];
  }

  tap(at: Point, slack: number): void {
    this.selected = this.level.objects.find((object) => apart(object, at) < slack / 2);
    if (this.selected) return;
    this.goal = at;
    this.field.setGoals([at]);
  }

  receive(files: Promise<Map<string, File>>): void {
    const offer = (folder: Folder): void => {
      const paths = levelsIn(folder);
      if (paths.length === 0) throw new RangeError("None of those files is a Tiled map or an LDtk project.");
      const choose = (path: string): void => {
        this.file = { folder, path };
        this.open();
      };
      this.maps.replaceChildren(
        ...paths.map((path) => element("button", { onclick: () => choose(path) }, path.slice(1))),
      );
      this.maps.hidden = paths.length === 1;
      choose(paths[0]);
    };
    files
      .then(load)
      .then(offer)
      .catch((error: Error) => this.report(error.message, "refused"));
  }

  /** A level that is refused leaves the last one on show. */
  private open(): void {
    if (!this.file) return;
    const { folder, path } = this.file;
    try {
      this.show(openLevel(folder, path, this.choices));
      this.report(`${path.slice(1)} was read.`, "");
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
      const message = error.message
        .replace("options.blocks", `"${LABELS.walls}"`)
        .replace("options.level", `"${LABELS.only}"`);
      this.report(`${path.slice(1)}: ${message}`, "refused");
    }
  }

  private show(level: TileLevel): void {
    this.ground = new Ground(level);
    this.level = level;
    this.world = level.bounds;
    this.paintBackdrop = terrainOf(level);
    this.selected = undefined;
    this.restart();
  }

  private report(textContent: string, className: string): void {
    Object.assign(this.status, { textContent, className });
  }
}

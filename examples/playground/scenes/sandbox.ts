import { type Point, wallsFromPolygons } from "dodgekit";
import { INFANTRY } from "../../scenes/battle/army.ts";
import type { Backend, Facts, Grip, Scene } from "../scene.ts";
import { button, type Control, choice, slider, toggle } from "../ui/controls.ts";
import { share } from "../ui/dom.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import type { Sprites } from "../view/sprites.ts";
import { PLAN_LEGEND, paintUnit, pick } from "./inspect.ts";
import { BOUNDS, HORIZON, Skirmish, VISITOR } from "./skirmish.ts";
import { paintTroops } from "./troops.ts";

const FIRST_WALLS = [
  ...wallsFromPolygons([
    [17, 5, 20, 5, 20, 8, 17, 8],
    [26, 12, 28, 14, 26, 16, 24, 14],
  ]),
  ...[16, 19, 19, 22, 19, 22, 17, 25, 28, 4, 31, 8, 30, 20, 30, 24, 30, 20, 34, 20, 5, 6, 9, 4],
];
/** A stroke is cut into walls of about this length. */
const WALL_LENGTH = 1;
/** Frames between the visitor's shots: with the trigger held, and on automatic. */
const [HELD_RELOAD, AUTOMATIC_RELOAD] = [6, 22];

export class SandboxScene implements Scene {
  readonly about =
    "Hold to shoot, or draw walls; tap an agent to see its plan. The agents dodge, take cover when shots come close, peek and fire back.";
  readonly legend = { you: COLOURS.blue, agent: COLOURS.orange, cover: COLOURS.violet, ...PLAN_LEGEND };
  private readonly settings = { tool: "shoot" as "shoot" | "wall" | "move", agents: 12, automatic: true };
  readonly controls: Control[] = [
    choice("Tool", this.settings, "tool", { shoot: "Shoot", wall: "Draw walls", move: "Move" }),
    slider("Agents", this.settings, "agents", [1, 3, 6, 12, 20, 30], () => this.muster()),
    toggle("Auto-fire", this.settings, "automatic"),
    button("Clear the walls", () => this.setWalls([])),
  ];
  readonly world: Box = BOUNDS;
  revision = 0;
  epoch = 0;
  private readonly bursts = new Bursts();
  private walls = FIRST_WALLS;
  private backend: Backend;
  private skirmish!: Skirmish;
  private pointer: Point | undefined;
  /** The wall being drawn, as x, y pairs. */
  private stroke: number[] = [];
  private sinceShot = 0;
  private selected = 1;
  private facts: Facts = [];

  constructor(backend: Backend) {
    this.backend = backend;
    this.restart();
  }

  restart(): void {
    this.walls = FIRST_WALLS;
    this.muster();
  }

  use(backend: Backend): void {
    this.backend = backend;
    this.skirmish.build(this.walls, backend);
  }

  step(meter: Meter): void {
    const held = this.settings.tool === "shoot" ? this.pointer : undefined;
    this.sinceShot++;
    if (held && this.sinceShot >= HELD_RELOAD) this.shootAt(held);
    else if (!held && this.settings.automatic && this.sinceShot >= AUTOMATIC_RELOAD) this.shootUnaided();
    this.skirmish.step(meter);
    const { vx, vy } = this.skirmish.army;
    if (vx[VISITOR] !== 0 || vy[VISITOR] !== 0) this.revision++;
    this.bursts.step();
  }

  paintBackdrop(pen: Pen): void {
    pen.floor(this.world, 2);
    this.paintShade(pen);
    for (let k = 0; k < this.walls.length; k += 4) pen.line(this.walls.slice(k, k + 4), ["#8aa4dc", 3]);
  }

  paint(pen: Pen, sprites: Sprites): void {
    const { army, fire, minds, moves } = this.skirmish;
    paintTroops(sprites, army, fire);
    pen.ring(this.skirmish.disc(VISITOR), 2 * INFANTRY.radius, [COLOURS.blue]);
    for (const { cover } of minds) if (cover) pen.ring(cover, INFANTRY.radius, [COLOURS.violet]);
    pen.line(minds[VISITOR].path?.points ?? [], [faded(COLOURS.blue, 0.6), 1.5, "dashed"]);
    if (this.pointer && this.stroke.length > 0)
      pen.line([...this.stroke, this.pointer.x, this.pointer.y], [COLOURS.white, 3]);
    this.bursts.paint(pen);
    this.facts = [];
    if (this.selected < 0 || !moves) return;
    const { path, cover } = minds[this.selected];
    pen.line(path?.points ?? [], [faded(COLOURS.orange, 0.6), 1.5, "dashed"]);
    this.facts = [
      ["Orders", cover ? "hide and peek" : "roam"],
      ...paintUnit(pen, army, moves, this.selected, fire, HORIZON),
    ];
  }

  score(): Facts {
    const { hits, fired } = this.skirmish;
    return [
      ["Walls", this.walls.length / 4],
      ["Your shots that hit", share(hits[0], fired[0])],
      ["Their shots that hit", share(hits[1], fired[1])],
    ];
  }

  selection(): Facts {
    return this.facts;
  }

  tap(at: Point, slack: number): void {
    const unit = pick(this.skirmish.army, at, INFANTRY.radius + slack);
    if (unit > VISITOR) this.selected = unit;
  }

  grip(at: Point, slack: number): Grip | undefined {
    const { tool } = this.settings;
    if (tool !== "wall" && pick(this.skirmish.army, at, INFANTRY.radius + slack) > VISITOR) return undefined;
    const follow: Grip = (to, phase) => {
      this.pointer = phase === "move" ? to : undefined;
      if (tool === "move" && this.pointer) this.skirmish.walk(VISITOR, to);
      if (tool === "wall" && phase !== "cancel") this.extendStroke(to, phase === "end");
      if (!this.pointer) this.stroke = [];
    };
    if (tool === "shoot") this.shootAt(at);
    follow(at, "move");
    return follow;
  }

  private muster(): void {
    this.skirmish = new Skirmish(this.settings.agents, this.walls, this.backend);
    this.skirmish.onHit = (at) => this.bursts.add(at, 1.6, COLOURS.danger);
    this.selected = 1;
    this.revision++;
    this.epoch++;
  }

  private extendStroke({ x, y }: Point, finished: boolean): void {
    const { stroke } = this;
    const [lastX = Infinity, lastY = Infinity] = stroke.slice(-2);
    if (Math.hypot(x - lastX, y - lastY) > (finished ? 0.2 : 1) * WALL_LENGTH) stroke.push(x, y);
    if (!finished) return;
    const walls = [...this.walls];
    for (let k = 0; k + 4 <= stroke.length; k += 2) walls.push(...stroke.slice(k, k + 4));
    this.setWalls(walls);
  }

  private setWalls(walls: number[]): void {
    this.walls = walls;
    this.skirmish.build(walls, this.backend);
    this.revision++;
  }

  private shootAt(target: Point): void {
    const { x, y } = this.skirmish.disc(VISITOR);
    this.skirmish.shoot(VISITOR, target.x - x, target.y - y);
    this.sinceShot = 0;
  }

  private shootUnaided(): void {
    const { army, arena } = this.skirmish;
    const { target, x, y } = arena.chooseShots({ ...army, rows: [VISITOR], range: undefined }, army);
    if (target[VISITOR] >= 0) this.shootAt({ x: x[VISITOR], y: y[VISITOR] });
  }

  /** Darkens what the visitor cannot see. */
  private paintShade(pen: Pen): void {
    const { x, y } = this.skirmish.disc(VISITOR);
    const far = (px: number, py: number): [number, number] => {
      const stretch = 1000 / Math.hypot(px - x, py - y);
      return [x + (px - x) * stretch, y + (py - y) * stretch];
    };
    const shade = new Path2D();
    for (let k = 0; k < this.walls.length; k += 4) {
      const wall = this.walls.slice(k, k + 4);
      // All wound one way, so that overlapping shadows add up and do not cancel.
      const clockwise = (wall[0] - x) * (wall[3] - y) > (wall[1] - y) * (wall[2] - x);
      const [ax, ay, bx, by] = clockwise ? wall : [wall[2], wall[3], wall[0], wall[1]];
      shade.moveTo(ax, ay);
      for (const [px, py] of [[bx, by], far(bx, by), far((ax + bx) / 2, (ay + by) / 2), far(ax, ay)])
        shade.lineTo(px, py);
    }
    pen.fill(shade, faded(COLOURS.night, 0.6));
  }
}

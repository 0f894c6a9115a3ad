import { Arena, FlowField, type Point, type SteerOptions } from "dodgekit";
import type { Backend, Facts, Grip, Scene } from "../scene.ts";
import { type Control, slider, toggle } from "../ui/controls.ts";
import { share } from "../ui/dom.ts";
import type { Meter } from "../ui/meter.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import { apart } from "../view/points.ts";
import type { Sprites } from "../view/sprites.ts";
import { FORD } from "./maps.ts";
import { TERRAIN_LEGEND, terrainOf } from "./terrain.ts";
import { Throng } from "./throng.ts";

const [SOLDIER, OGRE] = [0.35, 0.6];
const SOLDIERS_PER_OGRE = 12;
const FIRST_ORDER = { x: 46, y: 17, dx: 1, dy: 0 };
const ARROW_LENGTH = 4;

export class RanksScene implements Scene {
  readonly about =
    "Press where the army should stand, and drag the way that it should face. It crosses by the fords, and its ranks bend round walls.";
  readonly legend = { soldier: COLOURS.blue, "its place": COLOURS.safe, ...TERRAIN_LEGEND };
  private readonly settings = { army: 200, width: 16, ogres: true };
  readonly controls: Control[] = [
    slider("Army", this.settings, "army", [20, 50, 100, 200, 300, 400], () => this.restart()),
    slider("Width of the front", this.settings, "width", [4, 8, 12, 16, 24, 32]),
    toggle("Mixed sizes", this.settings, "ogres", () => this.restart()),
  ];
  readonly world: Box = FORD.bounds;
  readonly paintBackdrop = terrainOf(FORD);
  epoch = 0;
  private arena!: Arena;
  private field!: FlowField;
  private army!: Throng;
  private order = FIRST_ORDER;

  constructor(backend: Backend) {
    this.use(backend);
    this.restart();
  }

  restart(): void {
    const { army, ogres } = this.settings;
    const files = Math.ceil(Math.sqrt(army));
    const discs = Array.from({ length: army }, (_, k) => ({
      x: 1.5 + 1.3 * Math.floor(k / files),
      y: 16 + 1.3 * ((k % files) - files / 2),
      radius: ogres && k % SOLDIERS_PER_OGRE === 0 ? OGRE : SOLDIER,
    }));
    this.army = new Throng(discs, 5);
    this.give(FIRST_ORDER);
    this.epoch++;
  }

  use(backend: Backend): void {
    this.arena = new Arena({ level: FORD, backend });
    this.field = new FlowField(this.arena, [this.order], { radius: OGRE });
  }

  step(meter: Meter): void {
    meter.time(() => this.army.decide(this.arena, this.field, this.formation));
    this.army.move();
  }

  paint(pen: Pen, sprites: Sprites): void {
    const { army, order } = this;
    // Asked again, so that an order given while paused shows its places.
    const { placeX = [], placeY = [] } = this.field.steer(army, this.formation);
    for (const [k, x] of placeX.entries()) pen.ring({ x, y: placeY[k] }, army.radius[k], [faded(COLOURS.safe, 0.4), 1]);
    army.paint(sprites, COLOURS.blue);
    pen.arrow(order, { x: order.x + ARROW_LENGTH * order.dx, y: order.y + ARROW_LENGTH * order.dy }, [
      COLOURS.white,
      2.5,
    ]);
  }

  score(): Facts {
    return [["Standing", share(this.army.resting, this.army.count)]];
  }

  grip(at: Point, slack: number): Grip {
    const before = this.order;
    this.give({ ...before, ...at });
    return (to, phase) => {
      const length = apart(at, to);
      if (phase === "cancel") this.give(before);
      else if (length > slack / 2) this.order = { ...at, dx: (to.x - at.x) / length, dy: (to.y - at.y) / length };
    };
  }

  private get formation(): SteerOptions {
    return { ranks: { dx: this.order.dx, dy: this.order.dy, width: this.settings.width } };
  }

  private give(order: typeof FIRST_ORDER): void {
    this.order = order;
    this.field.setGoals([order]);
  }
}

import { Arena, FlowField, findContacts, findPath, followPath, type Hazards, type Path, type Point } from "dodgekit";
import { seededRandom } from "../../scenes/random.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Backend, Facts, Grip, Scene } from "../scene.ts";
import { type Control, slider, toggle } from "../ui/controls.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import { apart } from "../view/points.ts";
import type { Sprites } from "../view/sprites.ts";
import { KEEP } from "./maps.ts";
import { TERRAIN_LEGEND, terrainOf } from "./terrain.ts";
import { Throng } from "./throng.ts";

const HERO = { x: 30, y: 17, radius: 0.6, maxSpeed: 8 };
const MONSTER = { radius: 0.3, maxSpeed: 4.5 };
/** The horde halts so far from the hero. */
const CLAWS = 2;
/** Lasers sweep about these pylons. */
const PYLONS = [
  { x: 18, y: 19, length: 7, spin: 0.5 },
  { x: 41, y: 13, length: 6, spin: -0.6 },
  { x: 31, y: 33, length: 5, spin: 0.7 },
];
const GRENADE = { radius: 3, fuse: 1, burn: 0.1 };
const FRAMES_BETWEEN_THROWS = 70;

export class HordeScene implements Scene {
  readonly about =
    "One flow field leads the horde to you, and it dodges lasers and grenades on the way. Tap to walk, or drag yourself. Walls cut the beams and shelter from blasts.";
  readonly legend = {
    you: COLOURS.blue,
    horde: COLOURS.orange,
    laser: COLOURS.danger,
    grenade: COLOURS.caution,
    ...TERRAIN_LEGEND,
  };
  private readonly settings = { horde: 400, dodging: true };
  readonly controls: Control[] = [
    slider("Horde", this.settings, "horde", [50, 100, 200, 400, 700, 1000], () => this.restart()),
    toggle("Dodge", this.settings, "dodging", () => this.restart()),
  ];
  readonly world: Box = KEEP.bounds;
  readonly paintBackdrop = terrainOf(KEEP);
  epoch = 0;
  private readonly random = seededRandom(1);
  private readonly bursts = new Bursts();
  private readonly hero = { ...HERO };
  private arena!: Arena;
  private field!: FlowField;
  private horde!: Throng;
  private path: Path | null = null;
  private grenades: (Point & { radius: number; start: number; end: number })[] = [];
  /** By kind of hazard. */
  private kills = [0, 0, 0];
  private frame = 0;

  constructor(backend: Backend) {
    this.use(backend);
    this.restart();
  }

  restart(): void {
    Object.assign(this.hero, HERO);
    const discs = Array.from({ length: this.settings.horde }, () => ({ ...this.placeOnRim(), radius: MONSTER.radius }));
    this.horde = new Throng(discs, MONSTER.maxSpeed);
    this.path = null;
    this.grenades = [];
    this.kills = [0, 0, 0];
    this.frame = 0;
    this.epoch++;
  }

  use(backend: Backend): void {
    this.arena = new Arena({ level: KEEP, backend });
    this.field = new FlowField(this.arena, [this.hero], { radius: MONSTER.radius });
  }

  step(meter: Meter): void {
    const { arena, field, hero, horde } = this;
    if (++this.frame % FRAMES_BETWEEN_THROWS === 0) this.throwGrenade();
    const hazards: Hazards = { beams: this.beams(), blasts: this.grenades };
    meter.time(() => {
      const steering = this.path && followPath(arena, hero, this.path);
      hero.x += (steering?.preferredVx ?? 0) * STEP;
      hero.y += (steering?.preferredVy ?? 0) * STEP;
      field.setGoals([hero]);
      horde.decide(arena, field, { within: CLAWS }, this.settings.dodging ? hazards : {});
    });
    const { count, body, kind } = findContacts(arena, horde, hazards, { first: "body" });
    horde.move();
    for (let k = 0; k < count; k++) {
      this.bursts.add({ x: horde.x[body[k]], y: horde.y[body[k]] }, 1.2, COLOURS.danger);
      ({ x: horde.x[body[k]], y: horde.y[body[k]] } = this.placeOnRim());
      this.kills[kind[k]]++;
    }
    for (const grenade of this.grenades) {
      if (grenade.start > 0 && grenade.start <= STEP) this.bursts.add(grenade, grenade.radius, COLOURS.caution);
      grenade.start -= STEP;
      grenade.end -= STEP;
    }
    this.grenades = this.grenades.filter(({ end }) => end > 0);
    this.bursts.step();
  }

  paint(pen: Pen, sprites: Sprites): void {
    const { hero } = this;
    this.horde.paint(sprites, COLOURS.orange);
    sprites.glow(hero.x, hero.y, hero.radius, COLOURS.blue);
    pen.line(this.path?.points ?? [], [faded(COLOURS.blue, 0.5), 1.5, "dashed"]);
    for (const { x, y, dx, dy } of this.beams()) {
      const end = this.arena.raycast({ x, y, dx, dy, range: Math.hypot(dx, dy) }) ?? { x: x + dx, y: y + dy };
      pen.line([x, y, end.x, end.y], [faded(COLOURS.danger, 0.25), 7]);
      pen.line([x, y, end.x, end.y], [COLOURS.danger, 2]);
      sprites.glow(x, y, 0.35, COLOURS.danger);
    }
    for (const grenade of this.grenades) {
      pen.ring(grenade, grenade.radius, [COLOURS.caution, 1, "dashed"]);
      pen.ring(grenade, grenade.radius * Math.min(1 - grenade.start / GRENADE.fuse, 1), [
        faded(COLOURS.caution, 0.6),
        2,
      ]);
    }
    this.bursts.paint(pen);
  }

  score(): Facts {
    return [
      ["Cut by lasers", this.kills[1]],
      ["Caught by grenades", this.kills[2]],
    ];
  }

  tap(at: Point): void {
    this.path = findPath(this.arena, this.hero, at, { nearest: true });
  }

  grip(at: Point, slack: number): Grip | undefined {
    return apart(at, this.hero) < HERO.radius + slack ? (to) => this.tap(to) : undefined;
  }

  private beams(): (Point & Record<"dx" | "dy" | "spin" | "radius", number>)[] {
    return PYLONS.map(({ x, y, length, spin }) => {
      const angle = spin * this.frame * STEP;
      return { x, y, dx: length * Math.cos(angle), dy: length * Math.sin(angle), spin, radius: 0.08 };
    });
  }

  /** At the nearest monster that the hero would be clear of. */
  private throwGrenade(): void {
    const { x, y, steering } = this.horde;
    const walks = steering.remaining.map((walk) => (walk > 2 * GRENADE.radius ? walk : Infinity));
    const k = walks.indexOf(Math.min(...walks));
    this.grenades.push({
      x: x[k],
      y: y[k],
      radius: GRENADE.radius,
      start: GRENADE.fuse,
      end: GRENADE.fuse + GRENADE.burn,
    });
  }

  /** The outermost tiles are all floor. */
  private placeOnRim(): Point {
    const { random } = this;
    const [, , width, height] = KEEP.bounds;
    const inset = (size: number): number => (random() < 0.5 ? random(0.4, 1.6) : size - random(0.4, 1.6));
    return random() < 0.6
      ? { x: random(1, width - 1), y: inset(height) }
      : { x: inset(width), y: random(1, height - 1) };
  }
}

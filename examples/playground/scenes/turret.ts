import {
  type AimOptions,
  type ArcHit,
  Arena,
  aim,
  castArc,
  findContacts,
  type Point,
  type Shot,
  sampleArc,
  wallsFromPolygons,
} from "dodgekit";
import { STEP } from "../../scenes/storm.ts";
import type { Backend, Facts, Grip, Scene } from "../scene.ts";
import { type Control, choice, slider, toggle } from "../ui/controls.ts";
import { share } from "../ui/dom.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import { type Ink, type Pen, zip } from "../view/pen.ts";
import type { Sprites } from "../view/sprites.ts";
import { after, pick, seconds } from "./inspect.ts";

const WORLD: Box = [0, -84, 130, 6];
const MUZZLE = { x: 9, y: -5 };
const GRAVITY = 30;
const TOWER = [52, 0, 52, -25, 54, -25, 54, -23, 56, -23, 56, -25, 58, -25, 58, -23, 60, -23, 60, -25, 62, -25, 62, 0];
const GROUND = [-1000, 0, 1000, 0, 1000, 6, -1000, 6];
const [TARGET_RADIUS, SHELL_RADIUS] = [1.8, 0.55];
const RELOAD_FRAMES = 30;
const ARCS = ["low", "high"] as const;
const ARC_COLOURS = { low: COLOURS.blue, high: COLOURS.violet };

type Arc = (typeof ARCS)[number];
type Mover = Point & { vx: number; vy: number };
/** It patrols at `pace` between `left` and `right`, and stands while it is held. */
type Target = Mover & { pace: number; left: number; right: number };
/** `excuse` is why it will miss, once that is known. */
type Shell = Mover & { drag: number; colour: string; target: Target; excuse?: string };
type Solution = { arc: Arc; shot: Shot; blocked: ArcHit | null };

/** One step of flight under gravity and linear drag, in closed form, with no help from the library. */
function fly(shell: Shell): void {
  const { drag } = shell;
  const coast = drag > 0 ? -Math.expm1(-drag * STEP) / drag : STEP;
  const fall = drag > 0 ? (STEP - coast) / drag : (STEP * STEP) / 2;
  shell.x += shell.vx * coast;
  shell.y += shell.vy * coast + GRAVITY * fall;
  shell.vx -= drag * coast * shell.vx;
  shell.vy += coast * (GRAVITY - drag * shell.vy);
}

export class TurretScene implements Scene {
  readonly about =
    "Lead, drop and drag, solved together. Tap a target to pick it, or drag it. A lead cannot foresee a target turning back at its marks. Aiming is plain JS on either backend.";
  readonly legend = {
    "low arc": ARC_COLOURS.low,
    "high arc": ARC_COLOURS.high,
    "arc that meets a wall": COLOURS.danger,
    target: COLOURS.orange,
  };
  private readonly settings = { arc: "clear" as Arc | "clear", speed: 70, drag: 0.1, lead: true };
  private readonly recount = (): void => {
    this.shells = [];
    this.misses.clear();
    this.hits = this.landed = 0;
    this.epoch++;
  };
  readonly controls: Control[] = [
    choice("Arc", this.settings, "arc", { clear: "First clear", low: "Low", high: "High" }, this.recount),
    slider("Muzzle speed", this.settings, "speed", [40, 50, 60, 70, 80, 100, 120], this.recount),
    slider("Drag, per second", this.settings, "drag", [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8], this.recount),
    toggle("Lead the target", this.settings, "lead", this.recount),
  ];
  readonly world: Box = WORLD;
  epoch = 0;
  private readonly bursts = new Bursts();
  /** How many shells missed, by cause. */
  private readonly misses = new Map<string, number>();
  private arena!: Arena;
  private targets: Target[] = [];
  private shells: Shell[] = [];
  private solutions: Solution[] = [];
  private chosen: Solution | undefined;
  private selected = 0;
  private reload = 0;
  private hits = 0;
  private landed = 0;

  constructor(backend: Backend) {
    this.use(backend);
    this.restart();
  }

  restart(): void {
    this.targets = [
      { x: 70, y: -34, pace: 4, vx: 4, vy: 0, left: 30, right: 124 },
      { x: 122, y: -TARGET_RADIUS, pace: -3, vx: -3, vy: 0, left: 68, right: 126 },
      { x: 60, y: -58, pace: -7, vx: -7, vy: 0, left: 14, right: 100 },
    ];
    this.recount();
  }

  use(backend: Backend): void {
    this.arena = new Arena({ walls: wallsFromPolygons([TOWER, GROUND]), backend });
  }

  step(meter: Meter): void {
    const { drag, lead } = this.settings;
    meter.time(() => this.solve());
    if (--this.reload <= 0 && this.chosen) {
      const { arc, shot, blocked } = this.chosen;
      const target = this.targets[this.selected];
      const excuse = blocked ? "met a wall" : lead ? undefined : "was not led";
      this.shells.push({ ...MUZZLE, vx: shot.vx, vy: shot.vy, drag, colour: ARC_COLOURS[arc], target, excuse });
      this.reload = RELOAD_FRAMES;
    }
    this.shells = this.shells.filter((shell) => this.advance(shell));
    for (const target of this.targets) {
      target.x += target.vx * STEP;
      if (target.vx === 0 || (target.vx > 0 ? target.x < target.right : target.x > target.left)) continue;
      target.vx = target.pace = -target.pace;
      this.excuse(target, "target turned back");
    }
    this.bursts.step();
  }

  paintBackdrop(pen: Pen): void {
    const [left, right] = [GROUND[0], GROUND[2]];
    pen.box([left, -110, right, 0], pen.gradient(-110, 0, COLOURS.night, "#1d2547"));
    for (const [layer, colour] of ["#161e3a", "#111830"].entries()) {
      const xs = Array.from({ length: 251 }, (_, k) => left + 8 * k);
      const ridge = xs.flatMap((x) => [x, 7 * layer - 15 + 5 * Math.sin(x / 13 + 2 * layer) + 3 * Math.sin(x / 4.1)]);
      pen.polygon([left, 0, ...ridge, right, 0], colour);
    }
    pen.box([left, 0, right, 200], "#0b101f");
    pen.polygon(TOWER, "#24304f");
    pen.line([left, 0, ...TOWER, right, 0], [COLOURS.wall, 2]);
    pen.polygon([MUZZLE.x - 4, 0, MUZZLE.x - 1.5, MUZZLE.y, MUZZLE.x + 1.5, MUZZLE.y, MUZZLE.x + 4, 0], COLOURS.wall);
  }

  paint(pen: Pen, sprites: Sprites): void {
    // Solved again, since a target or a setting may have changed while paused.
    this.solve();
    for (const { x, y, vx, left, right } of this.targets) {
      const ink: Ink = [faded(COLOURS.orange, 0.35), 1];
      for (const end of [left, right]) pen.line([end, y - TARGET_RADIUS, end, y + TARGET_RADIUS], ink);
      pen.line([left, y, right, y], [faded(COLOURS.orange, 0.15), 1, "dashed"]);
      sprites.disc(x, y, TARGET_RADIUS, COLOURS.orange, -vx, 0);
      if (y > -2 * TARGET_RADIUS) continue;
      const [blade, hub] = [2 + Math.cos(5 * x), y - 1.5 * TARGET_RADIUS];
      pen.line([x - blade, hub, x + blade, hub, x, hub, x, y - TARGET_RADIUS], [COLOURS.orange, 2]);
    }
    for (const { x, y, vx, vy, colour } of this.shells) sprites.glow(x, y, SHELL_RADIUS, colour, -vx / 12, -vy / 12);
    for (const solution of this.solutions) this.paintArc(pen, solution);
    const { vx, vy } = this.chosen?.shot ?? { vx: 1, vy: -1 };
    const tip = after({ ...MUZZLE, vx, vy }, 5 / Math.hypot(vx, vy));
    pen.line([MUZZLE.x, MUZZLE.y, tip.x, tip.y], ["#c5d2f0", 1.3 / pen.pixel]);
    pen.ring(MUZZLE, 1, ["#c5d2f0", 2 / pen.pixel]);
    pen.ring(this.targets[this.selected], TARGET_RADIUS + 5 * pen.pixel, [COLOURS.white, 2]);
    this.bursts.paint(pen);
  }

  score(): Facts {
    const misses = [...this.misses].map(([cause, count]): Facts[number] => [`Missed: ${cause}`, count]);
    return [["Shells that hit", share(this.hits, this.landed)], ...misses];
  }

  selection(): Facts {
    return ARCS.map((arc) => {
      const label = arc === "low" ? "Low arc" : "High arc";
      const solution = this.solutions.find((each) => each.arc === arc);
      if (!solution) return [label, "out of range"];
      const { vx, vy, time } = solution.shot;
      const degrees = (Math.atan2(-vy, vx) * 180) / Math.PI;
      return [label, `${degrees.toFixed(1)}°, ${solution.blocked ? "blocked" : seconds(time)}`];
    });
  }

  grip(at: Point, slack: number): Grip | undefined {
    const { targets } = this;
    const picked = pick({ x: targets.map(({ x }) => x), y: targets.map(({ y }) => y) }, at, TARGET_RADIUS + slack);
    if (picked < 0) return undefined;
    this.selected = picked;
    const target = targets[picked];
    const [dx, dy] = [target.x - at.x, target.y - at.y];
    target.vx = 0;
    this.excuse(target, "target was held");
    return (to, phase) => {
      this.excuse(target, "target was held");
      if (phase !== "move") target.vx = target.pace;
      else Object.assign(target, { x: to.x + dx, y: Math.min(to.y + dy, -TARGET_RADIUS) });
      [target.left, target.right] = [Math.min(target.left, target.x), Math.max(target.right, target.x)];
    };
  }

  private excuse(target: Target, cause: string): void {
    for (const shell of this.shells) if (shell.target === target) shell.excuse ??= cause;
  }

  private get air(): AimOptions {
    return { gravity: { y: GRAVITY }, drag: this.settings.drag };
  }

  private solve(): void {
    const { x, y, vx } = this.targets[this.selected];
    const gun = { ...MUZZLE, shotSpeed: this.settings.speed };
    this.solutions = ARCS.flatMap((arc) => {
      const shot = aim(gun, { x, y, vx: this.settings.lead ? vx : 0 }, { ...this.air, arc });
      return shot ? [{ arc, shot, blocked: castArc(this.arena, gun, shot, this.air) }] : [];
    });
    const wanted = this.settings.arc;
    this.chosen = this.solutions.find(({ arc, blocked }) => (wanted === "clear" ? !blocked : arc === wanted));
  }

  /** Flies a shell for one step, and says whether it is still in the air. */
  private advance(shell: Shell): boolean {
    const from = { x: shell.x, y: shell.y };
    fly(shell);
    const [vx, vy] = [(shell.x - from.x) / STEP, (shell.y - from.y) / STEP];
    const bodies = this.targets.map(({ x, y, vx }) => ({ x, y, vx, radius: TARGET_RADIUS }));
    const chord = { ...from, vx, vy, radius: SHELL_RADIUS };
    const { count, body } = findContacts(this.arena, bodies, [chord], { first: "threat" });
    const struck = count > 0 ? this.targets[body[0]] : undefined;
    if (!struck && this.arena.visible(from, shell) && shell.y < 0) return true;
    this.bursts.add(struck ?? from, struck ? 7 : 3, struck ? COLOURS.caution : COLOURS.muted);
    const cause = shell.excuse ?? "met a wall";
    if (struck) this.hits++;
    else this.misses.set(cause, (this.misses.get(cause) ?? 0) + 1);
    this.landed++;
    return false;
  }

  private paintArc(pen: Pen, solution: Solution): void {
    const { arc, shot, blocked } = solution;
    const points = zip(sampleArc(MUZZLE, { ...shot, time: (blocked ?? shot).time }, { ...this.air, segments: 64 }));
    const colour = blocked ? COLOURS.danger : ARC_COLOURS[arc];
    pen.line(points, solution === this.chosen ? [faded(colour, 0.8), 2] : [faded(colour, 0.7), 1.5, "dashed"]);
    pen.ring(blocked ?? shot, blocked ? 4 * pen.pixel : TARGET_RADIUS, [colour]);
    if (blocked) return;
    pen.arrow(this.targets[this.selected], shot, [faded(COLOURS.orange, 0.5), 1, "dashed"]);
    const side = arc === "low" ? 1 : -1;
    pen.text(seconds(shot.time), { x: shot.x, y: shot.y + side * (TARGET_RADIUS + 14 * pen.pixel) }, colour);
  }
}

import type { Point } from "dodgekit";
import { outlineOf } from "../../battle/outline.ts";
import { discOf, INFANTRY } from "../../scenes/battle/army.ts";
import { Battle, HORIZON, REACTION } from "../../scenes/battle/battle.ts";
import { LED, STRAY, UNLED } from "../../scenes/battle/guns.ts";
import { REACHED } from "../../scenes/battle/march.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Backend, Facts, Scene } from "../scene.ts";
import { type Control, slider, toggle } from "../ui/controls.ts";
import { share, whileBusy } from "../ui/dom.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Ink, Pen } from "../view/pen.ts";
import type { Sprites } from "../view/sprites.ts";
import { OUTLOOK, PLAN_LEGEND, paintUnit, pick } from "./inspect.ts";
import { paintGrenades, paintTroops, TEAM_COLOURS } from "./troops.ts";

const CROWDS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 40_000, 50_000];
/** Half the side of the square that is shown at first. */
const OPENING_REACH = 28;
/** The selected unit's plan is traced among those so near to it. */
const COMPANY = 8;

export class BattleScene implements Scene {
  readonly about =
    "Infantry and tanks march from flag to flag, dodge, shoot and throw grenades; the wounded take cover. Tap a unit to see its plan.";
  readonly legend = {
    "one army": COLOURS.blue,
    "its enemy": COLOURS.orange,
    "stray shot": COLOURS.violet,
    ...PLAN_LEGEND,
  };
  private readonly settings = { crowd: 2000, strays: 1.2, reaction: REACTION, dodging: true, lead: true };
  private readonly recount = (): void => {
    const { fired, hits, projectiles } = this.battle;
    for (const tally of [fired, hits]) tally.fill(0);
    for (let row = 0; row < projectiles.count; row++) fired[projectiles.kind[row]]++;
    this.epoch++;
  };
  readonly controls: Control[] = [
    slider("Crowd", this.settings, "crowd", CROWDS, () => whileBusy(() => this.restart())),
    slider("Strays for each agent", this.settings, "strays", [0, 0.3, 0.6, 1.2, 2, 3, 5], this.recount),
    slider(
      "Seconds to react",
      this.settings,
      "reaction",
      [0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1],
      this.recount,
    ),
    toggle("Dodge", this.settings, "dodging", this.recount),
    toggle("Lead shots", this.settings, "lead", this.recount),
  ];
  world!: Box;
  opening!: Box;
  epoch = 0;
  private battle!: Battle;
  private floor!: Path2D;
  private bursts = new Bursts();
  private backend: Backend;
  private selected = -1;
  private facts: Facts = [];

  constructor(backend: Backend) {
    this.backend = backend;
    this.restart();
  }

  restart(): void {
    this.battle = new Battle({ agents: this.settings.crowd, threats: 0, seed: 1, backend: this.backend });
    const { army, level } = this.battle;
    this.battle.onHit = (unit) => this.bursts.add({ x: army.x[unit], y: army.y[unit] }, 1.8, COLOURS.danger);
    const [x, y] = [level.bounds[2] / 2, level.bounds[3] / 2];
    this.world = level.bounds;
    this.opening = [x - OPENING_REACH, y - OPENING_REACH, x + OPENING_REACH, y + OPENING_REACH];
    this.floor = new Path2D(outlineOf({ walls: level.walls }));
    this.bursts = new Bursts();
    this.selected = pick(army, { x, y }, Infinity);
    this.epoch++;
  }

  use(backend: Backend): void {
    this.backend = backend;
    this.battle.arena = this.battle.arenaOn(backend);
  }

  async step(meter: Meter): Promise<void> {
    const { battle, settings } = this;
    battle.dodging = settings.dodging;
    battle.reaction = settings.reaction;
    battle.guns.leadShare = settings.lead ? 1 : 0;
    battle.threats = Math.round(settings.strays * battle.army.count);
    let last = performance.now();
    await battle.step(battle.arena, (stage) => {
      const now = performance.now();
      if (stage !== "collide") meter.charge(now - last);
      last = now;
    });
    this.bursts.step();
    const { count, x, y, radius, start } = battle.grenades;
    for (let k = 0; k < count; k++)
      if (start[k] <= STEP) this.bursts.add({ x: x[k], y: y[k] }, radius, COLOURS.caution);
  }

  paintBackdrop(pen: Pen): void {
    pen.fill(this.floor, COLOURS.floor, "evenodd");
    const width = Math.min(0.2 / pen.pixel + 0.2, 2);
    if (width > 1) pen.stroke(this.floor, [faded(COLOURS.wall, 0.12), 5 * width]);
    pen.stroke(this.floor, [COLOURS.wall, width]);
  }

  paint(pen: Pen, sprites: Sprites): void {
    const { army, projectiles, grenades, march, wounded, dodging } = this.battle;
    const unit = this.selected;
    paintGrenades(pen, grenades);
    paintTroops(sprites, army, projectiles);
    this.bursts.paint(pen);
    this.facts = [];
    if (unit < 0) return;
    const errand = wounded.errands.get(unit);
    const ink: Ink = [faded(TEAM_COLOURS[army.team[unit]], 0.6), 1.5, "dashed"];
    if (errand) pen.line(errand.path.points, ink);
    else for (const flag of march.flags[march.objective[unit]]) pen.ring(flag, REACHED, ink);
    const target = army.lastTarget[unit];
    if (target >= 0) pen.ring(discOf(army, target), army.radius[target] + 0.4, [COLOURS.white, 1, "dashed"]);
    const near = (other: number): boolean =>
      Math.abs(army.x[other] - army.x[unit]) < COMPANY && Math.abs(army.y[other] - army.y[unit]) < COMPANY;
    const moves = this.battle.trace([...army.x.keys()].filter(near));
    this.facts = [
      ["Orders", errand ? "take cover" : "march to a flag"],
      ["Health", `${army.health[unit]} of ${army.fullHealth[unit]}`],
      // A unit that is told of no threats believes itself safe.
      ...paintUnit(pen, army, moves, unit, projectiles, HORIZON).filter(([label]) => dodging || label !== OUTLOOK),
    ];
  }

  score(): Facts {
    const { projectiles, level, fired, hits } = this.battle;
    return [
      ["Walls", level.walls.length / 4],
      ["Threats now", projectiles.count],
      ["Rifle shots that hit", share(hits[LED] + hits[UNLED], fired[LED] + fired[UNLED])],
      ["Strays that hit", share(hits[STRAY], fired[STRAY])],
    ];
  }

  selection(): Facts {
    return this.facts;
  }

  tap(at: Point, slack: number): void {
    this.selected = pick(this.battle.army, at, INFANTRY.radius + slack);
  }
}

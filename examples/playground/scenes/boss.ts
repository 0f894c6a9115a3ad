import { Arena, findContacts, type Moves, type Point } from "dodgekit";
import { BOSS, bulletsAt, DURATION, FIELD, type Leg, PATTERNS, SHIP } from "../../scenes/patterns.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Backend, Facts, Grip, Scene } from "../scene.ts";
import { type Control, choice } from "../ui/controls.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded, ofHue } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import { apart } from "../view/points.ts";
import type { Sprites } from "../view/sprites.ts";
import { betterPlan, ESCAPE_HORIZON, type FlightPlan, placeOn, planFlight } from "./flight-plan.ts";
import { OUTLOOK, PLAN_LEGEND, paintMove, paintThreats } from "./inspect.ts";

/** Seconds: how far `dodge` looks ahead, how long a route is flown, and the lull before a pattern repeats. */
const [DODGE_HORIZON, REPLAN, LULL] = [0.8, 1, 4];
const GOAL_RADIUS = 12;
const CAPTIONS = {
  pinwheel: "Pinwheel",
  blossom: "Blossom",
  curtains: "Curtains",
  fireworks: "Fireworks",
  serpents: "Serpents",
};
/** Bullets keep to blues and violets, since green, red and yellow explain the plan. */
const HUES = Array.from({ length: 360 }, (_, hue) => ofHue(185 + hue / 3));

export class BossScene implements Scene {
  readonly about =
    "dodge sees only the bullets in flight, and heads where you tap, or drag its ring. planEscape knows the pattern, and plans a route through it.";
  readonly legend = { ship: COLOURS.white, bullet: HUES[180], ...PLAN_LEGEND };
  private readonly settings = { pattern: "blossom" as keyof typeof PATTERNS, pilot: "dodge" as "dodge" | "escape" };
  readonly controls: Control[] = [
    choice("Pilot", this.settings, "pilot", { dodge: "dodge", escape: "planEscape" }, () => this.recount()),
    choice("Pattern", this.settings, "pattern", CAPTIONS, () => this.restart()),
  ];
  readonly world: Box = FIELD.bounds;
  epoch = 0;
  private readonly bursts = new Bursts();
  private readonly ship = { ...SHIP, x: 0, y: 0, vx: 0, vy: 0, preferredVx: 0, preferredVy: 0 };
  /** Bullets that have hit, and so are gone. */
  private readonly spent = new Set<number>();
  private arena!: Arena;
  private legs: Leg[] = [];
  private bullets: Leg[] = [];
  private goal: Point = SHIP;
  private moves: Moves | undefined;
  private plan: FlightPlan | undefined;
  private replanAt = 0;
  private time = 0;
  private round = 0;
  private hits = 0;
  private selected = true;
  private facts: Facts = [];

  constructor(backend: Backend) {
    this.use(backend);
    this.restart();
  }

  restart(): void {
    Object.assign(this.ship, SHIP);
    this.goal = SHIP;
    this.round = 0;
    this.recount();
    this.startRound();
  }

  use(backend: Backend): void {
    this.arena = new Arena({ bounds: FIELD.bounds, backend });
  }

  step(meter: Meter): void {
    const { ship } = this;
    if (this.settings.pilot === "dodge") this.dodge(meter);
    else this.escape(meter);
    const { count, threat } = findContacts(this.arena, [ship], this.bullets);
    for (let k = 0; k < count; k++) {
      this.spent.add(this.bullets[threat[k]].bullet);
      this.bursts.add(ship, 50, COLOURS.danger);
      this.hits++;
    }
    ship.x += ship.vx * STEP;
    ship.y += ship.vy * STEP;
    this.time += STEP;
    this.bullets = bulletsAt(this.legs, this.time).filter(({ bullet }) => !this.spent.has(bullet));
    this.bursts.step();
    if (this.time > DURATION + LULL) this.startRound();
  }

  paintBackdrop(pen: Pen): void {
    pen.floor(this.world, 40);
  }

  paint(pen: Pen, sprites: Sprites): void {
    const { ship, plan, moves } = this;
    for (const { x, y, vx, vy, radius, hue } of this.bullets) {
      if (x < 0 || y < 0 || x > FIELD.width || y > FIELD.height) continue;
      sprites.glow(x, y, radius, HUES[Math.floor(hue)], -0.08 * vx, -0.08 * vy);
    }
    sprites.disc(ship.x, ship.y, ship.radius, COLOURS.white, -0.2 * ship.vx, -0.2 * ship.vy);
    this.paintBoss(pen, sprites);
    this.bursts.paint(pen);
    if (this.settings.pilot === "dodge") pen.ring(this.goal, GOAL_RADIUS, [faded(COLOURS.white, 0.35), 1, "dashed"]);
    if (this.selected && plan) this.facts = this.paintRoute(pen, plan);
    else this.facts = this.selected && moves ? paintMove(pen, ship, moves, 0, this.bullets, DODGE_HORIZON) : [];
  }

  score(): Facts {
    return [
      ["Round", this.round],
      ["Bullets now", this.bullets.length],
      ["Hits taken", this.hits],
    ];
  }

  selection(): Facts {
    return this.facts;
  }

  tap(at: Point, slack: number): void {
    if (apart(at, this.ship) < SHIP.radius + slack) this.selected = !this.selected;
    else this.goal = at;
  }

  grip(at: Point, slack: number): Grip | undefined {
    if (apart(at, this.goal) > GOAL_RADIUS + slack) return undefined;
    return (to, phase) => {
      if (phase === "move") this.goal = to;
    };
  }

  private recount(): void {
    this.hits = 0;
    this.epoch++;
  }

  private startRound(): void {
    this.legs = PATTERNS[this.settings.pattern](++this.round);
    this.bullets = [];
    this.spent.clear();
    this.plan = undefined;
    this.moves = undefined;
    this.time = 0;
  }

  private dodge(meter: Meter): void {
    const { ship, goal } = this;
    const pace = Math.min(1 / DODGE_HORIZON, ship.maxSpeed / apart(ship, goal));
    ship.preferredVx = pace * (goal.x - ship.x);
    ship.preferredVy = pace * (goal.y - ship.y);
    const options = { horizon: DODGE_HORIZON, margin: 3 };
    this.moves = meter.time(() => this.arena.dodge([ship], this.bullets, options, this.moves));
    [ship.vx, ship.vy] = [this.moves.vx[0], this.moves.vy[0]];
    this.plan = undefined;
  }

  private escape(meter: Meter): void {
    const { ship, time } = this;
    if (!this.plan || time >= this.replanAt) {
      const fresh = meter.time(() => planFlight(this.arena, ship, this.coming(ESCAPE_HORIZON), time));
      this.plan = betterPlan(this.plan ?? fresh, fresh);
      this.replanAt = time + REPLAN;
    }
    const next = placeOn(this.plan.route, time + STEP - this.plan.made);
    [ship.vx, ship.vy] = [(next.x - ship.x) / STEP, (next.y - ship.y) / STEP];
  }

  /** The legs that fly within `horizon`, with their times counted from now. */
  private coming(horizon: number): Leg[] {
    const { time } = this;
    return this.legs
      .filter(({ start, end, bullet }) => end >= time && start <= time + horizon && !this.spent.has(bullet))
      .map((leg) => ({ ...leg, start: leg.start - time, end: leg.end - time }));
  }

  private paintRoute(pen: Pen, { route, made, losses }: FlightPlan): Facts {
    const { x, y, radius } = this.ship;
    const threats = paintThreats(pen, { x, y, radius }, this.coming(REPLAN), REPLAN);
    const ahead = [...route.time.keys()].filter((k) => made + route.time[k] > this.time);
    pen.line([x, y, ...ahead.flatMap((k) => [route.x[k], route.y[k]])], [COLOURS.safe, 2.5]);
    for (const k of ahead) pen.ring({ x: route.x[k], y: route.y[k] }, 3 * pen.pixel, [COLOURS.safe, 2]);
    return [
      ["Waypoints ahead", ahead.length],
      [OUTLOOK, losses.length > 0 ? "hit: it found no way past a volley" : "not hit"],
      ...threats,
    ];
  }

  private paintBoss(pen: Pen, sprites: Sprites): void {
    sprites.glow(BOSS.x, BOSS.y, 13, COLOURS.violet);
    for (let plate = 0; plate < 8; plate++) {
      const [radius, turn] = plate < 4 ? [22, 2 * this.time] : [30, -this.time];
      const armour = new Path2D();
      armour.arc(BOSS.x, BOSS.y, radius, turn + (plate * Math.PI) / 2, turn + (plate * Math.PI) / 2 + 1);
      pen.stroke(armour, [COLOURS.violet, 3 / pen.pixel]);
    }
  }
}

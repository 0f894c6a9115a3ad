import { Arena, findContacts, Lane, type LaneDecision, type Point } from "dodgekit";
import { seededRandom } from "../../scenes/random.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Backend, Facts, Scene } from "../scene.ts";
import { type Control, slider } from "../ui/controls.ts";
import { share } from "../ui/dom.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import type { Sprites } from "../view/sprites.ts";
import { after, type Flight, OUTLOOK, paintThreats, pick, survivalText } from "./inspect.ts";

const PLAYER = { radius: 1.5, maxSpeed: 22 };
const WIDTH = 120;
const COURT: Box = [0, -52, WIDTH, 6];
/** The survival curve is drawn under the court: no time at its foot, the horizon at its top. */
const [CHART_TOP, CHART_FOOT] = [14, 28];
const CURVE_POINTS = 360;
const BALL_SPEED = 22;

const onLane = (x: number): number => Math.min(Math.max(x, 0), WIDTH);

export class LaneScene implements Scene {
  readonly about =
    "Each ball casts a shadow on the line. The team shares out the safe gaps between them. Tap the court to throw a ball.";
  readonly legend = {
    "ball's shadow": COLOURS.danger,
    "safe gap": COLOURS.safe,
    "chosen place": COLOURS.blue,
    "boxed in": COLOURS.caution,
  };
  private readonly settings = { players: 5, rate: 6, horizon: 1.5 };
  readonly controls: Control[] = [
    slider("Players", this.settings, "players", [1, 2, 3, 5, 8, 12, 20], () => this.restart()),
    slider("Balls a second", this.settings, "rate", [0, 1, 2, 4, 6, 9, 14, 20], () => this.restart()),
    slider("Horizon, in seconds", this.settings, "horizon", [0.25, 0.5, 1, 1.5, 2], () => {
      this.use(this.lane.backend);
      this.restart();
    }),
  ];
  readonly world: Box = [-2, COURT[1], WIDTH + 2, CHART_FOOT];
  epoch = 0;
  private readonly random = seededRandom(1);
  private readonly bursts = new Bursts();
  private lane!: Lane;
  private xs: number[] = [];
  /** With no walls, for the hits. */
  private readonly arena = new Arena();
  private balls: Flight[] = [];
  private selected = 0;
  private thrown = 0;
  private hits = 0;
  private facts: Facts = [];

  constructor(backend: Backend) {
    this.use(backend);
    this.restart();
  }

  restart(): void {
    const { players } = this.settings;
    this.xs = Array.from({ length: players }, (_, k) => (WIDTH * (k + 0.5)) / players);
    this.selected = players >> 1;
    this.balls = [];
    this.thrown = this.hits = 0;
    this.epoch++;
  }

  use(backend: Backend): void {
    this.lane = new Lane({ ...PLAYER, width: WIDTH, horizon: this.settings.horizon, backend });
  }

  step(meter: Meter): void {
    const { random, xs } = this;
    if (random() < this.settings.rate * STEP) this.throwBall({ x: random(0, WIDTH), y: COURT[1] }, random(0, WIDTH));
    const decisions = meter.time(() => this.lane.decideTeam(xs, this.balls));
    for (const [player, { target }] of decisions.entries()) {
      const run = Math.min(Math.abs(target - xs[player]) / PLAYER.maxSpeed, STEP);
      const velocity = Math.sign(target - xs[player]) * PLAYER.maxSpeed;
      const end = onLane(xs[player] + velocity * run);
      this.balls = this.balls.filter((ball) => !this.strikes(ball, xs[player], velocity, run));
      xs[player] = end;
    }
    for (const ball of this.balls) Object.assign(ball, after(ball, STEP));
    this.balls = this.balls.filter(({ y }) => y < COURT[3]);
    this.bursts.step();
  }

  paintBackdrop(pen: Pen): void {
    pen.floor(COURT, 6);
    pen.box([0, CHART_TOP, WIDTH, CHART_FOOT], COLOURS.floor);
    const axis = WIDTH - 6 * pen.pixel;
    pen.text("safe", { x: axis, y: CHART_TOP + 10 * pen.pixel }, COLOURS.muted, "right");
    pen.text("hit at once", { x: axis, y: CHART_FOOT - 10 * pen.pixel }, COLOURS.muted, "right");
    const caption = { x: 0, y: CHART_TOP - 10 * pen.pixel };
    pen.text("Survival, by the place run to", caption, COLOURS.muted, "left");
  }

  paint(pen: Pen, sprites: Sprites): void {
    // Decided again, since a ball may have been thrown while paused.
    const decisions = this.lane.decideTeam(this.xs, this.balls);
    this.paintShadows(pen);
    for (const { x, y, vx, vy, radius } of this.balls) sprites.glow(x, y, radius, COLOURS.orange, -0.3 * vx, -0.3 * vy);
    for (const x of this.xs) sprites.disc(x, 0, PLAYER.radius, COLOURS.blue);
    for (const [player, { target, tier }] of decisions.entries()) {
      const colour = tier === "gap" ? COLOURS.blue : COLOURS.caution;
      pen.arrow({ x: this.xs[player], y: 0 }, { x: target, y: 0 }, [colour, 2]);
      pen.ring({ x: target, y: 0 }, 1.3 * PLAYER.radius, [colour, 1]);
    }
    this.bursts.paint(pen);
    this.facts = this.paintSelected(pen, decisions[this.selected]);
  }

  score(): Facts {
    return [
      ["Safe gaps", this.lane.safeGaps(this.balls).from.length],
      ["Balls that hit", share(this.hits, this.thrown)],
    ];
  }

  selection(): Facts {
    return this.facts;
  }

  tap(at: Point, slack: number): void {
    const player = pick({ x: this.xs, y: this.xs.map(() => 0) }, at, PLAYER.radius + slack);
    if (player >= 0) this.selected = player;
    else if (at.y < -2 * PLAYER.radius) this.throwBall(at, this.xs[this.selected]);
  }

  private throwBall({ x, y }: Point, toX: number): void {
    const pace = (BALL_SPEED * this.random(0.8, 1.3)) / Math.hypot(toX - x, y);
    const radius = this.random(0.9, 1.7);
    this.balls.push({ x, y, vx: pace * (toX - x), vy: -pace * y, radius, start: 0, end: Infinity });
    this.thrown++;
  }

  /** Whether a ball hits a player who runs for `run` seconds of the step and stands for the rest. Scores it if so. */
  private strikes(ball: Flight, x: number, velocity: number, run: number): boolean {
    const running = { x, y: 0, vx: velocity, radius: PLAYER.radius, end: run };
    const standing = { x: x + velocity * run, y: 0, radius: PLAYER.radius, start: run };
    if (findContacts(this.arena, [running, standing], [ball]).count === 0) return false;
    this.bursts.add({ x, y: 0 }, 7, COLOURS.danger);
    this.hits++;
    return true;
  }

  private paintShadows(pen: Pen): void {
    const { from, to } = this.lane.shadows(this.balls);
    for (const [k, { x, y }] of this.balls.entries()) {
      if (from[k] === Infinity) continue;
      const [left, right] = [onLane(from[k]), onLane(to[k])];
      if (y < 0)
        pen.polygon(
          [x, y, left, 0, right, 0],
          pen.gradient(y, 0, faded(COLOURS.danger, 0), faded(COLOURS.danger, 0.3)),
        );
      pen.box([left, 2.4, right, 3.8], COLOURS.danger);
    }
    const gaps = this.lane.safeGaps(this.balls);
    const glow = pen.gradient(-6, 2.4, faded(COLOURS.safe, 0), faded(COLOURS.safe, 0.16));
    for (const [k, left] of gaps.from.entries()) {
      pen.box([left, -6, gaps.to[k], 2.4], glow);
      pen.box([left, 2.4, gaps.to[k], 3.8], COLOURS.safe);
    }
  }

  private paintSelected(pen: Pen, { target, tier, survival }: LaneDecision): Facts {
    const { horizon } = this.settings;
    const x = this.xs[this.selected];
    const level = (time: number): number => CHART_FOOT - (CHART_FOOT - CHART_TOP) * Math.min(time / horizon, 1);
    const [left, right] = [-1, 1].map((side) => onLane(x + side * PLAYER.maxSpeed * horizon));
    const places = Array.from({ length: CURVE_POINTS + 1 }, (_, k) => left + ((right - left) * k) / CURVE_POINTS);
    const curve = places.flatMap((place) => [place, level(this.lane.survival(x, place, this.balls))]);
    const shade = pen.gradient(CHART_TOP, CHART_FOOT, faded(COLOURS.safe, 0.3), faded(COLOURS.danger, 0.2));
    pen.polygon([left, CHART_FOOT, ...curve, right, CHART_FOOT], shade);
    pen.line(curve, [COLOURS.safe, 2]);
    pen.line([target, 4, target, CHART_FOOT], [COLOURS.blue, 1, "dashed"]);
    pen.ring({ x: target, y: level(survival) }, 4 * pen.pixel, [COLOURS.white, 2]);
    return [
      ["Plan", Math.abs(target - x) < 0.05 ? "stand" : `run from ${x.toFixed(1)} to ${target.toFixed(1)}`],
      ["Chosen by", tier === "gap" ? "a safe gap" : "the longest survival"],
      [OUTLOOK, survivalText(survival)],
      ...paintThreats(pen, { x, y: 0, radius: PLAYER.radius }, this.balls, horizon),
    ];
  }
}

import { Arena, findContacts, type Moves, type Point } from "dodgekit";
import { seededRandom } from "../../scenes/random.ts";
import { STEP } from "../../scenes/storm.ts";
import type { Backend, Facts, Scene } from "../scene.ts";
import { type Control, slider } from "../ui/controls.ts";
import type { Meter } from "../ui/meter.ts";
import { Bursts } from "../view/bursts.ts";
import type { Box } from "../view/camera.ts";
import { COLOURS, faded } from "../view/palette.ts";
import { type Pen, zip } from "../view/pen.ts";
import { apart } from "../view/points.ts";
import type { Sprites } from "../view/sprites.ts";
import { after } from "./inspect.ts";

const WORLD: Box = [0, 0, 60, 40];
const BODIES = [
  { name: "Walker", colour: COLOURS.blue, radius: 0.5, maxSpeed: 6, maxAccel: 18 },
  { name: "Tank", colour: COLOURS.safe, radius: 0.9, maxSpeed: 4, maxAccel: 8, turnRate: 2, minSpeed: -2.5 },
  {
    name: "Car",
    colour: COLOURS.caution,
    radius: 0.7,
    maxSpeed: 9,
    maxAccel: 12,
    turnRate: 4,
    turnRadius: 2.5,
    minSpeed: -4,
  },
  { name: "Aircraft", colour: COLOURS.white, radius: 0.6, maxSpeed: 10, maxAccel: 8, turnRate: 2.5, minSpeed: 5 },
  { name: "Ship", colour: COLOURS.orange, radius: 0.7, maxSpeed: 8, maxAccel: 12, turnRate: 5, drift: 1 },
];
const OPTIONS = { inertia: true, trace: true, separate: true, horizon: 1.5, margin: 0.1 };
/** A vehicle this near its flag is given another. Flags keep so far from the edge, for those that cannot brake. */
const [ARRIVED, FLAG_INSET] = [2.5, 9];
const SHOT = { radius: 0.25, speed: 13 };

type Motion = Record<"x" | "y" | "vx" | "vy", number>;
type Vehicle = (typeof BODIES)[number] &
  Motion &
  Record<"headingX" | "headingY" | "preferredVx" | "preferredVy" | "hits", number> & { flag: Point };

export class VehiclesScene implements Scene {
  readonly about =
    "Each body plans only what it can do: a tank pivots, a car needs its turning circle, an aircraft cannot stop and a ship drifts. Lines are their whole plans, and rings their goals. Tap to call them.";
  readonly legend = {
    ...Object.fromEntries(BODIES.map(({ name, colour }) => [name.toLowerCase(), colour])),
    shot: COLOURS.violet,
  };
  private readonly settings = { rate: 12 };
  readonly controls: Control[] = [
    slider("Shots a second", this.settings, "rate", [0, 3, 6, 12, 20, 30, 50], () => this.restart()),
  ];
  readonly world: Box = WORLD;
  epoch = 0;
  private readonly random = seededRandom(1);
  private readonly bursts = new Bursts();
  private arena!: Arena;
  private vehicles: Vehicle[] = [];
  private shots: (Motion & { radius: number })[] = [];
  private routes: Moves["routes"];

  constructor(backend: Backend) {
    this.use(backend);
    this.restart();
  }

  restart(): void {
    this.vehicles = BODIES.map((body, k) => {
      const motion = { x: 12, y: 10 + 5 * k, vx: Math.max(body.minSpeed ?? 0, 0), vy: 0, headingX: 1, headingY: 0 };
      return { ...body, ...motion, preferredVx: 0, preferredVy: 0, hits: 0, flag: this.somewhere() };
    });
    this.shots = [];
    this.routes = undefined;
    this.epoch++;
  }

  use(backend: Backend): void {
    this.arena = new Arena({ bounds: WORLD, backend });
  }

  step(meter: Meter): void {
    const { arena, vehicles } = this;
    if (this.random() < this.settings.rate * STEP) this.fire();
    for (const vehicle of vehicles) this.steer(vehicle);
    const {
      vx,
      vy,
      headingX = [],
      headingY = [],
      routes,
    } = meter.time(() => arena.dodge(vehicles, this.shots, OPTIONS));
    for (const [k, vehicle] of vehicles.entries()) {
      Object.assign(vehicle, { vx: vx[k], vy: vy[k], headingX: headingX[k], headingY: headingY[k] });
    }
    this.routes = routes;
    const { body, threat } = findContacts(arena, vehicles, this.shots, { first: "threat" });
    for (const k of body) {
      vehicles[k].hits++;
      this.bursts.add(vehicles[k], 2.5, COLOURS.danger);
    }
    const inside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x <= WORLD[2] && y <= WORLD[3];
    this.shots = this.shots.filter((shot, row) => inside(shot) && !threat.includes(row));
    for (const mover of [...vehicles, ...this.shots]) Object.assign(mover, after(mover, STEP));
    this.bursts.step();
  }

  paintBackdrop(pen: Pen): void {
    pen.floor(WORLD, 4);
  }

  paint(pen: Pen, sprites: Sprites): void {
    for (const { x, y, vx, vy, radius } of this.shots)
      sprites.glow(x, y, radius, COLOURS.violet, -0.12 * vx, -0.12 * vy);
    for (const [k, { x, y, headingX, headingY, radius, colour, flag, turnRate }] of this.vehicles.entries()) {
      const route = this.routes?.[k];
      if (route) pen.line(zip(route), [faded(colour, 0.8), 2]);
      pen.ring(flag, ARRIVED, [faded(colour, 0.4), 1, "dashed"]);
      sprites.disc(x, y, radius, colour);
      const ahead = (length: number): Point => ({ x: x + length * headingX, y: y + length * headingY });
      if (turnRate) pen.arrow(ahead(radius), ahead(radius + 9 * pen.pixel), [colour, 2]);
    }
    this.bursts.paint(pen);
  }

  score(): Facts {
    return this.vehicles.map(({ name, hits }) => [`Hits on the ${name.toLowerCase()}`, hits]);
  }

  tap({ x, y }: Point): void {
    const within = (value: number, size: number): number => Math.min(Math.max(value, ARRIVED), size - ARRIVED);
    for (const vehicle of this.vehicles) vehicle.flag = { x: within(x, WORLD[2]), y: within(y, WORLD[3]) };
  }

  private somewhere(): Point {
    return { x: this.random(FLAG_INSET, WORLD[2] - FLAG_INSET), y: this.random(FLAG_INSET, WORLD[3] - FLAG_INSET) };
  }

  private steer(vehicle: Vehicle): void {
    while (apart(vehicle, vehicle.flag) < ARRIVED) vehicle.flag = this.somewhere();
    const pace = vehicle.maxSpeed / apart(vehicle, vehicle.flag);
    vehicle.preferredVx = pace * (vehicle.flag.x - vehicle.x);
    vehicle.preferredVy = pace * (vehicle.flag.y - vehicle.y);
  }

  /** From the left or the right edge, across the field. */
  private fire(): void {
    const from = { x: this.random() < 0.5 ? 0 : WORLD[2], y: this.random(0, WORLD[3]) };
    const to = this.somewhere();
    const pace = SHOT.speed / apart(from, to);
    this.shots.push({ ...from, vx: pace * (to.x - from.x), vy: pace * (to.y - from.y), radius: SHOT.radius });
  }
}

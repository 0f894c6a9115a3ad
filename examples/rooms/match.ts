// The game, which knows nothing of the network: players raid a yard, and its bots hold their posts, dodge and shoot.
import { Arena, findContacts, type Point, wallsFromPolygons } from "dodgekit";

/** Seconds. */
export const STEP = 1 / 30;
const WIDTH = 40;
const HEIGHT = 24;

const WALLS = wallsFromPolygons([
  [0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT],
  [18, 3, 21, 3, 21, 7, 18, 7],
  [18, 17, 21, 17, 21, 21, 18, 21],
]);
const POSTS: Point[] = Array.from({ length: 8 }, (_, k) => ({ x: 28 + 5 * (k % 2), y: 4 + 2 * k }));
const [PLAYERS, BOTS] = [0, 1];
const RELOAD = { [PLAYERS]: 0.25, [BOTS]: 2 };

class Fighter {
  x: number;
  y: number;
  vx = 0;
  vy = 0;
  preferredVx = 0;
  preferredVy = 0;
  /** Seconds until it can fire. */
  reload = 0;
  /** How often it has been hit. */
  hits = 0;
  readonly team: number;
  readonly radius = 0.5;
  readonly maxSpeed = 5;
  readonly shotSpeed = 20;

  constructor(team: number, { x, y }: Point) {
    [this.team, this.x, this.y] = [team, x, y];
  }
}

export class Match {
  readonly bots: Fighter[] = POSTS.map((post) => new Fighter(BOTS, post));
  readonly players = new Map<string, Fighter>();
  shots: (Point & { id: number; vx: number; vy: number; radius: number; team: number })[] = [];
  steps = 0;
  private fired = 0;
  // All arenas share one WebAssembly memory, and there is nothing to free: to end a match, drop it.
  private readonly arena = new Arena({ walls: WALLS, step: STEP });

  join(id: string): void {
    this.players.set(id, new Fighter(PLAYERS, { x: 4, y: 12 + 2 * this.players.size }));
  }

  /** `direction` is in shares of top speed. */
  move(id: string, direction: Point): void {
    const player = this.players.get(id);
    if (player === undefined) return;
    player.preferredVx = direction.x * player.maxSpeed;
    player.preferredVy = direction.y * player.maxSpeed;
  }

  fire(id: string, { x, y }: Point): void {
    const player = this.players.get(id);
    const length = Math.sqrt(x * x + y * y);
    if (player && length > 0) this.launch(player, (x / length) * player.shotSpeed, (y / length) * player.shotSpeed);
  }

  step(): void {
    const players = [...this.players.values()];
    const fighters = [...this.bots, ...players];
    this.think(fighters);
    // Told of no threat, `dodge` only keeps a player within its speed and slides it along walls.
    this.steer(players, []);
    this.steer(this.bots, this.shots);
    this.collide(fighters);
    for (const body of [...fighters, ...this.shots]) {
      body.x += body.vx * STEP;
      body.y += body.vy * STEP;
    }
    for (const fighter of fighters) fighter.reload -= STEP;
    this.steps++;
  }

  private launch(shooter: Fighter, vx: number, vy: number): void {
    if (shooter.reload > 0) return;
    shooter.reload = RELOAD[shooter.team];
    this.shots.push({ id: this.fired++, x: shooter.x, y: shooter.y, vx, vy, radius: 0.1, team: shooter.team });
  }

  private think(fighters: Fighter[]): void {
    for (const [k, bot] of this.bots.entries()) {
      bot.preferredVx = POSTS[k].x - bot.x;
      bot.preferredVy = POSTS[k].y - bot.y;
    }
    const loaded = this.bots.filter((bot) => bot.reload <= 0);
    const { target, vx, vy } = this.arena.chooseShots(loaded, fighters);
    for (const [k, bot] of loaded.entries()) if (target[k] >= 0) this.launch(bot, vx[k], vy[k]);
  }

  private steer(fighters: Fighter[], threats: Match["shots"]): void {
    const { vx, vy } = this.arena.dodge(fighters, threats, { separate: true, margin: 0.1 });
    for (const [k, fighter] of fighters.entries()) [fighter.vx, fighter.vy] = [vx[k], vy[k]];
  }

  /** A shot ends on the first enemy or wall that it meets within the step. */
  private collide(fighters: Fighter[]): void {
    const { count, body, threat, wall } = findContacts(this.arena, fighters, this.shots, {
      first: "threat",
      walls: true,
    });
    for (const row of body.subarray(0, count)) fighters[row].hits++;
    const spent = threat.subarray(0, count);
    this.shots = this.shots.filter((_, row) => wall?.[row] === -1 && !spent.includes(row));
  }
}

import { createServer, type Server } from "node:http";
import { json } from "node:stream/consumers";
import { Arena, aim, contactWindow, type Point, wallsFromPolygons } from "dodgekit";

const STEP = 1 / 20;
const WALLS = wallsFromPolygons([[0, 0, 40, 0, 40, 20, 0, 20]]);

class Room {
  // Arenas share one WebAssembly instance, and there is nothing to free: to close a room, drop it.
  arena = new Arena({ walls: WALLS });
  bot = { x: 30, y: 10, vx: 0, vy: 0, radius: 0.5, maxSpeed: 5 };
  shots: { x: number; y: number; vx: number; vy: number; radius: number; end: number }[] = [];
  hits = 0;

  /** `aim` refuses a place that is not two finite numbers, so nothing of the kind reaches `tick`. */
  fire({ x, y }: Point): void {
    const shot = aim({ x, y, shotSpeed: 20 }, this.bot);
    if (shot === null || !this.arena.visible({ x, y }, shot)) throw new RangeError("there is no shot from there");
    this.shots.push({ x, y, vx: shot.vx, vy: shot.vy, radius: 0.1, end: shot.time + 0.5 });
  }

  tick(): void {
    if (this.shots.length === 0) return;
    const { vx, vy } = this.arena.dodge([this.bot], this.shots, { step: STEP });
    Object.assign(this.bot, { vx: vx[0], vy: vy[0] });
    const misses = this.shots.filter((shot) => contactWindow(this.bot, shot, STEP) === null);
    this.hits += this.shots.length - misses.length;
    for (const body of [this.bot, ...misses]) {
      body.x += body.vx * STEP;
      body.y += body.vy * STEP;
    }
    for (const shot of misses) shot.end -= STEP;
    this.shots = misses.filter((shot) => shot.end > 0);
  }
}

/** `POST /7` with `{ "x": 5, "y": 10 }` fires at the bot of room 7 from there, and `GET /7` shows that room. */
export function gameServer(roomCount: number): Server {
  const rooms = new Map(Array.from({ length: roomCount }, (_, k) => [`/${k}`, new Room()]));
  const clock = setInterval(() => {
    for (const room of rooms.values()) room.tick();
  }, 1000 * STEP);
  return createServer(async (request, response) => {
    const room = rooms.get(request.url ?? "");
    if (room === undefined) return response.writeHead(404).end();
    try {
      if (request.method === "POST") room.fire((await json(request)) as Point);
      return response.end(JSON.stringify({ bot: room.bot, shots: room.shots, hits: room.hits }));
    } catch (error) {
      return response.writeHead(400).end(String(error));
    }
  }).on("close", () => clearInterval(clock));
}

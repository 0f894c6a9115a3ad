// A user's program, compiled against the installed package. It names no global of Node or of the DOM.
import { type Agent, Arena, aim, findPath, Lane, type Moves, planEscape, type useWasmModule } from "dodgekit";
import { Pool } from "dodgekit/pool";

export type WasmModule = Parameters<typeof useWasmModule>[0];

const arena = new Arena({ walls: [5, -1, 5, 1] });
const hero: Agent = { x: 0, y: 0, radius: 0.5, maxSpeed: 5 };
const threats = { x: [-8], y: new Float32Array(1), vx: 10, radius: 0.1 };
const moves: Moves = arena.dodge([hero], threats);

const pool = new Pool(arena, { threads: 2, minRows: 1 });
await pool.ready();
const pooled = await pool.dodge([hero, hero], threats);
const { threads } = pool;
await pool.close();

const lane = new Lane({ width: 10, radius: 1, maxSpeed: 20, horizon: 1 });

export const outcome = {
  backend: arena.backend,
  dodges: moves.vy[0] !== 0 && moves.survival[0] === Infinity,
  threads,
  poolAgrees: pooled.vy.every((vy) => vy === moves.vy[0]),
  flightTime: aim({ x: 0, y: 0, shotSpeed: 5 }, { x: 6, y: 8 })?.time,
  pathCorners: (findPath(arena, { x: 0, y: 0 }, { x: 10, y: 0 })?.points.length ?? 0) / 2,
  escapes: planEscape(arena, hero, threats, { horizon: 1 }).survival === Infinity,
  teamPlaces: new Set(lane.decideTeam([5, 5], []).map(({ target }) => target)).size,
};

export function misuse(): void {
  // @ts-expect-error An agent needs a radius and a top speed.
  arena.dodge([{ x: 0, y: 0 }], threats);
  // @ts-expect-error There is no such option.
  pool.dodge([hero], threats, { horizn: 1 });
}

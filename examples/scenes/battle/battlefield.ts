import type { Level, Point } from "dodgekit";
import { generateLevel } from "../level.ts";
import { INFANTRY, type Post, TANK } from "./army.ts";

export const SQUAD_SIZE = 9;
export const AREA_PER_UNIT = 24;
/** One squad in so many is led by a tank. */
export const SQUADS_PER_TANK = 3;
const ROOM_SIZE = 32;
const RANK_SPACING = 2.2;
/** Room that a squad in formation needs round its centre. */
const SQUAD_REACH = 3.6;

/** Where a battle is fought. Its bounds start at the origin, and walls close it in. */
export interface Battlefield extends Pick<Level, "walls" | "bounds"> {
  blocks?: Level["blocks"];
  /** x, y per point from which strays come. */
  spawns: Float64Array;
  /** One for each unit, squad by squad. The first of a squad is its camp. */
  posts: Post[];
}

/** Camps on the first spawn points, one team's before the other's. Rooms go to the teams like the squares of a chessboard. */
function pitchCamps(spawns: Float64Array, count: number): Point[] {
  const colour = ({ x, y }: Point): number => (Math.floor(x / ROOM_SIZE) + Math.floor(y / ROOM_SIZE)) % 2;
  const camps = Array.from({ length: count }, (_, k) => ({ x: spawns[2 * k], y: spawns[2 * k + 1] }));
  return camps.sort((a, b) => colour(a) - colour(b) || a.x - b.x);
}

/** Rooms enough for the units. A squad starts in three ranks of three, with its leader in the middle. */
export function generateBattlefield(agents: number, seed: number): Battlefield {
  const [area, spawns] = [AREA_PER_UNIT * agents, Math.max(agents, 100)];
  const rooms = generateLevel({ seed, area, roomSize: ROOM_SIZE, spawns, clearance: SQUAD_REACH });
  const camps = pitchCamps(rooms.spawns, Math.ceil(agents / SQUAD_SIZE));
  const offset = (place: number): number => RANK_SPACING * (((place + 1) % 3) - 1);
  const posts = Array.from({ length: agents }, (_, unit) => {
    const squad = Math.floor(unit / SQUAD_SIZE);
    return {
      x: camps[squad].x + offset(unit),
      y: camps[squad].y + offset(Math.floor(unit / 3)),
      team: 2 * squad < camps.length ? 0 : 1,
      build: unit % (SQUADS_PER_TANK * SQUAD_SIZE) === 0 ? TANK : INFANTRY,
    };
  });
  return { ...rooms, posts };
}

import type { Level, Point } from "dodgekit";
import { generateLevel } from "../level.ts";
import { SQUAD_REACH, SQUAD_SIZE, slotX, slotY } from "./army.ts";

const ROOM_SIZE = 32;
export const AREA_PER_UNIT = 24;

/** Where a squad musters. */
export interface Camp extends Point {
  team: number;
}

/** Where a battle is fought. Its bounds start at the origin, and walls close it in. */
export interface Battlefield extends Pick<Level, "walls" | "bounds"> {
  blocks?: Level["blocks"];
  /** x, y per point from which strays come. */
  spawns: Float64Array;
  /** One for each squad. */
  camps: Camp[];
  /** Where each unit starts, and starts again. */
  posts: Point[];
}

/** Camps on the first spawn points, half for each team. Rooms go to the teams like the squares of a chessboard. */
function pitchCamps(spawns: Float64Array, agents: number): Camp[] {
  const count = Math.ceil(agents / SQUAD_SIZE);
  const colour = ({ x, y }: Camp): number => (Math.floor(x / ROOM_SIZE) + Math.floor(y / ROOM_SIZE)) % 2;
  const camps = Array.from({ length: count }, (_, k) => ({ x: spawns[2 * k], y: spawns[2 * k + 1], team: 0 }));
  camps.sort((a, b) => colour(a) - colour(b) || a.x - b.x);
  for (const [k, camp] of camps.entries()) camp.team = 2 * k < count ? 0 : 1;
  return camps;
}

/** Rooms enough for the units, who start in formation. */
export function generateField(agents: number, seed: number): Battlefield {
  const [area, spawns] = [AREA_PER_UNIT * agents, Math.max(agents, 100)];
  const rooms = generateLevel({ seed, area, roomSize: ROOM_SIZE, spawns, clearance: SQUAD_REACH });
  const camps = pitchCamps(rooms.spawns, agents);
  const posts = Array.from({ length: agents }, (_, unit) => {
    const { x, y } = camps[Math.floor(unit / SQUAD_SIZE)];
    return { x: x + slotX(unit), y: y + slotY(unit) };
  });
  return { ...rooms, camps, posts };
}

import { readFileSync } from "node:fs";
import type { Rooms } from "../examples/scenes/level.ts";

const NO_SIDE = -1;

/** The levels of a Doom WAD, by name: one-sided lines as walls, and things as spawn points. */
export function readWad(path: string): Map<string, Pick<Rooms, "walls" | "spawns">> {
  const file = readFileSync(path);
  if (!/^[IP]WAD$/.test(file.toString("latin1", 0, 4))) throw new Error(`${path} is not a WAD file`);
  const lumps = Array.from({ length: file.readInt32LE(4) }, (_, k) => {
    const entry = file.readInt32LE(8) + 16 * k;
    const [start, size] = [file.readInt32LE(entry), file.readInt32LE(entry + 4)];
    return { name: file.toString("latin1", entry + 8, entry + 16).split("\0")[0], start, size };
  });
  const records = (lump: number, words: number): number[][] =>
    Array.from({ length: lumps[lump].size / (2 * words) }, (_, k) =>
      Array.from({ length: words }, (_, word) => file.readInt16LE(lumps[lump].start + 2 * (k * words + word))),
    );

  const levels = new Map<string, Pick<Rooms, "walls" | "spawns">>();
  lumps.forEach(({ name }, k) => {
    // A level's marker is followed by THINGS, LINEDEFS, SIDEDEFS and VERTEXES.
    if (lumps[k + 1]?.name !== "THINGS") return;
    const vertices = records(k + 4, 2);
    const solid = records(k + 2, 7).filter((line) => line[6] === NO_SIDE);
    const walls = Float64Array.from(
      solid.flatMap(([from, to]) => [...vertices[from & 0xffff], ...vertices[to & 0xffff]]),
    );
    levels.set(name, { walls, spawns: Float64Array.from(records(k + 1, 5).flatMap((thing) => thing.slice(0, 2))) });
  });
  return levels;
}

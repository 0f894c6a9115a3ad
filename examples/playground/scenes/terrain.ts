// Draws levels.
import { Blocks, type Level } from "dodgekit";
import { outlineOf } from "../../battle/outline.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";

const KINDS: [name: string, stops: number, colour: string][] = [
  ["wall", Blocks.all, COLOURS.wall],
  ["water", Blocks.agents, "#1f8fd6"],
];
export const TERRAIN_LEGEND = Object.fromEntries(KINDS.map(([name, , colour]) => [name, colour]));

/** Returns what paints the floor and the walls, by kind and with solids filled. */
export function terrainOf(level: Level): (pen: Pen) => void {
  const layers = KINDS.toReversed().flatMap(([, stops, colour]) =>
    [Blocks.solid, 0].map((solid) => {
      const path = new Path2D(outlineOf(level, stops + solid));
      return { path, colour, solid };
    }),
  );
  return (pen) => {
    pen.box(level.bounds, COLOURS.floor);
    for (const { path, colour, solid } of layers) {
      if (solid) pen.fill(path, faded(colour, 0.3));
      pen.stroke(path, [colour]);
    }
  };
}

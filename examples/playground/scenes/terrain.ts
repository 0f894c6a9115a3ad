// Draws levels.
import { Blocks, type Level } from "dodgekit";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";

const KINDS: [name: string, stops: number, colour: string][] = [
  ["wall", Blocks.all, COLOURS.wall],
  ["water", Blocks.agents, "#1f8fd6"],
];
export const TERRAIN_LEGEND = Object.fromEntries(KINDS.map(([name, , colour]) => [name, colour]));

/** Chains the walls of closed outlines into rings, so that they can be filled. An even number meet at every corner. */
export function outline(walls: ArrayLike<number>): Path2D {
  const cornerOf = (end: number): string => `${walls[2 * end]} ${walls[2 * end + 1]}`;
  const waiting = new Map<string, number>();
  const partner = Int32Array.from({ length: walls.length / 2 }, (_, end) => end);
  for (const end of partner.keys()) {
    const other = waiting.get(cornerOf(end));
    if (other === undefined) waiting.set(cornerOf(end), end);
    else if (waiting.delete(cornerOf(end))) [partner[end], partner[other]] = [other, end];
  }
  const path = new Path2D();
  const drawn = new Uint8Array(walls.length / 4);
  for (const wall of drawn.keys()) {
    if (!drawn[wall]) path.moveTo(walls[4 * wall], walls[4 * wall + 1]);
    for (let end = 2 * wall + 1; !drawn[end >> 1]; end = partner[end] ^ 1) {
      drawn[end >> 1] = 1;
      path.lineTo(walls[2 * end], walls[2 * end + 1]);
    }
  }
  return path;
}

/** Returns what paints the floor and the walls, by kind and with solids filled. */
export function terrainOf({ walls, blocks, bounds }: Level): (pen: Pen) => void {
  const layers = KINDS.toReversed().flatMap(([, stops, colour]) =>
    [Blocks.solid, 0].map((solid) => {
      const path = outline(walls.filter((_, k) => blocks[k >> 2] === stops + solid));
      return { path, colour, solid };
    }),
  );
  return (pen) => {
    pen.box(bounds, COLOURS.floor);
    for (const { path, colour, solid } of layers) {
      if (solid) pen.fill(path, faded(colour, 0.3));
      pen.stroke(path, [colour]);
    }
  };
}

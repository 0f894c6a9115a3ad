import { Blocks, type Level } from "dodgekit";

/**
 * The walls of one kind as SVG path data, chained into rings so that they can be filled. A wall is followed backwards
 * only where none leads on, so solids keep their winding.
 */
export function outlineOf({ walls, blocks }: Pick<Level, "walls"> & Partial<Level>, kind: number = Blocks.all): string {
  const cornerOf = (end: number): string => `${walls[2 * end]} ${walls[2 * end + 1]}`;
  const undrawn = new Set<number>();
  const endsAt = new Map<string, number[]>();
  for (let wall = 0; 4 * wall < walls.length; wall++) if ((blocks?.[wall] ?? Blocks.all) === kind) undrawn.add(wall);
  for (const end of [1, 0].flatMap((side) => [...undrawn].map((wall) => 2 * wall + side))) {
    if (!endsAt.get(cornerOf(end))?.push(end)) endsAt.set(cornerOf(end), [end]);
  }
  const steps: string[] = [];
  for (const wall of undrawn) {
    steps.push(`M${cornerOf(2 * wall)}`);
    for (let from: number | undefined = 2 * wall; from !== undefined; ) {
      undrawn.delete(from >> 1);
      steps.push(`L${cornerOf(from ^ 1)}`);
      from = endsAt.get(cornerOf(from ^ 1))?.findLast((end) => undrawn.has(end >> 1));
    }
  }
  return steps.join("");
}

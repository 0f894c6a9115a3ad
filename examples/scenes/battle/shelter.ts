// Which walls shelter from a blast, for the battle's own hit detection.
import type { Battlefield } from "./battlefield.ts";

const CELLS_ACROSS = 128;
/** The library's `Blocks.shots`. */
const STOPS_SHOTS = 2;

/** Positive where c is to the left of the line from a to b. */
const side = (ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number =>
  (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);

/** The walls that stop shots, each in all the cells of a grid that its box touches. */
export class Shelter {
  private readonly walls: Float64Array;
  private readonly cell: number;
  private readonly cells = new Map<number, number[]>();

  constructor({ walls, blocks, bounds }: Pick<Battlefield, "walls" | "blocks" | "bounds">) {
    this.walls = walls;
    this.cell = Math.max(bounds[2], bounds[3]) / CELLS_ACROSS;
    for (let at = 0; at < walls.length; at += 4) {
      if (blocks && !(blocks[at / 4] & STOPS_SHOTS)) continue;
      for (const key of this.cellsRound(walls[at], walls[at + 1], walls[at + 2], walls[at + 3])) {
        if (!this.cells.get(key)?.push(at)) this.cells.set(key, [at]);
      }
    }
  }

  /** Whether a wall lies between two points. */
  parts(ax: number, ay: number, bx: number, by: number): boolean {
    const crosses = (at: number): boolean => {
      const [cx, cy, dx, dy] = this.walls.subarray(at, at + 4);
      const straddled = side(cx, cy, dx, dy, ax, ay) * side(cx, cy, dx, dy, bx, by) < 0;
      return straddled && side(ax, ay, bx, by, cx, cy) * side(ax, ay, bx, by, dx, dy) <= 0;
    };
    return this.cellsRound(ax, ay, bx, by).some((key) => this.cells.get(key)?.some(crosses));
  }

  private cellsRound(ax: number, ay: number, bx: number, by: number): number[] {
    const { cell } = this;
    const keys: number[] = [];
    for (let row = Math.floor(Math.min(ay, by) / cell); row <= Math.max(ay, by) / cell; row++) {
      for (let column = Math.floor(Math.min(ax, bx) / cell); column <= Math.max(ax, bx) / cell; column++) {
        keys.push(row * CELLS_ACROSS + column);
      }
    }
    return keys;
  }
}

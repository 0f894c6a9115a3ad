import type { Point } from "../runtime/types.ts";
import { remember } from "./remember.ts";
import { type EdgeSink, traceCells } from "./trace.ts";

/** Cells along the side of a patch. */
const PATCH = 32;

interface Patch {
  readonly column: number;
  readonly row: number;
  readonly kinds: Uint8Array;
}

/**
 * What each cell of an endless grid stops, over all the layers that share it. Only patches with something in them are
 * kept, so the cost does not depend on how far apart they are.
 */
export class Mosaic {
  private readonly origin: Point;
  private readonly size: Point;
  private readonly patches = new Map<string, Patch>();
  private last: Patch | undefined;

  constructor(origin: Point, size: Point) {
    this.origin = origin;
    this.size = size;
  }

  paint(column: number, row: number, kind: number): void {
    const x = column & (PATCH - 1);
    const y = row & (PATCH - 1);
    if (this.last?.column !== column - x || this.last.row !== row - y) this.last = this.patchAt(column - x, row - y);
    this.last.kinds[y * PATCH + x] |= kind;
  }

  /** Outlines each patch alone, which leaves seams between them. */
  trace(emit: EdgeSink): void {
    const { origin, size } = this;
    for (const { column, row, kinds } of this.patches.values()) {
      const xOf = (x: number): number => origin.x + (column + x) * size.x;
      const yOf = (y: number): number => origin.y + (row + y) * size.y;
      traceCells(kinds, PATCH, (x1, y1, x2, y2, kind) => emit(xOf(x1), yOf(y1), xOf(x2), yOf(y2), kind));
    }
  }

  private patchAt(column: number, row: number): Patch {
    return remember(this.patches, `${column} ${row}`, () => ({ column, row, kinds: new Uint8Array(PATCH * PATCH) }));
  }
}

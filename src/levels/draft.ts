import { describe } from "../runtime/input/values.ts";
import type { Point } from "../runtime/types.ts";
import { Blocks, type Level, type LevelObject } from "../world/index.ts";
import type { Fields } from "./fields.ts";
import { checkCallback, checkKind } from "./kinds.ts";
import { CELLS, checkLimit, EDGES, ITEMS, SIDE } from "./limits.ts";
import { Mosaic } from "./mosaic.ts";
import type { Outline } from "./outline.ts";
import { remember } from "./remember.ts";
import { Seams } from "./seams.ts";
import type { EdgeSink } from "./trace.ts";
import type { LevelItem, LevelOptions, TileLevel } from "./types.ts";
import { WallList } from "./wall-list.ts";

/** Makes a cell of a layer stop `kind`, besides what other layers made it stop. */
export type Brush = (column: number, row: number, kind: number) => void;

export const listed = (names: Iterable<string>): string => [...new Set(names)].map(describe).join(", ") || "none";

/** The box round some boxes. */
export function boundsOf(boxes: readonly Level["bounds"][]): Level["bounds"] {
  const { min, max } = Math;
  return boxes.reduce((a, b) => [min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])]);
}

/** A level while a reader fills it in. Tiles are merged with each other; an object keeps its own walls. */
export class Draft {
  private readonly blocks: LevelOptions["blocks"];
  private readonly walls = new WallList();
  private readonly seams = new Seams();
  private readonly mosaics = new Map<string, Mosaic>();
  private readonly objects: LevelObject[] = [];
  private cells = 0;
  private items = 0;
  private edges = 0;

  constructor({ blocks }: LevelOptions) {
    checkCallback("options.blocks", blocks);
    this.blocks = blocks;
  }

  /** What an item stops. Where the file leaves the default in `doubt`, only the user can say. */
  kindOf(item: LevelItem, usually: boolean, doubt?: string): number {
    checkLimit("the level", ++this.items, ITEMS);
    const usual = usually ? Blocks.all : 0;
    const call = (): string => `what options.blocks returns in layer ${describe(item.layer)}`;
    if (this.blocks) return checkKind(call, this.blocks(item, usual));
    if (doubt) throw new RangeError(`${doubt}; say what blocks with options.blocks`);
    return usual;
  }

  /** The size of a layer, which counts towards the limits before any of its cells is unpacked. */
  claimCells(layer: Fields, columnsKey: string, rowsKey: string): [columns: number, rows: number] {
    const [columns, rows] = [layer.whole(columnsKey), layer.whole(rowsKey)];
    this.cells += columns * rows;
    checkLimit(layer.where, Math.max(columns, rows), SIDE);
    checkLimit(layer.where, this.cells, CELLS);
    return [columns, rows];
  }

  /** For a layer whose cell (0, 0) starts at `origin`. Layers that are whole cells apart share a mosaic. */
  brushFor(origin: Point, size: Point): Brush {
    const [left, top] = [Math.floor(origin.x / size.x), Math.floor(origin.y / size.y)];
    const rest = { x: origin.x - left * size.x, y: origin.y - top * size.y };
    const mosaic = remember(this.mosaics, `${rest.x} ${rest.y} ${size.x} ${size.y}`, () => new Mosaic(rest, size));
    return (column, row, kind) => mosaic.paint(left + column, top + row, kind);
  }

  /** A tile's outlines, moved by (x, y). */
  addTile(outlines: readonly Outline[], x: number, y: number, kind: number): void {
    for (const outline of outlines) this.addEdges(outline, x, y, kind, outline.closed ? this.addFace : this.addWall);
  }

  addObject({ name, type, properties }: LevelItem, centre: Point, outlines: readonly Outline[], kind: number): void {
    const first = this.walls.count;
    for (const outline of outlines) {
      this.addEdges(outline, 0, 0, outline.closed ? kind | Blocks.solid : kind, this.addWall);
    }
    const walls = new Int32Array(this.walls.count - first).map((_, k) => first + k);
    if (name !== "" || type !== "") this.objects.push({ name, type, x: centre.x, y: centre.y, walls, properties });
  }

  /** `describeLayers` is for the refusal of a level in which nothing blocks. */
  finish(bounds: Level["bounds"], tileSize: Point, describeLayers: () => string): TileLevel {
    for (const mosaic of this.mosaics.values()) mosaic.trace(this.addFace);
    this.seams.join((x1, y1, x2, y2, kind) => this.walls.add(x1, y1, x2, y2, kind | Blocks.solid));
    if (this.walls.count === 0 && !this.blocks) {
      throw new RangeError(
        `nothing in the level blocks. Its layers are ${describeLayers()}. Put "collision" in the name of one, or say what blocks with options.blocks`,
      );
    }
    return { ...this.walls.finish(), bounds, objects: this.objects, tileSize };
  }

  private addEdges({ corners, closed }: Outline, x: number, y: number, kind: number, add: EdgeSink): void {
    for (let k = 0; k < (closed ? corners.length : corners.length - 1); k++) {
      const from = corners[k];
      const to = corners[(k + 1) % corners.length];
      add(x + from.x, y + from.y, x + to.x, y + to.y, kind);
    }
  }

  private readonly addWall: EdgeSink = (x1, y1, x2, y2, blocks) => {
    checkLimit("the level", ++this.edges, EDGES);
    this.walls.add(x1, y1, x2, y2, blocks);
  };

  private readonly addFace: EdgeSink = (x1, y1, x2, y2, kind) => {
    if (this.seams.take(x1, y1, x2, y2, kind)) checkLimit("the level", ++this.edges, EDGES);
    else this.addWall(x1, y1, x2, y2, kind | Blocks.solid);
  };
}

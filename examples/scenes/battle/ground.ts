// A level from a file as a battlefield: scaled so that a tile is 1 long, and searched for room to stand.
import { Arena, Blocks, nearestFreePlace, type Point, type TileLevel, wallsFromPolygons } from "dodgekit";
import { seededRandom } from "../random.ts";
import { INFANTRY, type Post, TANK } from "./army.ts";
import { type Battlefield, SQUAD_SIZE, SQUADS_PER_TANK } from "./battlefield.ts";

/** In a level with more tiles than this along a side, the units keep to a part of it. */
const MOST_TILES_ACROSS = 512;
/** A part of the level with fewer tiles than this is passed over for a larger one, whatever is in it. */
const ROOMY = 4 * SQUAD_SIZE;
/** So many tiles are nearer to a camp than its rival is. */
const TILES_BETWEEN_RIVALS = 120;

/** The tiles that are searched: `length` of them from `first`, about the middle wall. */
function windowOf(walls: Float64Array, axis: number, extent: number): [first: number, length: number] {
  const places = walls.filter((_, k) => k % 4 === axis).sort();
  const length = Math.min(Math.floor(extent), MOST_TILES_ACROSS);
  const first = Math.round(places[places.length >> 1] - length / 2);
  return [Math.max(Math.min(first, Math.floor(extent) - length), 0), length];
}

export class Ground {
  /** Pixels to a length of the battle, and the pixel at its origin. */
  readonly scale: number;
  readonly origin: Point;
  /**
   * The tiles where the battle is. Of the parts that a unit can walk about, that is the one with the most of the
   * level's objects, and else the largest: the void round a dungeon is free too, and often larger.
   */
  readonly cells: number[];
  private readonly outline: Pick<Battlefield, "walls" | "blocks" | "bounds">;
  private readonly arena: Arena;
  private readonly corner: Point;
  private readonly columns: number;
  /** For each tile, the walk to the next along x, and then those along y: Infinity where it is clear. */
  private readonly walks: Float64Array[];

  constructor({ walls, blocks, bounds, objects, tileSize }: TileLevel) {
    this.scale = Math.min(tileSize.x, tileSize.y);
    this.origin = { x: bounds[0], y: bounds[1] };
    const scaled = (value: number, k: number): number => (value - bounds[k % 2]) / this.scale;
    const [, , width, height] = bounds.map(scaled);
    const fence = wallsFromPolygons([[0, 0, width, 0, width, height, 0, height]]);
    this.outline = {
      walls: Float64Array.from([...walls.map(scaled), ...fence]),
      blocks: Uint8Array.from([...blocks, ...Array(4).fill(Blocks.all)]),
      bounds: [0, 0, width, height],
    };
    const [[left, columns], [top, rows]] = [width, height].map((extent, axis) =>
      windowOf(this.outline.walls, axis, extent),
    );
    this.corner = { x: left, y: top };
    this.columns = columns;

    this.arena = new Arena(this.outline);
    const centres = Array.from({ length: columns * rows }, (_, cell) => this.centreOf(cell));
    const [x, y] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    this.walks = [0, 1].map((dy) => {
      const rays = { x, y, dx: 1 - dy, dy, range: 1, radius: INFANTRY.radius };
      return this.arena.raycastAll(rays, undefined, { blocks: Blocks.agents }).distance;
    });
    const marks = new Set(objects.map((object) => this.cellAt(scaled(object.x, 0), scaled(object.y, 1))));
    const seen = new Set<number>();
    const parts = centres.flatMap((_, cell) => (seen.has(cell) ? [] : [[...this.spread(cell, seen)]]));
    const ranked = parts
      .filter((cells) => cells.length > 1)
      .map((cells) => ({ cells, marks: cells.length < ROOMY ? 0 : cells.filter((cell) => marks.has(cell)).length }))
      .sort((a, b) => b.marks - a.marks || b.cells.length - a.cells.length);
    // The inside of a solid can be walked about too.
    this.cells = ranked.find(({ cells }) => this.isFree(cells[0], 0))?.cells ?? [];
  }

  /** The most units that leave each other room to move. */
  get capacity(): number {
    return this.cells.length >> 1;
  }

  /** Squads come in rival pairs, a short walk apart so that they meet even in a maze. */
  battlefieldFor(agents: number, seed: number): Battlefield {
    const random = seededRandom(seed);
    const anywhere = (): number => this.cells[Math.floor(random(0, this.cells.length))];
    const posts: Post[] = [];
    const taken = new Set<number>();
    for (let squad = 0, site = 0; posts.length < agents; squad++) {
      const team = squad % 2;
      const end = Math.min(posts.length + SQUAD_SIZE, agents);
      site = team === 0 ? anywhere() : this.awayFrom(site);
      const hasTank = (squad >> 1) % SQUADS_PER_TANK === 0 && end % SQUAD_SIZE === 0;
      const lot = hasTank ? this.park(site, taken) : undefined;
      if (lot !== undefined) posts.push({ ...this.centreOf(lot), team, build: TANK });
      for (const cell of this.spread(site, new Set())) {
        if (posts.length === end) break;
        if (!taken.has(cell)) posts.push({ ...this.centreOf(cell), team, build: INFANTRY });
        taken.add(cell);
      }
    }
    const spots = Array.from({ length: Math.max(agents, 100) }, () => this.centreOf(anywhere()));
    const spawns = Float64Array.from(spots.flatMap(({ x, y }) => [x, y]));
    return { ...this.outline, spawns, posts };
  }

  /** Takes a tile near `site` with room for a tank, and the four beside it. In narrow ways there is none. */
  private park(site: number, taken: Set<number>): number | undefined {
    let passed = 0;
    for (const cell of this.spread(site, new Set())) {
      if (++passed > ROOMY) break;
      const under = [0, 1, -1, this.columns, -this.columns].map((step) => cell + step);
      if (under.some((tile) => taken.has(tile)) || !this.isFree(cell, TANK.radius)) continue;
      for (const tile of under) taken.add(tile);
      return cell;
    }
    return undefined;
  }

  private isFree(cell: number, radius: number): boolean {
    const { x, y } = this.centreOf(cell);
    const nearest = nearestFreePlace(this.arena, { x, y, radius });
    return nearest?.x === x && nearest.y === y;
  }

  private awayFrom(start: number): number {
    let [last, passed] = [start, 0];
    for (last of this.spread(start, new Set())) if (++passed === TILES_BETWEEN_RIVALS) break;
    return last;
  }

  private centreOf(cell: number): Point {
    const { corner, columns } = this;
    return { x: corner.x + (cell % columns) + 0.5, y: corner.y + Math.floor(cell / columns) + 0.5 };
  }

  private cellAt(x: number, y: number): number {
    const column = Math.floor(x - this.corner.x);
    return column >= 0 && column < this.columns ? Math.floor(y - this.corner.y) * this.columns + column : -1;
  }

  /** The tiles not yet `seen` that can be walked to from `start`, nearest first. */
  private *spread(start: number, seen: Set<number>): Iterable<number> {
    const { columns, walks } = this;
    const queue = [start];
    seen.add(start);
    for (const cell of queue) {
      yield cell;
      for (const step of [1, -1, columns, -columns]) {
        const [next, axis] = [cell + step, Math.abs(step) === columns ? 1 : 0];
        const wraps = axis === 0 && Math.max(cell, next) % columns === 0;
        if (wraps || next >= walks[0].length || seen.has(next) || walks[axis][Math.min(cell, next)] !== Infinity)
          continue;
        seen.add(next);
        queue.push(next);
      }
    }
  }
}

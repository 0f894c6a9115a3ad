import { type Random, randomDirection, seededRandom } from "./random.ts";

export interface RoomOptions {
  seed?: number;
  /** About how many walls. Default 1,000. */
  walls?: number;
  /** About how much floor, in square units. It takes the place of `walls`. */
  area?: number;
  /** The side of a room's plot. Doorways are at least an eighth of it wide, and so are the ways round pillars. Default 32. */
  roomSize?: number;
  /** How many spawn points. Default 200. */
  spawns?: number;
  /** The least distance from a spawn point to a wall; at most an eighth of `roomSize`. Default 1. */
  clearance?: number;
}

/** Closed rooms, each reachable from every other. What lies between the rooms and inside pillars is sealed. */
export interface Rooms {
  /** x1, y1, x2, y2 per wall. */
  walls: Float64Array;
  bounds: [minX: number, minY: number, maxX: number, maxY: number];
  /** x, y per point, spread evenly over the rooms. */
  spawns: Float64Array;
}

type Corner = [x: number, y: number];

interface Room {
  /** Its box, anticlockwise from the least corner. Side k runs from corner k to the next. */
  corners: Corner[];
  /** The posts of each side's doorway, in the side's direction. */
  doors: (Corner[] | undefined)[];
  /** Convex and anticlockwise, as if the doors were shut. */
  floor: Corner[];
  pillars: Corner[][];
}

const WALLS_PER_ROOM = 19.5;
const FLOOR_SHARE = 0.72;

function between([ax, ay]: Corner, [bx, by]: Corner, share: number): Corner {
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

function pillar(random: Random, x: number, y: number, reach: number): Corner[] {
  const [ux, uy] = random() < 0.5 ? [1, 0] : randomDirection(random);
  const [long, short] = [random(0.4, 0.7) * reach, random(0.15, 0.7) * reach];
  const corner = (u: number, v: number): Corner => [x + u * ux - v * uy, y + u * uy + v * ux];
  return [corner(-long, -short), corner(long, -short), corner(long, short), corner(-long, short)];
}

function room(random: Random, column: number, row: number, size: number): Room {
  const [left, bottom] = [column, row].map((plot) => (plot + random(0.02, 0.12)) * size);
  const [right, top] = [column, row].map((plot) => (plot + random(0.88, 0.98)) * size);
  const pillars: Corner[][] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    const [x, y] = [column + (quarter & 1 ? 0.65 : 0.35), row + (quarter & 2 ? 0.65 : 0.35)];
    if (random() < 0.4) pillars.push(pillar(random, x * size, y * size, 0.085 * size));
  }
  const corners: Corner[] = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  return { corners, doors: [], floor: [], pillars };
}

/** Opens side `side` of one room and the facing side of the next, and gives the walls of the passage between. */
function connect(random: Random, from: Room, to: Room, side: number): number[] {
  const middle = random(0.38, 0.62);
  const half = random(0.1, 0.17);
  const open = ({ corners, doors }: Room, k: number, at: number): Corner[] => {
    doors[k] = [at - half, at + half].map((share) => between(corners[k], corners[(k + 1) % 4], share));
    return doors[k];
  };
  const [near, far] = [open(from, side, middle), open(to, (side + 2) % 4, 1 - middle)];
  return [...near[0], ...far[1], ...near[1], ...far[0]];
}

/** Joins the rooms by a random spanning tree, and by half of the other passages for loops. */
function passages(random: Random, rooms: Room[], columns: number): number[] {
  const links = rooms.flatMap((_, k) => [
    ...((k + 1) % columns > 0 ? [{ from: k, to: k + 1, side: 1, order: random() }] : []),
    ...(k + columns < rooms.length ? [{ from: k, to: k + columns, side: 2, order: random() }] : []),
  ]);
  const leaders = rooms.map((_, k) => k);
  const leader = (start: number): number => {
    let k = start;
    while (leaders[k] !== k) k = leaders[k] = leaders[leaders[k]];
    return k;
  };
  return links
    .sort((a, b) => a.order - b.order)
    .flatMap(({ from, to, side }) => {
      if (leader(from) === leader(to) && random() < 0.5) return [];
      leaders[leader(from)] = leader(to);
      return connect(random, rooms[from], rooms[to], side);
    });
}

/** Cuts some of a room's corners off, and gives its walls. */
function enclose(random: Random, { corners, doors, floor, pillars }: Room): number[] {
  corners.forEach((corner, k) => {
    if (random() < 0.6) floor.push(corner);
    else for (const step of [3, 1]) floor.push(between(corner, corners[(k + step) % 4], random(0.08, 0.19)));
    floor.push(...(doors[k] ?? []));
  });
  const isDoor = (corner: Corner): boolean => doors.some((door) => door?.[0] === corner);
  return [floor, ...pillars].flatMap((ring) =>
    ring.flatMap((corner, k) => (isDoor(corner) ? [] : [...corner, ...ring[(k + 1) % ring.length]])),
  );
}

/** How far inside a convex ring a point is; outside it, minus a distance that is no more than the true one. */
function depth(ring: Corner[], x: number, y: number): number {
  return ring.reduce((least, [ax, ay], k) => {
    const [ex, ey] = [ring[(k + 1) % ring.length][0] - ax, ring[(k + 1) % ring.length][1] - ay];
    return Math.min(least, (ex * (y - ay) - ey * (x - ax)) / Math.sqrt(ex * ex + ey * ey));
  }, Infinity);
}

function spawn(random: Random, { corners, floor, pillars }: Room, clearance: number): Corner {
  for (;;) {
    const [x, y] = [0, 1].map((axis) => random(corners[0][axis], corners[2][axis]));
    if (depth(floor, x, y) >= clearance && pillars.every((ring) => depth(ring, x, y) <= -clearance)) return [x, y];
  }
}

/** Rooms, passages, pillars and slanted walls. The same options give the same level on every engine. */
export function generateLevel(options: RoomOptions = {}): Rooms {
  const { seed = 1, walls = 1000, area, roomSize = 32, spawns = 200, clearance = 1 } = options;
  if (!(clearance <= roomSize / 8)) throw new RangeError(`a clearance of ${clearance} needs a larger roomSize`);
  const random = seededRandom(seed);
  const wanted = area === undefined ? walls / WALLS_PER_ROOM : area / (FLOOR_SHARE * roomSize * roomSize);
  const columns = Math.max(1, Math.ceil(Math.sqrt(wanted)));
  const rows = Math.max(1, Math.round(wanted / columns));
  const rooms = Array.from({ length: columns * rows }, (_, k) => {
    return room(random, k % columns, Math.floor(k / columns), roomSize);
  });
  const segments = passages(random, rooms, columns).concat(rooms.flatMap((each) => enclose(random, each)));
  const points = Array.from({ length: spawns }, () => {
    return spawn(random, rooms[Math.floor(random(0, rooms.length))], clearance);
  });
  return {
    walls: Float64Array.from(segments),
    bounds: [0, 0, columns * roomSize, rows * roomSize],
    spawns: Float64Array.from(points.flat()),
  };
}

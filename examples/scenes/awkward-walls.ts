import { generateLevel } from "./level.ts";
import { randomDirection, seededRandom } from "./random.ts";

/** Sets of about `count` walls that defeat a uniform grid or a tree of boxes. Most lie in the square from 0 to 100. */
export function awkwardWalls(count: number, seed: number): Record<string, number[]> {
  const random = seededRandom(seed);
  const repeat = (times: number, wall: (k: number) => number[]): number[] =>
    Array.from({ length: times }, (_, k) => wall(k)).flat();
  const rooms = (walls: number, side: number): number[] => {
    const level = generateLevel({ seed, walls, spawns: 0 });
    return Array.from(level.walls, (value) => (value * side) / level.bounds[2]);
  };
  const across = (x: number, y: number, back: number, ahead: number): number[] => {
    const [dx, dy] = randomDirection(random);
    return [x - back * dx, y - back * dy, x + ahead * dx, y + ahead * dy];
  };
  return {
    "one dense room in a huge level": rooms(count / 2, 100).concat(rooms(count / 2, 1e6)),
    "one far-off wall": rooms(count, 100).concat(1e12, 1e12, 1e12, 2e12),
    "long parallel diagonals": repeat(count, () => {
      const shift = random(-50, 50);
      return [shift, -shift, 100 + shift, 100 - shift];
    }),
    "long crossing walls": repeat(count, () => across(random(0, 100), random(0, 100), 70, 70)),
    "spokes of one hub": repeat(count, () => across(50, 50, 0, 50)),
  };
}

import { randomDirection, seededRandom } from "../../examples/scenes/random.ts";
import { Storm } from "../../examples/scenes/storm.ts";
import { formatCount, type Measurement, race, timeOnce } from "../harness.ts";
import { Arena, Blocks, findPath, nearestFreePlace, wallsFromPolygons } from "../library.ts";

const ROCK = Blocks.all + Blocks.solid;
/** A box has four walls of four numbers. */
const BOX = 16;
const random = seededRandom(1);

/** Boxes in rows, one to each lot, with streets between them. */
function town(across: number, lot: number): Float64Array {
  const boxes = Array.from({ length: across * across }, (_, k) => {
    const [x, y] = [lot * (k % across), lot * Math.floor(k / across)];
    const [toX, toY] = [x + lot * random(0.3, 0.6), y + lot * random(0.3, 0.6)];
    return [x, y, toX, y, toX, toY, x, toY];
  });
  return wallsFromPolygons(boxes);
}

/** Nudges some boxes of `walls`, and returns what `moveWalls` takes. */
function shove(walls: Float64Array, boxes: readonly number[]): [indices: number[], walls: number[]] {
  const ends = boxes.flatMap((box) => {
    const shift = random(-0.01, 0.01);
    return Array.from({ length: BOX }, (_, k) => {
      walls[BOX * box + k] += shift;
      return walls[BOX * box + k];
    });
  });
  return [boxes.flatMap((box) => [0, 1, 2, 3].map((side) => 4 * box + side)), ends];
}

function* amongManyWalls(): Iterable<Measurement> {
  const across = 71;
  const walls = town(across, 10);
  const size = `${formatCount(walls.length / 4)} walls`;
  const [edited, rebuilt] = [new Arena({ walls }), new Arena({ walls })];
  const rays = Array.from({ length: 500 }, () => {
    const [dx, dy] = randomDirection(random);
    return { x: random(0, 700), y: random(0, 700), dx, dy, range: 60 };
  });
  const anyBox = (): number => Math.floor(random(0, across * across));
  const boxOnTheWay = (): number => across * Math.floor(random(31, 34)) + Math.floor(random(31, 35));
  const frame = (arena: Arena, edit: () => void) => () => {
    edit();
    arena.raycastAll(rays);
    findPath(arena, { x: 308, y: 308, radius: 0.5 }, { x: 348, y: 338 });
  };
  const ms = race({
    wasm: frame(edited, () => edited.moveWalls(...shove(walls, [boxOnTheWay()]))),
    setWalls: frame(rebuilt, () => rebuilt.setWalls(walls)),
  });
  yield { work: `an edit, 500 rays and a path, ${size}`, ms };

  const times = Array.from({ length: 5000 }, () => {
    return timeOnce(() => {
      edited.moveWalls(...shove(walls, [anyBox()]));
      edited.raycast(rays[0]);
    });
  });
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const note = `mean of 5,000, anywhere; the slowest took ${Math.max(...times).toFixed(1)} ms`;
  yield { work: `moveWalls of a box and one ray, ${size}`, ms: { js: mean }, note };
  rebuilt.setWalls(walls);
  const after = race({ wasm: () => edited.raycastAll(rays), afresh: () => rebuilt.raycastAll(rays) });
  yield { work: `500 rays after those edits, ${size}`, ms: after };
}

/** A storm among `across` squared solids, with its agents moved out of them. */
function stormInTown(count: number, across: number): { storm: Storm; walls: Float64Array; arena: Arena } {
  const storm = new Storm(count);
  const walls = town(across, storm.bounds[2] / across);
  const arena = new Arena({ walls, blocks: ROCK, bounds: storm.bounds });
  const { x, y } = storm.agents;
  for (let i = 0; i < count; i++) {
    const place = nearestFreePlace(arena, { x: x[i], y: y[i], radius: 0.6 });
    if (place) [x[i], y[i]] = [place.x, place.y];
  }
  return { storm, walls, arena };
}

function movingWalls(): Measurement {
  const { storm, walls, arena } = stormInTown(1000, 20);
  const still = new Arena({ walls, blocks: ROCK, bounds: storm.bounds });
  const [movers, out] = [Array.from({ length: 25 }, (_, k) => 16 * k + 3), {}];
  const poses = [shove(walls, movers), shove(walls, movers)];
  const moveAndDodge = (): unknown => {
    arena.moveWalls(...poses.reverse()[0]);
    return arena.dodge(storm.agents, storm.threats, undefined, out);
  };
  const ms = race({
    wasm: moveAndDodge,
    "dodge alone": () => still.dodge(storm.agents, storm.threats, undefined, out),
  });
  return { work: `100 of ${formatCount(walls.length / 4)} solid walls move, and 1,000 dodge`, ms };
}

function* solids(): Iterable<Measurement> {
  const { storm, walls, arena } = stormInTown(10_000, 40);
  const [hollow, out] = [new Arena({ walls, bounds: storm.bounds }), {}];
  const dodge = (on: Arena) => () => on.dodge(storm.agents, storm.threats, undefined, out);
  const size = `${formatCount(walls.length / 4)} solid walls`;
  yield { work: `dodge, 10,000 agents, ${size}`, ms: race({ wasm: dodge(arena), "not solid": dodge(hollow) }) };
  const buried = { x: walls[BOX * 420] + 1, y: walls[BOX * 420 + 1] + 1.2, radius: 0.5 };
  yield { work: `nearestFreePlace from inside, ${size}`, ms: race({ js: () => nearestFreePlace(arena, buried) }, 3) };
}

export default function* (): Iterable<Measurement> {
  yield* amongManyWalls();
  yield movingWalls();
  yield* solids();
}

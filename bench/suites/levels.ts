import { execFileSync } from "node:child_process";
import { deflateSync } from "node:zlib";
import { seededRandom } from "../../examples/scenes/random.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { levelFromLdtk, levelFromTiled } from "../library.ts";

/** Tiles along a side, for a million tiles and for a tenth of that. */
const [LARGE, SMALL] = [1000, 316];
/** Tile 1 is floor, 2 is rock, and 3 is a ramp, which blocks by its shape. */
const TILESET = `<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="3">
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile></tileset>`;

/** Rooms of 16 tiles with doorways, and one tile in fifty a rock or a ramp. */
function dungeon(side: number): (x: number, y: number) => number {
  const random = seededRandom(1);
  const cells = Array.from({ length: side * side }, (_, k) => {
    const [x, y] = [(k % side) % 16, Math.floor(k / side) % 16];
    if ((x === 0 || y === 0) && Math.abs(x + y - 8) > 1) return 2;
    return random() < 0.02 ? Math.floor(random(2, 4)) : 1;
  });
  return (x, y) => (x < side && y < side ? cells[y * side + x] : 0);
}

function square(at: (x: number, y: number) => number, side: number, left = 0, top = 0): number[] {
  return Array.from({ length: side * side }, (_, k) => at(left + (k % side), top + Math.floor(k / side)));
}

const zlib = (cells: number[]): string => deflateSync(Uint32Array.from(cells)).toString("base64");

function tmx(side: number, encoding: string, data: string): string {
  const size = `width="${side}" height="${side}"`;
  return `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16" infinite="${Number(data.startsWith("<"))}">
${TILESET}<layer name="Ground" ${size}><data ${encoding}>${data}</data></layer></map>`;
}

function chunks(side: number): string {
  const [at, across] = [dungeon(side), Math.ceil(side / 16)];
  return Array.from({ length: across * across }, (_, k) => {
    const [x, y] = [16 * (k % across), 16 * Math.floor(k / across)];
    return `<chunk x="${x}" y="${y}" width="16" height="16">${zlib(square(at, 16, x, y))}</chunk>`;
  }).join("");
}

function ldtk(side: number): string {
  const intGridCsv = square(dungeon(side), side).map((cell) => cell - 1);
  const layer = { __identifier: "Walls", __type: "IntGrid", __gridSize: 16, __cWid: side, __cHei: side, intGridCsv };
  return JSON.stringify({ identifier: "Level", pxWid: 16 * side, pxHei: 16 * side, layerInstances: [layer] });
}

const ZLIB = 'encoding="base64" compression="zlib"';
const READERS = { levelFromTiled, levelFromLdtk };
const CASES: [reader: keyof typeof READERS, form: string, save: (side: number) => string][] = [
  ["levelFromTiled", "zlib", (side) => tmx(side, ZLIB, zlib(square(dungeon(side), side)))],
  ["levelFromTiled", "CSV", (side) => tmx(side, 'encoding="csv"', square(dungeon(side), side).join())],
  ["levelFromTiled", "zlib chunks", (side) => tmx(side, ZLIB, chunks(side))],
  ["levelFromLdtk", "IntGrid", ldtk],
];

/** How far one reading raises the peak memory of a process that has done nothing else, in megabytes. */
function peakOf(reader: string, file: string): number {
  const program = `import { readFileSync } from "node:fs"; import { ${reader} as read } from "dodgekit";
    const [file, before] = [readFileSync(0), process.memoryUsage.rss()];
    read(file);
    console.log(1024 * process.resourceUsage().maxRSS - before);`;
  // Through a shell, since a child's peak starts from that of the process that forked it.
  const output = execFileSync("sh", ["-c", '"$0" --input-type=module -e "$1"; exit $?', process.execPath, program], {
    input: file,
  });
  return Number(output) / 1e6;
}

export default function* (): Iterable<Measurement> {
  for (const [reader, form, save] of CASES) {
    const [read, large, small] = [READERS[reader], save(LARGE), save(SMALL)];
    const ms = race({ js: () => read(large), tenth: () => read(small) }, 5);
    const [peak, tenth] = [large, small].map((file) => peakOf(reader, file).toFixed(0));
    const growth = `${(ms.js / ms.tenth).toFixed(1)}x the time of a tenth`;
    const note = `${formatCount(read(large).blocks.length)} walls; ${growth}; peak ${peak} MB, and ${tenth} MB for a tenth`;
    yield { work: `${reader}, 1,000 x 1,000 tiles, ${form}`, ms: { js: ms.js }, note };
  }
}

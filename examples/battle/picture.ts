// How the level was read and where the units went, as SVG. It keeps the level's own coordinates, with y down.
import { Blocks, type Level, type Point } from "dodgekit";
import type { Battle } from "../scenes/battle/battle.ts";
import { BATTLE_LEGEND, drawBattle, short } from "./draw-battle.ts";
import { KINDS } from "./flags.ts";
import { outlineOf } from "./outline.ts";
import type { Trails } from "./trails.ts";

/** In the picture's pixels. */
const [SIDE, LEAST_WIDTH, MARGIN, HEADER, FONT] = [1200, 720, 16, 52, 12];
const MOST_LABELS = 200;
const COLOURS: Record<string, string> = { walls: "#39424e", water: "#1f8fd6", glass: "#12a594", smoke: "#9a6fd0" };

export interface Scene {
  title: string;
  level: Pick<Level, "walls" | "bounds"> & Partial<Level>;
  /** Takes the battle to the level: its length for one of the battle's, and where the battle's origin is. */
  frame?: { scale: number; origin: Point };
  fight?: { battle: Battle; trails: Trails };
}

/** The user's words, as text and nothing else. XML cannot hold control characters even as references. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function drawWalls(level: Scene["level"], pixel: number): { name: string; paths: string[] }[] {
  const kinds = Object.keys(COLOURS).map((name) => {
    const paths = [Blocks.solid, 0].flatMap((solid) => {
      const [path, colour] = [outlineOf(level, KINDS[name] + solid), COLOURS[name]];
      const paint = `stroke="${colour}" stroke-width="${1.5 * pixel}" fill="${solid ? colour : "none"}" fill-opacity="0.35"`;
      return path === "" ? [] : [`<path class="${name}" ${paint} d="${path}"/>`];
    });
    return { name, paths };
  });
  return kinds.filter(({ paths }) => paths.length > 0);
}

function drawFight({ fight, frame }: Scene, pixel: number): string[] {
  if (!fight) return [];
  const { scale, origin } = frame ?? { scale: 1, origin: { x: 0, y: 0 } };
  const drawn = drawBattle(fight.battle, fight.trails, pixel / scale);
  return [`<g transform="translate(${origin.x} ${origin.y}) scale(${scale})">`, ...drawn, "</g>"];
}

/** Each object is a dot whose name shows on hover. The first of each name is labelled too. */
function drawObjects({ objects = [] }: Scene["level"], toPicture: (at: Point) => Point): string[] {
  const labelled = new Set<string>();
  return objects.map((object) => {
    const [{ x, y }, label] = [toPicture(object), escaped(object.name || object.type)];
    const dot = `<circle class="object" cx="${x}" cy="${y}" r="2.5"><title>${label}</title></circle>`;
    if (labelled.has(label) || labelled.add(label).size > MOST_LABELS) return dot;
    return `${dot}<text x="${x}" y="${y - 6}" text-anchor="middle" stroke="white" stroke-width="3" paint-order="stroke">${label}</text>`;
  });
}

function drawLegend(entries: [label: string, colour: string][]): string[] {
  return entries.map(([label, colour], k) => {
    const x = MARGIN + 80 * k;
    return `<rect x="${x}" y="30" width="10" height="10" fill="${colour}"/><text x="${x + 15}" y="39">${label}</text>`;
  });
}

export function picture(scene: Scene): string {
  const { title, level } = scene;
  const [left, top, right, bottom] = level.bounds;
  const zoom = SIDE / Math.max(right - left, bottom - top);
  const width = Math.ceil(Math.max(zoom * (right - left), LEAST_WIDTH)) + 2 * MARGIN;
  const height = Math.ceil(zoom * (bottom - top)) + HEADER + MARGIN;
  const toPicture = ({ x, y }: Point): Point => ({
    x: short(MARGIN + zoom * (x - left)),
    y: short(HEADER + zoom * (y - top)),
  });
  const kinds = drawWalls(level, 1 / zoom);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="${FONT}">`,
    `<rect width="100%" height="100%" fill="white"/>`,
    `<g transform="translate(${MARGIN} ${HEADER}) scale(${zoom}) translate(${-left} ${-top})" stroke-linejoin="round" stroke-linecap="round">`,
    `<rect x="${left}" y="${top}" width="${right - left}" height="${bottom - top}" fill="#f5f3ee"/>`,
    ...kinds.flatMap(({ paths }) => paths),
    ...drawFight(scene, 1 / zoom),
    "</g>",
    ...drawObjects(level, toPicture),
    `<text x="${MARGIN}" y="20" font-size="15" font-weight="bold">${escaped(title)}</text>`,
    ...drawLegend([...kinds.map(({ name }): [string, string] => [name, COLOURS[name]]), ...BATTLE_LEGEND]),
    "</svg>\n",
  ].join("\n");
}

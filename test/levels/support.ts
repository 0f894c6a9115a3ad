import { existsSync, readFileSync } from "node:fs";
import { eachWall } from "../oracles/walls.ts";

export const FILES = "test/levels/files";
export const sample = (path) => (existsSync(`${FILES}/${path}`) ? readFileSync(`${FILES}/${path}`, "utf8") : undefined);

/** How often the solid walls of `kind` go round a point, by the angles that they sweep. */
export function turnsRound({ walls, blocks }, x, y, kind = 1) {
  const swept = eachWall(walls).map(([ax, ay, bx, by], k) => {
    const [ux, uy, vx, vy] = [ax - x, ay - y, bx - x, by - y];
    return blocks[k] & 8 && blocks[k] & kind ? Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy) : 0;
  });
  const turns = swept.reduce((sum, angle) => sum + angle, 0) / (2 * Math.PI);
  if (Math.abs(turns - Math.round(turns)) > 1e-6) throw new Error(`the outlines are not closed round ${x}, ${y}`);
  return Math.round(turns) + 0;
}

/** The box round all of a level's walls. */
export function extentOf({ walls }) {
  const [xs, ys] = [0, 1].map((axis) => walls.filter((_, k) => k % 2 === axis));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** The level as rows of "#" and ".", by a point near the middle of each tile. */
export function drawing(level, kind = 1) {
  const { bounds, tileSize } = level;
  const places = (from, to, step) => Array.from({ length: (to - from) / step }, (_, k) => from + (k + 0.51) * step);
  const row = (y) =>
    places(bounds[0], bounds[2], tileSize.x).map((x) => ".#"[Math.sign(turnsRound(level, x, y, kind))]);
  return places(bounds[1], bounds[3], tileSize.y).map((y) => row(y).join(""));
}

/** A Tiled map of 3 x 2 cells of 10 pixels, whose tileset has tiles 1 to 4, around some XML. */
export function tmx(layers, { map = "", set = "", tiles = "" } = {}) {
  const withDefaults = (given, defaults) => {
    const missing = Object.entries(defaults).filter(([name]) => !` ${given}`.includes(` ${name}=`));
    return [given, ...missing.map(([name, value]) => `${name}="${value}"`)].join(" ");
  };
  const size = { tilewidth: 10, tileheight: 10 };
  return `<map ${withDefaults(map, { orientation: "orthogonal", width: 3, height: 2, ...size })}>
    <tileset ${withDefaults(set, { firstgid: 1, tilecount: 4, ...size })}>${tiles}</tileset>${layers}</map>`;
}

export const layer = (name, cells, more = "", encoding = 'encoding="csv"') =>
  `<layer name="${name}" width="3" height="2" ${more}><data ${encoding}>${cells}</data></layer>`;
export const objects = (inside, name = "Collision") => `<objectgroup name="${name}">${inside}</objectgroup>`;
export const property = (name, value, type = "bool") =>
  `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;

/** An LDtk level of 3 x 2 cells of 10 pixels, with an IntGrid layer, a chest and a tagged tile. */
export function room(identifier, worldX, worldY, intGridCsv = [1, 2, 0, 0, 0, 1], name = "Terrain") {
  const sheet = (__identifier, __type, layerDefUid) => ({
    __identifier,
    __type,
    layerDefUid,
    __gridSize: 10,
    __cWid: 3,
    __cHei: 2,
  });
  const fieldInstances = [{ __identifier: "loot", __value: ["key"] }];
  const chest = { __identifier: "Chest", px: [6, 20], __pivot: [0.5, 1], width: 8, height: 6, fieldInstances };
  const layerInstances = [
    { ...sheet(name, "IntGrid", 1), intGridCsv },
    { ...sheet("Cast", "Entities", 2), __pxTotalOffsetX: 1, entityInstances: [chest] },
    {
      ...sheet("Decor", "Tiles", 3),
      __tilesetDefUid: 9,
      gridTiles: [
        { px: [10, 10], t: 5 },
        { px: [20, 0], t: 6 },
      ],
    },
  ];
  return { identifier, iid: `iid-${identifier}`, worldX, worldY, pxWid: 30, pxHei: 20, layerInstances };
}

export function project(levels, values = ["wall", "water"], more = {}) {
  const intGridValues = values.map((identifier, k) => ({ value: k + 1, identifier }));
  const tilesets = [{ uid: 9, enumTags: [{ enumValueId: "Bush", tileIds: [5] }] }];
  return { worldLayout: "Free", defs: { layers: [{ uid: 1, intGridValues }], tilesets }, levels, ...more };
}

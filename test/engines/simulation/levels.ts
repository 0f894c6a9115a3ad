import { Arena, Blocks, levelFromGrid, levelFromLdtk, levelFromTiled, wallsFromGrid } from "dodgekit";
import type { Stage } from "./stage.ts";

function look(stage: Stage, arena: Arena): void {
  const rays = stage.many(60, (k) => {
    const [[dx, dy], to] = [stage.vector(1), stage.point()];
    return { ...stage.point(), dx, dy, range: 30, radius: 0.3 * (k % 2), toX: to.x, toY: to.y, toRadius: 0.5 };
  });
  stage.note("raycastAll", [arena.raycastAll(rays), arena.raycastAll(rays, undefined, { blocks: Blocks.agents })]);
  stage.note("visibleAll", arena.visibleAll(rays));
  for (const ray of rays) {
    stage.note("raycast", arena.raycast(ray, { blocks: Blocks.sight }));
    stage.note("visible", arena.visible(ray, { x: ray.toX, y: ray.toY, radius: ray.toRadius }));
  }
}

export function walls(stage: Stage): void {
  const { arena } = stage;
  for (let round = 0; round < 8; round++) {
    const added = stage.note("addWalls", arena.addWalls([...stage.fence(), ...stage.fence()], Blocks.all));
    arena.moveWalls([round], stage.fence());
    arena.setWallEnabled(round + 8, false);
    arena.removeWalls([added[0]]);
    look(stage, arena);
  }
}

/** Turned shapes and an ellipse need sines. The layer is 1, 0, 0, 1, 1, 0 through zlib. */
const TILED = `<map orientation="orthogonal" width="3" height="2" tilewidth="12" tileheight="12">
  <tileset firstgid="1" source="stone.tsx"/>
  <layer name="Collision" width="3" height="2"><data encoding="base64" compression="zlib">eJxjZEAARigGAQAARAAE</data></layer>
  <objectgroup name="Solid">
    <object id="1" name="crate" x="14.5" y="3.25" width="5" height="3" rotation="37"/>
    <object id="2" name="pond" x="26" y="14" width="9" height="5" rotation="-112.5"><ellipse/></object>
    <object id="3" name="fence" x="28" y="2" rotation="11"><polyline points="0,0 4.5,1 6,7.75"/></object>
  </objectgroup>
</map>`;
const TILESET = '<tileset name="stone" tilewidth="12" tileheight="12" tilecount="1"/>';

function ldtkLevel(intGridCsv: number[]): string {
  const sheet = { __gridSize: 5, __cWid: 8, __cHei: 8 };
  const chest = { __identifier: "Chest", px: [6, 20], __pivot: [0.3, 0.7], width: 7, height: 5 };
  const layerInstances = [
    { ...sheet, __identifier: "Walls", __type: "IntGrid", layerDefUid: 1, intGridCsv },
    { ...sheet, __identifier: "Cast", __type: "Entities", layerDefUid: 2, entityInstances: [chest] },
  ];
  return JSON.stringify({ identifier: "Hall", worldX: 0, worldY: 0, pxWid: 40, pxHei: 40, layerInstances });
}

export function levels(stage: Stage): void {
  const tiles = stage.many(64, () => Number(stage.random() < 0.3));
  stage.note("wallsFromGrid", wallsFromGrid(tiles, { columns: 8, tileSize: 4.7 }));
  for (const level of [
    stage.note("levelFromGrid", levelFromGrid(tiles, { columns: 8, tileSize: 4.7, origin: { x: 0.1, y: 0.3 } })),
    stage.note("levelFromTiled", levelFromTiled(TILED, { read: () => TILESET })),
    stage.note("levelFromLdtk", levelFromLdtk(ldtkLevel(tiles))),
  ]) {
    look(stage, new Arena({ level, backend: stage.backend }));
  }
}

// A recast-navigation mesh baked from the same walls that dodgekit is given.
import * as core from "recast-navigation";
import * as generators from "recast-navigation/generators";
import type { Rooms } from "../../examples/scenes/level.ts";
import type { Point } from "../library.ts";

export interface NavMesh {
  destroy(): void;
}

type Vector = { x: number; y: number; z: number };
type Baked = { success: true; navMesh: NavMesh } | { success: false; error: string };
type Generator = (positions: number[], indices: number[], config: Record<string, number>) => Baked;
type Query = { computePath(from: Vector, to: Vector): { path: Vector[] } };

// The package's own declarations do not resolve under Node's module rules.
const { init, NavMeshQuery } = core as unknown as {
  init(): Promise<void>;
  NavMeshQuery: new (mesh: NavMesh, options: { maxNodes: number }) => Query;
};
const { generateSoloNavMesh, generateTiledNavMesh } = generators as unknown as Record<string, Generator>;

await init();

const WALL_HEIGHT = 3;

/** A floor over the bounds and an upright sheet for each wall. The level's y is the mesh's z. */
function triangles({ walls, bounds: [minX, minY, maxX, maxY] }: Rooms): [positions: number[], indices: number[]] {
  const positions = [minX, 0, minY, minX, 0, maxY, maxX, 0, maxY, maxX, 0, minY];
  for (let k = 0; k < walls.length; k += 4) {
    const [x1, y1, x2, y2] = walls.subarray(k, k + 4);
    positions.push(x1, 0, y1, x2, 0, y2, x2, WALL_HEIGHT, y2, x1, WALL_HEIGHT, y1);
  }
  const indices: number[] = [];
  for (let k = 0; k < positions.length / 3; k += 4) indices.push(k, k + 1, k + 2, k, k + 2, k + 3);
  return [positions, indices];
}

/** Bakes at cells of half the radius. `tileSize` is in cells; 0 makes one tile. */
export function bakeMesh(level: Rooms, radius: number, tileSize: number = 0): NavMesh {
  const config = {
    cs: radius / 2,
    ch: 0.5,
    walkableRadius: 2,
    walkableHeight: 4,
    walkableClimb: 1,
  };
  const baked =
    tileSize > 0
      ? generateTiledNavMesh(...triangles(level), { ...config, tileSize })
      : generateSoloNavMesh(...triangles(level), config);
  if (!baked.success) throw new Error(`Recast could not bake the level: ${baked.error}`);
  return baked.navMesh;
}

/** Detour's paths over a mesh, as x, y pairs. */
export function detourRouter(mesh: NavMesh): (from: Point, to: Point) => number[] {
  const query = new NavMeshQuery(mesh, { maxNodes: 8192 });
  return (from, to) => {
    const { path } = query.computePath({ x: from.x, y: 0, z: from.y }, { x: to.x, y: 0, z: to.y });
    const points: number[] = [];
    for (const { x, z } of path) points.push(x, z);
    return points;
  };
}

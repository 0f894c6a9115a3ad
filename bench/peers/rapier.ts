import RAPIER from "@dimforge/rapier2d-compat";
import type { Caster } from "../baselines/grid-caster.ts";

await RAPIER.init();

/** Casts with Rapier, against a segment collider per wall or one polyline of them all. Call `free` when done. */
export function rapierCaster(walls: Float64Array, form: "segments" | "polyline"): { cast: Caster; free: () => void } {
  const world = new RAPIER.World({ x: 0, y: 0 });
  if (form === "polyline") {
    const ends = Uint32Array.from({ length: walls.length / 2 }, (_, k) => k);
    world.createCollider(RAPIER.ColliderDesc.polyline(Float32Array.from(walls), ends));
  } else {
    for (let k = 0; k < walls.length; k += 4) {
      const [a, b] = [k, k + 2].map((end) => ({ x: walls[end], y: walls[end + 1] }));
      world.createCollider(RAPIER.ColliderDesc.segment(a, b));
    }
  }
  // Queries see colliders only after a step.
  world.step();
  const ray = new RAPIER.Ray({ x: 0, y: 0 }, { x: 1, y: 0 });
  const cast: Caster = ({ x, y, dx, dy }, distances) => {
    for (let i = 0; i < distances.length; i++) {
      ray.origin.x = x[i];
      ray.origin.y = y[i];
      ray.dir.x = dx[i];
      ray.dir.y = dy[i];
      distances[i] = world.castRay(ray, 1e30, true)?.timeOfImpact ?? Infinity;
    }
  };
  return { cast, free: () => world.free() };
}

import RAPIER from "@dimforge/rapier2d-compat";
import type { Discs, HitFinder } from "../baselines/contacts.ts";

await RAPIER.init();

/**
 * Hits by Rapier: a collider for each body, moved every frame, and a shape cast for each shot. That does less than
 * `findContacts`, since it gives a shot's first hit only, and bodies stand still within the frame. Call `free` when done.
 */
export function rapierHitFinder({ x, y, radius }: Discs): { find: HitFinder; free: () => void } {
  const world = new RAPIER.World({ x: 0, y: 0 });
  const colliders = Array.from(x, (_, k) => {
    return world.createCollider(RAPIER.ColliderDesc.ball(radius).setTranslation(x[k], y[k]).setSensor(true));
  });
  const [place, velocity] = [0, 1].map(() => ({ x: 0, y: 0 }));
  let frame = 0;
  const find: HitFinder = (bodies, shots, horizon) => {
    // To and fro by a frame's travel, so that they do move.
    const time = (frame++ & 1) * horizon;
    for (let k = 0; k < colliders.length; k++) {
      place.x = bodies.x[k] + bodies.vx[k] * time;
      place.y = bodies.y[k] + bodies.vy[k] * time;
      colliders[k].setTranslation(place);
    }
    // Queries see colliders only after a step.
    world.step();
    const ball = new RAPIER.Ball(shots.radius);
    let hits = 0;
    for (let k = 0; k < shots.x.length; k++) {
      place.x = shots.x[k];
      place.y = shots.y[k];
      velocity.x = shots.vx[k];
      velocity.y = shots.vy[k];
      if (world.castShape(place, 0, velocity, ball, 0, horizon, true)) hits++;
    }
    return hits;
  };
  return { find, free: () => world.free() };
}

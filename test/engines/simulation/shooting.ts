import { aim, aimAll, aimClear, castArc, landing, launchAngles, sampleArc } from "dodgekit";
import type { Stage } from "./stage.ts";

const gravity = { y: -9.81 };
const AIRS = [
  {},
  { gravity, delay: 0.2, inheritVelocity: true },
  { gravity, arc: "high" },
  { gravity, drag: 0.2, wind: { x: 2, z: -1 } },
  { gravity, drag: 0.1, arc: "high" },
] as const;

export function aiming(stage: Stage): void {
  const { arena, backend, random } = stage;
  for (const air of AIRS) {
    const guns = stage.many(20, (k) => ({ ...stage.threat(), z: random(0, 3), shotSpeed: 30, target: 19 - k }));
    const quarries = stage.many(20, (k) => ({ ...stage.threat(), z: random(0, 3), vz: random(-1, 1), ax: k % 3 }));
    stage.note("aimAll", aimAll(guns, quarries, { ...air, backend }));
    for (const [k, gun] of guns.entries()) {
      const shot = stage.note("aim", aim(gun, quarries[k], air));
      stage.note("aimClear", aimClear(arena, gun, quarries[k], { ...air, shotRadius: 0.1 }));
      if (shot === null) continue;
      stage.note("sampleArc", sampleArc(gun, shot, { ...air, segments: 8 }));
      stage.note("castArc", castArc(arena, gun, shot, { ...air, shotRadius: 0.1 * (k % 2) }));
    }
  }
}

/** These two use the engine's own trigonometry, and promise no last bits, so they are compared as f32. */
export function angles(stage: Stage): void {
  const lob = { distance: 31, angle: 0.7, height: 2, speed: 24, gravity: 9.81 };
  stage.note("launchAngles", Float32Array.from(Object.values(launchAngles(lob))));
  stage.note("landing", Float32Array.from(Object.values(landing(lob))));
}

export function gunnery(stage: Stage): void {
  const army = stage.many(150, (k) => {
    const [[vx, vy], [facingX, facingY]] = [stage.vector(2), stage.vector(1)];
    const gun = { shotSpeed: 18, shotRadius: 0.05, range: 25, spread: 0.03, damage: 2, lastTarget: (7 * k) % 150 };
    return {
      ...stage.agent(k),
      vx,
      vy,
      ...gun,
      facingX,
      facingY,
      fov: 4,
      turretRate: 3,
      health: 3,
      priority: 1 + (k % 3),
    };
  });
  stage.note("chooseShots", stage.arena.chooseShots(army, army, { minHitChance: 0.1 }));
  stage.note("chooseShots, facing", stage.arena.chooseShots(army, army, { facing: true }));
  stage.note("chooseShots, share", stage.arena.chooseShots(army, army, { share: true }));
}

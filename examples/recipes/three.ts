import { Arena, aim, columns, sampleArc, type Threat } from "dodgekit";
import { BufferGeometry, Line, type Object3D, Vector3 } from "three";

export const BLAST_RADIUS = 3;
const LOB = { gravity: { y: -9.81 }, arc: "high" } as const;
const arena = new Arena();

export interface Shell {
  /** Add it to the scene to show the flight. */
  trail: Line;
  /** Where it lands, and the seconds until then. */
  impact: Vector3;
  fuse: number;
}

/** Aiming is in three dimensions and has no up, so three.js vectors go in as they are. */
export function lob(mortar: Vector3, target: Vector3, velocity: Vector3): Shell | null {
  const gun = { ...mortar, shotSpeed: 20 };
  const shot = aim(gun, { ...target, vx: velocity.x, vy: velocity.y, vz: velocity.z }, LOB);
  if (shot === null) return null;
  const { x, y, z } = sampleArc(gun, shot, LOB);
  const points = Array.from(x, (_, k) => new Vector3(x[k], y[k], z[k]));
  const trail = new Line(new BufferGeometry().setFromPoints(points));
  return { trail, impact: new Vector3(shot.x, shot.y, shot.z), fuse: shot.time };
}

/** Dodging is in the plane: the ground's z goes in as y, and comes back as vy. */
export function walk(units: Object3D[], heading: Vector3, shells: Shell[], step: number): void {
  const agents = columns(units, {
    x: (unit) => unit.position.x,
    y: (unit) => unit.position.z,
    preferredVx: heading.x,
    preferredVy: heading.z,
    radius: 0.5,
    maxSpeed: 4,
  });
  // A shell overhead harms nobody. Its blast does: a still disc that starts late.
  const blasts = shells.map(({ impact, fuse }): Threat => {
    return { x: impact.x, y: impact.z, radius: BLAST_RADIUS, start: fuse, end: fuse + 0.2 };
  });
  const moves = arena.dodge(agents, blasts, { horizon: 2, step });
  for (const [k, { position }] of units.entries()) {
    position.x += moves.vx[k] * step;
    position.z += moves.vy[k] * step;
  }
  for (const shell of shells) shell.fuse -= step;
}

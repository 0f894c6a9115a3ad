import { Arena, aim, type Blast, type Body, columns, contactWindow, dodge3d, findContacts, sampleArc } from "dodgekit";
import { BufferGeometry, Line, type Object3D, Vector3 } from "three";

export const BLAST_RADIUS = 3;
const LOB = { gravity: { y: -9.81 }, arc: "high" } as const;
/** The least x, y and z, then the greatest. The ground is at y = 0. */
const SKY = [-100, 0, -100, 100, 50, 100];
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

/** An arena is a plane: the ground's z goes in as y, and comes back as vy. It gives the units that a blast catches. */
export function walk(units: Object3D[], heading: Vector3, shells: Shell[], step: number): Object3D[] {
  const agents = columns(units, {
    x: (unit) => unit.position.x,
    y: (unit) => unit.position.z,
    preferredVx: heading.x,
    preferredVy: heading.z,
    radius: 0.5,
    maxSpeed: 4,
  });
  // A shell overhead harms nobody. Its blast does: a still disc that starts late.
  const blasts = shells.map(({ impact, fuse }): Blast => {
    return { x: impact.x, y: impact.z, radius: BLAST_RADIUS, start: fuse, end: fuse + 0.2 };
  });
  const { vx, vy } = arena.dodge(agents, { blasts }, { horizon: 2, step });
  const { count, body } = findContacts(arena, { ...agents, vx, vy }, { blasts }, { horizon: step, first: "body" });
  for (const [k, { position }] of units.entries()) {
    position.x += vx[k] * step;
    position.z += vy[k] * step;
  }
  for (const shell of shells) shell.fuse -= step;
  return Array.from(body.subarray(0, count), (k) => units[k]);
}

/** A drone, or a bolt that is fired at one. `position` can be a mesh's own. */
export interface Flier {
  position: Vector3;
  velocity: Vector3;
  radius: number;
}

function sphere({ position, velocity, radius }: Flier): Body & { z: number; radius: number } {
  return { ...position, vx: velocity.x, vy: velocity.y, vz: velocity.z, radius };
}

/** In the air no axis is swapped: drones climb and dive too. It gives those that a bolt touches. */
export function fly(drones: Flier[], cruise: Vector3, bolts: Flier[], step: number): Flier[] {
  const wish = { preferredVx: cruise.x, preferredVy: cruise.y, preferredVz: cruise.z };
  const agents = drones.map((drone) => ({ ...sphere(drone), ...wish, maxSpeed: 8, maxAccel: 30 }));
  const threats = bolts.map(sphere);
  const { vx, vy, vz } = dodge3d(agents, threats, { step, bounds: SKY });
  for (const [k, { velocity }] of drones.entries()) velocity.set(vx[k], vy[k], vz[k]);
  const hit = drones.filter((drone) => threats.some((bolt) => contactWindow(sphere(drone), bolt, step)));
  for (const { position, velocity } of [...drones, ...bolts]) position.addScaledVector(velocity, step);
  return hit;
}

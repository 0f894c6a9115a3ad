import type { Vector } from "../../math/vector.ts";
import type { Body } from "../types.ts";
import { checkNumber, checkObject, FINITE, inRange } from "./values.ts";

/** A finite field; the path of the error is put together only if there is one. */
export function readComponent(name: string, field: string, value: unknown, fallback?: number): number {
  const given = value === undefined ? fallback : value;
  return inRange(given, FINITE) ? given : checkNumber(`${name}.${field}`, value, FINITE);
}

export function readPosition(name: string, body: Body): Vector {
  checkObject(name, body);
  return [readComponent(name, "x", body.x), readComponent(name, "y", body.y), readComponent(name, "z", body.z, 0)];
}

export function readVelocity(name: string, { vx, vy, vz }: Pick<Body, "vx" | "vy" | "vz">): Vector {
  return [readComponent(name, "vx", vx, 0), readComponent(name, "vy", vy, 0), readComponent(name, "vz", vz, 0)];
}

import { SHOT_SIZE } from "../../assembly/aim/slots.ts";
import { solveShot } from "../../assembly/aim/solve.ts";
import { ROOTS_SIZE } from "../../assembly/geometry/roots.ts";
import { allocF64 } from "../../assembly/primitives/memory.ts";
import { readBody, readCourse, readOptions, readShotSpeed, toShot, withScratch } from "./records.ts";
import type { AimOptions, Gun, Quarry, Shot } from "./types.ts";

/**
 * The shot at `shotSpeed` that meets the target's centre, or null if none can. Lead and drop are solved together, in
 * 2D or 3D, and the result has the same bits on every engine.
 *
 * @example
 * aim({ x: 0, y: 0, shotSpeed: 30 }, { x: 40, y: 0, vx: 5 }, { gravity: { y: -10 }, arc: "high" });
 */
export function aim(shooter: Gun, target: Quarry, options?: AimOptions): Shot | null {
  return withScratch(() => {
    const settings = readOptions(options);
    const gun = readBody("shooter", shooter);
    const shot = allocF64(SHOT_SIZE);
    const solved = solveShot(settings, gun, readCourse(target), readShotSpeed(shooter), allocF64(ROOTS_SIZE), shot);
    return solved ? toShot(shot) : null;
  });
}

// These two speak in angles, so their last bits may differ between engines.
import { LAST_PLACES } from "../../assembly/geometry/tolerances.ts";
import { checkNumber, checkObject, checkOptions, FINITE, NOT_NEGATIVE, POSITIVE } from "../runtime/input/values.ts";

/** A throw without drag, in a vertical plane. */
export interface Lob {
  /** How far above the muzzle it ends; negative for below. Default 0. */
  height?: number | undefined;
  /** Muzzle speed, in length per second. */
  speed: number;
  /** Downward acceleration: a positive magnitude, in length per second squared. */
  gravity: number;
}

/** Elevations in radians above the level, from -π/2 to π/2. They are equal at the greatest range. */
export interface LaunchAngles {
  /** The flatter and quicker. */
  low: number;
  /** The steeper and slower. */
  high: number;
}

/** Where a lob comes down. */
export interface Landing {
  /** On the level; negative for a shot fired backwards. */
  distance: number;
  /** Seconds of flight. */
  time: number;
  /** The highest point of the flight, above the muzzle; 0 for a shot fired downwards. */
  apex: number;
}

function readLob(lob: Lob & { distance?: number; angle?: number }): Record<keyof Lob, number> {
  checkObject("lob", lob);
  // One object may be handed to both functions.
  checkOptions("lob", lob, ["distance", "angle", "height", "speed", "gravity"]);
  return {
    height: checkNumber("lob.height", lob.height, FINITE, 0),
    speed: checkNumber("lob.speed", lob.speed, NOT_NEGATIVE),
    gravity: checkNumber("lob.gravity", lob.gravity, POSITIVE),
  };
}

/**
 * The elevations that reach a point `distance` away on the level and `height` above, or null if it is out of range.
 *
 * @example
 * launchAngles({ distance: 20, height: 10, speed: 20, gravity: 10 }); // 45° and 71.6°, in radians
 */
export function launchAngles(lob: Lob & { distance: number }): LaunchAngles | null {
  const { height, speed, gravity } = readLob(lob);
  const distance = checkNumber("lob.distance", lob.distance, NOT_NEGATIVE);
  const speed2 = speed * speed;
  const [across, up] = [gravity * distance, gravity * height];
  const slack = speed2 * (speed2 - 2 * up) - across * across;
  if (slack < -2 * LAST_PLACES * speed2 * (speed2 + 2 * Math.abs(up)) || up > speed2) return null;
  const steep = speed2 + Math.sqrt(Math.max(slack, 0));
  if (distance === 0) return { low: height < 0 ? -Math.PI / 2 : Math.PI / 2, high: Math.PI / 2 };
  const high = Math.atan2(steep, across);
  // From the product of the two tangents, since their difference cancels for a fast shot.
  const low = Math.atan2(across * distance + 2 * height * speed2, distance * steep);
  return { low: Math.min(low, high), high };
}

/**
 * Where a shot fired at `angle`, in radians above the level, comes down through `height`, or null if it never does.
 *
 * @example
 * landing({ angle: Math.PI / 4, speed: 20, gravity: 10 }); // distance 40, time 2.83, apex 10
 */
export function landing(lob: Lob & { angle: number }): Landing | null {
  const { height, speed, gravity } = readLob(lob);
  const angle = checkNumber("lob.angle", lob.angle, FINITE);
  const climb = speed * Math.sin(angle);
  const slack = climb * climb - 2 * gravity * height;
  if (climb < 0 ? height > 0 : slack < -2 * LAST_PLACES * climb * climb) return null;
  const descent = Math.sqrt(Math.max(slack, 0));
  const time = climb < 0 ? (2 * Math.abs(height)) / (descent - climb) : (climb + descent) / gravity;
  return { distance: speed * Math.cos(angle) * time, time, apex: climb > 0 ? (climb * climb) / (2 * gravity) : 0 };
}

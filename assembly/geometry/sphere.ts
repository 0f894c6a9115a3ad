// contact.ts in space: the offset (x, y, z) + (vx, vy, vz) t against a sphere of radius `reach` round the origin.
import { slackOf } from "./contact.ts";

// @inline
export function squareOf(x: f64, y: f64, z: f64): f64 {
  return x * x + y * y + z * z;
}

/** |v|² reach² - |offset × v|²: not negative if the line meets the sphere. */
// @inline
export function sphereSlack(x: f64, y: f64, z: f64, vx: f64, vy: f64, vz: f64, reach: f64): f64 {
  const missX = y * vz - z * vy;
  const missY = z * vx - x * vz;
  return slackOf(vx, vy, reach, x * vy - y * vx) + vz * reach * (vz * reach) - missX * missX - missY * missY;
}

/** How long from time 0 until it is within the sphere, or Infinity. */
// @inline
export function waitForSphere(x: f64, y: f64, z: f64, vx: f64, vy: f64, vz: f64, reach: f64): f64 {
  const excess = squareOf(x, y, z) - reach * reach;
  if (excess <= 0) return 0;
  const closing = -(x * vx + y * vy + z * vz);
  const slack = sphereSlack(x, y, z, vx, vy, vz, reach);
  return slack < 0 || closing <= 0 ? Infinity : excess / (closing + Math.sqrt(slack));
}

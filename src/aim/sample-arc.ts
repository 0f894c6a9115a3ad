import { progressAt } from "../../assembly/geometry/drag.ts";
import { DRAG, placeAlong } from "../../assembly/geometry/flight.ts";
import type { Body } from "../runtime/types.ts";
import { readFlight, readOptions, withScratch } from "./records.ts";
import type { ArcPoints, Launch, SampleArcOptions } from "./types.ts";

/**
 * Points along a shot's path, for drawing it: evenly spaced in time, from the launch until `shot.time`.
 *
 * @param options Those that the shot was aimed with.
 * @example
 * const { x, y } = sampleArc(turret, shot, { gravity: { y: -10 }, segments: 16 });
 */
export function sampleArc(shooter: Body, shot: Launch, options?: SampleArcOptions): ArcPoints {
  return withScratch(() => {
    const { flight, delay, duration } = readFlight(readOptions(options), shooter, shot);
    const segments = options?.segments ?? 32;
    const [x, y, z, time] = [0, 1, 2, 3].map(() => new Float64Array(segments + 1));
    for (let k = 0; k <= segments; k++) {
      const flown = duration * (k / segments);
      progressAt(flight[DRAG], flown);
      x[k] = placeAlong(flight, 0);
      y[k] = placeAlong(flight, 1);
      z[k] = placeAlong(flight, 2);
      time[k] = delay + flown;
    }
    return { x, y, z, time };
  });
}

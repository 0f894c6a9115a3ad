// Samples of the ground that lies between two lengths of walk from the goals. They are taken in the beacons' views,
// so none is spent on what cannot be reached, and no alley is stepped over.
import { lengthOf } from "../../geometry/segment.ts";
import { endOf, newList } from "../../primitives/list.ts";
import { maxOf, minOf, toFloat, toInt } from "../../primitives/math.ts";
import { type F64, NO_F64 } from "../../primitives/memory.ts";
import { Beacons, WALK } from "../beacons.ts";
import * as v from "../chart/view.ts";
import { extended } from "../records.ts";

/** The most places that are tried along one arc. */
const MOST_TRIES: f64 = 1024;

export const SAMPLE_X: i32 = 0;
export const SAMPLE_Y: i32 = 1;
/** The ground that it stands for. Views overlap, so that counts only if its walk does lead by this beacon. */
export const SAMPLE_AREA: i32 = 2;
export const SAMPLE_BEACON: i32 = 3;
/** As the caller numbered it. */
export const SAMPLE_BAND: i32 = 4;
export const SAMPLE_SIZE: i32 = 5;

export class GroundSamples {
  static list: F64 = NO_F64;
}

export function clearSamples(): void {
  GroundSamples.list = newList(1024);
}

/** Samples a beacon's view from one walk to another, in patches about as long as wide. It tries places `grain` apart. */
export function sampleBand(beacon: i32, from: f64, to: f64, grain: f64, band: i32): void {
  const list = Beacons.list;
  const x = list[beacon + v.X];
  const y = list[beacon + v.Y];
  const depth = to - maxOf(from, list[beacon + WALK]);
  const distance = to - list[beacon + WALK] - 0.5 * depth;
  const box = beacon + v.BOX;
  const reach = lengthOf(maxOf(x - list[box], list[box + 2] - x), maxOf(y - list[box + 1], list[box + 3] - y));
  if (depth <= 0 || distance > reach) return;
  const least = list[beacon + v.PIECES];
  const spread = list[v.endOfPieces(list, beacon)] - least;
  const tries = toInt(minOf((spread * distance) / grain + 1, MOST_TRIES));
  const stride = spread / toFloat(tries);
  let at = 0;
  for (let k = 0; k < tries; k++) {
    const slope = least + (toFloat(k) + 0.5) * stride;
    const cosine2 = 1 / (1 + slope * slope);
    const ahead = distance * Math.sqrt(cosine2);
    if (!v.isUnhidden(list, beacon, ahead, slope * ahead)) {
      at = 0;
      continue;
    }
    const area = depth * distance * stride * cosine2;
    const isNew = at === 0 || GroundSamples.list[at + SAMPLE_AREA] >= (to - from) * (to - from);
    if (isNew) {
      at = endOf(GroundSamples.list);
      GroundSamples.list = extended(GroundSamples.list, SAMPLE_SIZE);
      GroundSamples.list.fill(0, at, at + SAMPLE_SIZE);
    }
    // A patch is sampled at its centre of area.
    const samples = GroundSamples.list;
    const share = area / (samples[at + SAMPLE_AREA] + area);
    const placeX = x + ahead * (list[beacon + v.AXIS_X] - slope * list[beacon + v.AXIS_Y]);
    const placeY = y + ahead * (list[beacon + v.AXIS_Y] + slope * list[beacon + v.AXIS_X]);
    samples[at + SAMPLE_X] += isNew ? placeX : share * (placeX - samples[at + SAMPLE_X]);
    samples[at + SAMPLE_Y] += isNew ? placeY : share * (placeY - samples[at + SAMPLE_Y]);
    samples[at + SAMPLE_AREA] += area;
    samples[at + SAMPLE_BEACON] = toFloat(beacon);
    samples[at + SAMPLE_BAND] = toFloat(band);
  }
}

// How much ground lies within a given walk of each goal. Measured by the walk, one rule settles a crowd in the open, in
// an alley and round several goals.
import { endOf, FIRST, newList } from "../../primitives/list.ts";
import { maxOf, toFloat, toInt } from "../../primitives/math.ts";
import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { Beacons, GOAL, WALK } from "../beacons.ts";
import { SIZE } from "../chart/view.ts";
import { BEACON, FIX_SIZE, STAND_X, STAND_Y } from "../locate/fix.ts";
import { locate, SAMPLES } from "../locate/locate.ts";
import { extended } from "../records.ts";
import * as s from "./samples.ts";
import { GroundSamples } from "./samples.ts";

/** A band of walks is this many of the crowd's radii deep, or this share of its distance if that is more. */
const LEAST_DEPTH: f64 = 1.5;
const DEPTH_SHARE: f64 = 0.125;
/** So many are sampled before it is asked whether more are needed. */
const BANDS_AT_ONCE: i32 = 6;

class Ground {
  static unit: f64 = NaN;
  static goalCount: i32 = 0;
  /** A row for the start of each band: its walk, then the ground before it for each goal. */
  static rows: F64 = NO_F64;
}

/** Samples the next few bands for the goals that have no extent yet, and returns where their rows begin. */
function sampleBands(extents: F64): i32 {
  const list = Beacons.list;
  const rowSize = 1 + Ground.goalCount;
  const first = endOf(Ground.rows);
  const rows = extended(Ground.rows, BANDS_AT_ONCE * rowSize);
  Ground.rows = rows;
  rows.fill(0, first, endOf(rows));
  s.clearSamples();
  for (let row = first; row < endOf(rows); row += rowSize) {
    const from = rows[row - rowSize];
    rows[row] = from + maxOf(LEAST_DEPTH * Ground.unit, DEPTH_SHARE * from);
    for (let at = FIRST; at < endOf(list) && list[at + WALK] < rows[row]; at += nearestInt(list[at + SIZE])) {
      if (extents[nearestInt(list[at + GOAL])] < 0) s.sampleBand(at, from, rows[row], Ground.unit, row);
    }
  }
  return first;
}

/** Adds the samples that their own beacons serve to the rows from `first` on. */
function sumSamples(first: i32): void {
  const samples = GroundSamples.list;
  const rows = Ground.rows;
  const count = toInt((samples[0] - toFloat(FIRST)) / toFloat(s.SAMPLE_SIZE));
  const fixes = allocF64(FIX_SIZE * count);
  for (let k = 0; k < count; k++) {
    fixes[FIX_SIZE * k + STAND_X] = samples[FIRST + s.SAMPLE_SIZE * k + s.SAMPLE_X];
    fixes[FIX_SIZE * k + STAND_Y] = samples[FIRST + s.SAMPLE_SIZE * k + s.SAMPLE_Y];
  }
  locate(fixes, count, SAMPLES);
  for (let k = 0; k < count; k++) {
    const at = FIRST + s.SAMPLE_SIZE * k;
    if (fixes[FIX_SIZE * k + BEACON] !== samples[at + s.SAMPLE_BEACON]) continue;
    const goal = nearestInt(Beacons.list[nearestInt(samples[at + s.SAMPLE_BEACON]) + GOAL]);
    rows[nearestInt(samples[at + s.SAMPLE_BAND]) + 1 + goal] += samples[at + s.SAMPLE_AREA];
  }
  for (let row = first; row < endOf(rows); row += 1 + Ground.goalCount) {
    // However narrow the way is, it holds a single file.
    const file = 2 * Ground.unit * (rows[row] - rows[row - 1 - Ground.goalCount]);
    for (let at = row + 1; at <= row + Ground.goalCount; at++) {
      rows[at] = rows[at - 1 - Ground.goalCount] + maxOf(rows[at], file);
    }
  }
}

/** Surveys outwards from each goal until there is the ground that it `needs`, and gives how far that is in `extents`. */
export function surveyGround(needs: F64, extents: F64, goalCount: i32, unit: f64): void {
  Ground.unit = unit;
  Ground.goalCount = goalCount;
  Ground.rows = extended(newList(64), 1 + goalCount);
  Ground.rows.fill(0, FIRST, endOf(Ground.rows));
  for (let goal = 0; goal < goalCount; goal++) extents[goal] = needs[goal] > 0 ? -1 : 0;
  for (let isDone = false; !isDone; ) {
    const first = sampleBands(extents);
    sumSamples(first);
    isDone = true;
    for (let goal = 0; goal < goalCount; goal++) {
      for (let row = first; row < endOf(Ground.rows) && extents[goal] < 0; row += 1 + goalCount) {
        if (Ground.rows[row + 1 + goal] >= needs[goal]) extents[goal] = Ground.rows[row];
      }
      if (extents[goal] < 0) isDone = false;
    }
  }
}

/** The ground within a walk of a goal, up to its extent. */
export function groundWithin(goal: i32, walk: f64): f64 {
  const rows = Ground.rows;
  const rowSize = 1 + Ground.goalCount;
  let row = FIRST;
  while (rows[row + rowSize] < walk) row += rowSize;
  const share = (walk - rows[row]) / (rows[row + rowSize] - rows[row]);
  return rows[row + 1 + goal] + share * (rows[row + rowSize + 1 + goal] - rows[row + 1 + goal]);
}

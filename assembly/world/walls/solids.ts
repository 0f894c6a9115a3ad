// Whether a point is inside a solid, without a ray to infinity. A table of square cells, whose outermost ones reach
// without end, has the winding number at a sample point in each, and how many solid walls come near. Where none does,
// that is the whole cell's number; elsewhere the walls between the sample and the point amend it.
import { singleBlur } from "../../geometry/segment.ts";
import { SLACK } from "../../geometry/tolerances.ts";
import { windingGain } from "../../geometry/winding.ts";
import { maxOf, minOf, toFloat } from "../../primitives/math.ts";
import { allocI32, type F64, type I32, mark, release } from "../../primitives/memory.ts";
import { nearestInt } from "../../primitives/round.ts";
import { HEADER_BOTTOM, HEADER_CELL, HEADER_COLUMNS, HEADER_LEFT } from "./header.ts";
import { SOLID } from "./kinds.ts";
import { gatherWallsInBox } from "./query.ts";
import { Walls } from "./state.ts";
import { Aside, blurAmong, liesOnWall, STEPS_ASIDE, stepAside } from "./touch.ts";

export const CELL_WINDING: i32 = 0;
export const CELL_WALLS: i32 = 1;
export const CELL_FIELDS: i32 = 2;

/** Where in a cell its sample lies, on each axis. It is no round number, so that walls seldom pass through it. */
const SAMPLE: f64 = 0.4871;

/** The column (axis 0) or row (axis 1) of a coordinate. On the line between two it is either. */
// @inline
export function tableIndex(header: F64, axis: i32, value: f64): i32 {
  const cells = (value - header[HEADER_LEFT + axis]) / header[HEADER_CELL] - 0.5;
  return nearestInt(minOf(maxOf(cells, 0), header[HEADER_COLUMNS + axis] - 1));
}

// @inline
export function sampleX(header: F64, column: i32): f64 {
  return header[HEADER_LEFT] + (toFloat(column) + SAMPLE) * header[HEADER_CELL];
}

// @inline
export function sampleY(header: F64, row: i32): f64 {
  return header[HEADER_BOTTOM] + (toFloat(row) + SAMPLE) * header[HEADER_CELL];
}

/** The index in `Walls.windings` of the cell that was last looked up, and its sample. */
class Sample {
  static cell: i32 = 0;
  static x: f64 = NaN;
  static y: f64 = NaN;
}

// @inline
function lookUp(x: f64, y: f64): void {
  const header = Walls.header;
  const column = tableIndex(header, 0, x);
  const row = tableIndex(header, 1, y);
  Sample.cell = CELL_FIELDS * (row * nearestInt(header[HEADER_COLUMNS]) + column);
  Sample.x = sampleX(header, column);
  Sample.y = sampleY(header, row);
}

/** Lists the solid walls between the sample and a point, and any that the point lies on. */
function gatherFromSample(x: f64, y: f64, into: I32): i32 {
  const blur = singleBlur(x) + singleBlur(y) + SLACK * Walls.header[HEADER_CELL];
  const minX = minOf(x - blur, Sample.x);
  const minY = minOf(y - blur, Sample.y);
  return gatherWallsInBox(minX, minY, maxOf(x + blur, Sample.x), maxOf(y + blur, Sample.y), SOLID, into);
}

function windingAmong(walls: I32, count: i32, x: f64, y: f64): i32 {
  let winding = Walls.windings[Sample.cell + CELL_WINDING];
  for (let k = 0; k < count; k++) winding += windingGain(Walls.segments, 4 * walls[k], Sample.x, Sample.y, x, y);
  return winding;
}

/** Whether there is solid on every side of a point that lies on some walls, as on the seam between two blocks. */
function isSeam(touched: I32, count: i32, x: f64, y: f64): bool {
  const walls = allocI32(Walls.count);
  const blur = blurAmong(touched, count, x, y);
  for (let k = 0; k < count; k++) {
    for (let step = 0; step < STEPS_ASIDE; step++) {
      stepAside(touched[k], x, y, blur, step);
      lookUp(Aside.x, Aside.y);
      if (windingAmong(walls, gatherFromSample(Aside.x, Aside.y, walls), Aside.x, Aside.y) <= 0) return false;
    }
  }
  return true;
}

function insideAmongWalls(x: f64, y: f64): bool {
  const top = mark();
  const walls = allocI32(Walls.count);
  const count = gatherFromSample(x, y, walls);
  const winding = windingAmong(walls, count, x, y);
  let touched = 0;
  for (let k = 0; k < count; k++) if (liesOnWall(walls[k], x, y)) walls[touched++] = walls[k];
  // On a wall, rounding may put the point in neither of two blocks that abut, so its own number says nothing.
  const inside = touched > 0 ? isSeam(walls, touched, x, y) : winding > 0;
  release(top);
  return inside;
}

/** Whether the solid walls wind round a point more than 0 times. Their outline, to within rounding, is outside. */
// @inline
export function insideSolid(x: f64, y: f64): bool {
  if (Walls.solids === 0) return false;
  lookUp(x, y);
  if (Walls.windings[Sample.cell + CELL_WALLS] > 0) return insideAmongWalls(x, y);
  return Walls.windings[Sample.cell + CELL_WINDING] > 0;
}

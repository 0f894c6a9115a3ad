import { DRAG, FLIGHT_SIZE, GRAVITY } from "../geometry/flight.ts";
import { ROOTS_SIZE } from "../geometry/roots.ts";
import type { Batch } from "../primitives/batch.ts";
import { allocF64 } from "../primitives/memory.ts";
import { nearestInt } from "../primitives/round.ts";
import { GUN_QUARRY, GUN_SHOT_SPEED, GUNS, QUARRIES, SHOT_SIZE, SHOT_TIME } from "./slots.ts";
import { solveShot } from "./solve.ts";

export function aimAll(batch: Batch): void {
  const guns = batch.table(GUNS);
  const quarries = batch.table(QUARRIES);
  const gun = allocF64(FLIGHT_SIZE);
  const course = allocF64(FLIGHT_SIZE);
  const times = allocF64(ROOTS_SIZE);
  const shot = allocF64(SHOT_SIZE);
  for (let row = 0; row < guns.count; row++) {
    const quarry = nearestInt(guns.at(GUN_QUARRY, row));
    if (quarry >= 0) {
      for (let field = 0; field < GRAVITY; field++) gun[field] = guns.at(field, row);
      for (let field = 0; field < DRAG; field++) course[field] = quarries.at(field, quarry);
    }
    if (quarry < 0 || !solveShot(batch.options, gun, course, guns.at(GUN_SHOT_SPEED, row), times, shot)) {
      shot.fill(0, 0, SHOT_TIME);
      shot[SHOT_TIME] = Infinity;
    }
    for (let field = 0; field < SHOT_SIZE; field++) batch.f64(field)[row] = shot[field];
  }
}

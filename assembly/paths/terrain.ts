// The agent in hand, and the tolerances that go with it.

import { ROUNDING } from "../geometry/tolerances.ts";
import { maxOf } from "../primitives/math.ts";
import { Walls } from "../world/walls/state.ts";
import { WallTree } from "../world/walls/tree/layout.ts";

export class Terrain {
  /** More than rounding can add to a distance in this level. */
  static slack: f64 = NaN;
  /** What searches keep from walls: a little under `body`, so that an agent fits a gap of its own width. */
  static radius: f64 = NaN;
  /** The agent's own radius, or a tiny one where it has none to speak of. */
  static body: f64 = NaN;
  /** The agent is a point. It is planned for as a tiny disc, which cannot slip through a joint. */
  static isPoint: bool = false;
}

export function useRadius(radius: f64): void {
  // The floor keeps squared lengths above zero where there are no walls to give a scale.
  let magnitude = maxOf(radius, 1e-100);
  if (Walls.count > 0) for (let k = 4; k < 8; k++) magnitude = maxOf(magnitude, Math.abs(WallTree.boxes[k]));
  const slack = magnitude * ROUNDING;
  Terrain.slack = slack;
  Terrain.body = maxOf(radius, 36 * slack);
  Terrain.radius = Terrain.body - 4 * slack;
  Terrain.isPoint = radius === 0;
}

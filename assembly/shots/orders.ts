import type { F64 } from "../primitives/memory.ts";
import { OPTION_FACING, OPTION_MIN_HIT_CHANCE, OPTION_SHARE } from "./slots.ts";

/** The options of the call. */
export class Orders {
  static minHitChance: f64 = NaN;
  static facing: bool = false;
  static share: bool = false;
}

export function useOrders(options: F64): void {
  Orders.minHitChance = options[OPTION_MIN_HIT_CHANCE];
  Orders.facing = options[OPTION_FACING] > 0;
  Orders.share = options[OPTION_SHARE] > 0;
}

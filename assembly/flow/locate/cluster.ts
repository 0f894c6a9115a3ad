import { allocF64, type F64, NO_F64 } from "../../primitives/memory.ts";

/** The few neighbouring points in hand, as columns. Each has room for one more, so that vector loops need no tail. */
export class Cluster {
  static x: F64 = NO_F64;
  static y: F64 = NO_F64;
  /** The squared distance to the nearest wall so far. */
  static room2: F64 = NO_F64;
  /** The shortest walk so far, and its beacon. */
  static walk: F64 = NO_F64;
  static beacon: F64 = NO_F64;
}

export function reserveCluster(count: i32): void {
  Cluster.x = allocF64(count + 1);
  Cluster.y = allocF64(count + 1);
  Cluster.room2 = allocF64(count + 1);
  Cluster.walk = allocF64(count + 1);
  Cluster.beacon = allocF64(count + 1);
}

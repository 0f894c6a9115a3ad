import { Cluster, reserveCluster } from "../../assembly/flow/locate/cluster.ts";
import type { F64 } from "../../assembly/primitives/memory.ts";

export { nearWall, offer } from "../../assembly/flow/locate/loops.ts";

/** From x, y pairs, of which there is one to spare. */
export function loadPoints(points: F64, count: i32): void {
  reserveCluster(count);
  for (let k = 0; k <= count; k++) {
    Cluster.x[k] = points[2 * k];
    Cluster.y[k] = points[2 * k + 1];
    Cluster.room2[k] = 4;
    Cluster.walk[k] = Infinity;
    Cluster.beacon[k] = 0;
  }
}

export function storePoints(into: F64, count: i32): void {
  for (let k = 0; k < count; k++) {
    into[3 * k] = Cluster.room2[k];
    into[3 * k + 1] = Cluster.walk[k];
    into[3 * k + 2] = Cluster.beacon[k];
  }
}

import { SQUARE_BEACONS, SQUARE_COUNT, SQUARE_LINK } from "../../assembly/flow/locate/index-tree.ts";
import { FIRST } from "../../assembly/primitives/list.ts";
import type { FlowWorkspace } from "./atlas.ts";
import { KeptList } from "./kept-list.ts";

/** In values for each beacon: the most that the tree takes up, and that it grows by in one call. */
const MOST_SIZE = 256;
const MOST_GROWTH = 32;

/** Keeps a field's index tree between calls, with the shoots that each has grown. */
export class BeaconIndex {
  private readonly squares = new KeptList();
  /** About how many beacons it has. */
  private beacons = 0;
  /** A field whose goal moves every frame would grow it in vain, so the call that planted it grows nothing. */
  private isNew = true;
  /** Of the job in hand. */
  private shoots: Float64Array | undefined;

  plant(root: Float64Array): void {
    this.squares.write(FIRST, root);
    this.beacons = root.length;
    this.isNew = true;
  }

  bind(workspace: FlowWorkspace): void {
    const room = Math.min(MOST_GROWTH * this.beacons, MOST_SIZE * this.beacons - this.squares.end);
    const shoots = workspace.f64(FIRST + (this.isNew ? 0 : Math.max(room, 0)));
    shoots[0] = FIRST;
    shoots[1] = shoots.length;
    this.shoots = shoots;
    workspace.kernels.useIndexTree(workspace.resident(this.squares.resident), shoots);
  }

  /** Ends the job that bound it. */
  keepShoots(): void {
    const { squares, shoots } = this;
    const first = squares.end;
    this.shoots = undefined;
    this.isNew = false;
    if (shoots === undefined || shoots[0] === FIRST) return;
    squares.write(first, shoots.subarray(FIRST, shoots[0]));
    const { resident, end } = squares;
    const { array } = resident;
    for (let square = first; square < end; square += SQUARE_BEACONS + array[square + SQUARE_COUNT]) {
      const link = array[square + SQUARE_LINK];
      array[link] = square;
      if (link < first) resident.touch(link, link + 1);
    }
  }
}

import { FLOOD_BEACONS, FLOOD_INDEX, FLOOD_VIEWS } from "../../assembly/flow/flood.ts";
import * as js from "../../assembly/modules/flow.ts";
import { FIRST } from "../../assembly/primitives/list.ts";
import hex from "../../build/wasm/flow.ts";
import type { KernelModule } from "../runtime/backend/workspace.ts";
import { runCall } from "../runtime/call.ts";
import type { Schema } from "../runtime/input/schema.ts";
import { readTable } from "../runtime/input/table.ts";
import { checkNumber, checkOptions, FINITE, NOT_NEGATIVE } from "../runtime/input/values.ts";
import type { Agent, Out, Point, Table } from "../runtime/types.ts";
import { stateOf, type WorldState } from "../world/state.ts";
import { bindWorldWithTree } from "../world/walls/tree.ts";
import type { World } from "../world/world.ts";
import { Atlas, type FlowWorkspace } from "./atlas.ts";
import { BeaconIndex } from "./beacon-index.ts";
import { steerCall } from "./call.ts";
import { KeptList } from "./kept-list.ts";
import type { FlowFieldOptions, Steerings, SteerOptions } from "./types.ts";

const flowModule: KernelModule<typeof js> = { js, hex };

const GOAL: Schema = [
  { name: "x", slot: 0, range: FINITE },
  { name: "y", slot: 1, range: FINITE },
];

/** Gives what copies one of the flood's lists out, into scratch that the next copy may use again. */
function floodReader(workspace: FlowWorkspace): (which: number) => Float64Array {
  let values = workspace.f64(0);
  return (which) => {
    const size = workspace.kernels.sizeOfFlood(which);
    if (size > values.length) values = workspace.f64(size);
    workspace.kernels.copyFlood(which, values);
    return values.subarray(0, size);
  };
}

/**
 * The way to the nearest of some goals from everywhere, for any number of agents up to a radius. It follows the arena's
 * walls as they change, and uses the arena's backend. There is nothing to free.
 */
export class FlowField {
  private readonly world: WorldState;
  private readonly radius: number;
  private readonly beacons = new KeptList();
  private readonly index = new BeaconIndex();
  /** x, y pairs. */
  private goals = new Float64Array(0);
  private atlas: Atlas | undefined;
  /** That of the atlas, when the beacons were found; -1 if they are for other goals. */
  private edition = -1;

  /** A goal where such an agent has no room counts as the nearest place with room. One that is walled off stays put. */
  constructor(arena: World, goals: Table<Point>, options: FlowFieldOptions) {
    this.world = stateOf(arena);
    this.radius = checkNumber("options.radius", checkOptions("options", options, ["radius"]).radius, NOT_NEGATIVE);
    this.setGoals(goals);
  }

  /** Replaces the goals, which are copied. It may be called every frame. With none, every agent is shut out. */
  setGoals(goals: Table<Point>): void {
    const pairs = this.world.engine.run(flowModule, (workspace) => {
      const { table } = readTable(workspace, "goals", GOAL, goals);
      return new Float64Array(2 * table.count).map((_, k) => table.at(k & 1, k >> 1));
    });
    if (pairs.length === this.goals.length && pairs.every((value, k) => Object.is(value, this.goals[k]))) return;
    this.goals = pairs;
    this.edition = -1;
  }

  /**
   * Preferred velocities for `dodge`. It sees the whole crowd and its velocities, so a column keeps its width round a
   * corner, and keeps nothing about agents between calls. One that is larger than the field's radius is refused,
   * unless its `maxSpeed` is 0.
   *
   * @param out The last frame's result, or any arrays to fill, such as the agents' own `preferredVx` and `preferredVy`.
   */
  steer(agents: Table<Agent>, options?: SteerOptions, out?: Out<Steerings>): Steerings {
    const { world, radius, goals } = this;
    const call = steerCall({ step: world.step, radius, goalCount: goals.length / 2 }, agents, options);
    return world.engine.run(flowModule, (workspace) => {
      const steerings = runCall(workspace, call, out, () => this.bind(workspace));
      this.index.keepShoots();
      return steerings;
    });
  }

  /** Points the kernels at the walls and at beacons that are up to date. */
  private bind(workspace: FlowWorkspace): void {
    const { walls } = this.world;
    if (this.atlas?.store !== walls) {
      this.atlas = Atlas.of(walls, this.radius);
      this.edition = -1;
    }
    bindWorldWithTree(workspace, walls);
    this.atlas.bind(workspace);
    if (this.edition !== this.atlas.edition) this.flood(workspace, this.atlas);
    workspace.kernels.useBeacons(workspace.resident(this.beacons.resident));
    this.index.bind(workspace);
  }

  private flood(workspace: FlowWorkspace, { views, edition }: Atlas): void {
    const goals = workspace.f64(this.goals.length);
    goals.set(this.goals);
    const [atlas, read] = [workspace.resident(views.resident), floodReader(workspace)];
    workspace.kernels.beginFlood(atlas, goals, goals.length / 2);
    for (let isDone = false; !isDone; ) {
      isDone = workspace.kernels.spreadFlood(atlas);
      views.write(views.end, read(FLOOD_VIEWS));
    }
    this.beacons.write(FIRST, read(FLOOD_BEACONS));
    this.index.plant(read(FLOOD_INDEX));
    this.edition = edition;
  }
}

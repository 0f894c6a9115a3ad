// The crowds of recast-navigation and navcat, steered by velocity as dodgekit's agents are.
import { DEFAULT_QUERY_FILTER } from "navcat";
import { generateSoloNavMesh, crowd as navcat } from "navcat/blocks";
import * as recast from "recast-navigation";
import type { StormAgents } from "../../examples/scenes/storm.ts";
import type { Mover, Scene } from "../../test/crowd/play.ts";
import { bakeMesh, type NavMesh } from "./recast-mesh.ts";

/** Moves a crowd of its own. Only `update` is timed: handing over wishes and reading back places is left out. */
export interface Walkers {
  wish(): void;
  update(seconds: number): void;
  readBack(): void;
}

type Vector = { x: number; y: number; z: number };
type DetourAgent = { requestMoveVelocity(velocity: Vector): void; position(): Vector };
type DetourCrowd = {
  addAgent(at: Vector, traits: object): DetourAgent;
  removeAgent(agent: DetourAgent): void;
  update(seconds: number): void;
};
const { Crowd } = recast as unknown as {
  Crowd: new (mesh: NavMesh, options: { maxAgents: number; maxAgentRadius: number }) => DetourCrowd;
};

const MARGIN = 20;

/** Avoidance and separation are on, and agents turn at once. */
function traitsOf({ radius, maxSpeed }: { radius: number; maxSpeed: number }) {
  const { OBSTACLE_AVOIDANCE, SEPARATION } = navcat.CrowdUpdateFlags;
  const updateFlags = OBSTACLE_AVOIDANCE | SEPARATION;
  return {
    radius,
    maxSpeed,
    height: 1,
    maxAcceleration: 1000,
    collisionQueryRange: 8 * radius,
    separationWeight: 0.5,
    updateFlags,
  };
}

export function recastWalkers(agents: StormAgents, side: number): Walkers {
  const floor = { walls: new Float64Array(0), spawns: new Float64Array(0) };
  const mesh = bakeMesh({ ...floor, bounds: [-MARGIN, -MARGIN, side + MARGIN, side + MARGIN] }, 4);
  const crowd = new Crowd(mesh, { maxAgents: agents.x.length, maxAgentRadius: agents.radius });
  const members = Array.from(agents.x, (x, k) => crowd.addAgent({ x, y: 0.5, z: agents.y[k] }, traitsOf(agents)));
  return {
    wish() {
      for (const [k, member] of members.entries())
        member.requestMoveVelocity({ x: agents.preferredVx[k], y: 0, z: agents.preferredVy[k] });
    },
    update: (seconds) => crowd.update(seconds),
    readBack() {
      for (const [k, member] of members.entries()) ({ x: agents.x[k], z: agents.y[k] } = member.position());
    },
  };
}

/** Plays a scene of equal radii by recast-navigation. A unit's velocity is what takes it to where the crowd put it. */
export function recastMover({ units, walls = [] }: Scene): Mover {
  const [{ radius }] = units;
  const side = Math.max(...units.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)])) + 2 * MARGIN * radius;
  const within = Float64Array.from(walls, (value) => Math.max(-side, Math.min(value, side)));
  const mesh = bakeMesh({ walls: within, spawns: new Float64Array(0), bounds: [-side, -side, side, side] }, radius);
  // It looks for the floor within this radius of an agent, and would lose a small one.
  const crowd = new Crowd(mesh, { maxAgents: units.length, maxAgentRadius: Math.max(radius, 0.5) });
  const members = new Map(
    units.map((unit) => [unit, crowd.addAgent({ x: unit.x, y: 0.5, z: unit.y }, traitsOf(unit))]),
  );
  return (present, step) => {
    for (const [unit, member] of members) {
      if (present.length === members.size || present.includes(unit)) {
        member.requestMoveVelocity({ x: unit.preferredVx, y: 0, z: unit.preferredVy });
      } else {
        crowd.removeAgent(member);
        members.delete(unit);
      }
    }
    crowd.update(step);
    for (const [unit, member] of members) {
      const { x, z } = member.position();
      [unit.vx, unit.vy] = [(x - unit.x) / step, (z - unit.y) / step];
    }
  };
}

export function navcatWalkers(agents: StormAgents, side: number): Walkers {
  const [low, high] = [-MARGIN, side + MARGIN];
  const floor = { positions: [low, 0, low, low, 0, high, high, 0, high, high, 0, low], indices: [0, 1, 2, 0, 2, 3] };
  const { navMesh } = generateSoloNavMesh(floor, {
    cellSize: 4,
    cellHeight: 0.25,
    walkableRadiusVoxels: 1,
    walkableRadiusWorld: agents.radius,
    walkableClimbVoxels: 2,
    walkableClimbWorld: 0.5,
    walkableHeightVoxels: 4,
    walkableHeightWorld: 1,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1.3,
    maxEdgeLength: 120,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 12,
    detailSampleMaxError: 1,
  });
  const crowd = navcat.create(agents.radius);
  const traits = { ...traitsOf(agents), queryFilter: DEFAULT_QUERY_FILTER };
  const ids = Array.from(agents.x, (x, k) => navcat.addAgent(crowd, navMesh, [x, 0.25, agents.y[k]], traits));
  return {
    wish() {
      for (const [k, id] of ids.entries())
        navcat.requestMoveVelocity(crowd, id, [agents.preferredVx[k], 0, agents.preferredVy[k]]);
    },
    update: (seconds) => navcat.update(crowd, navMesh, seconds),
    readBack() {
      for (const [k, id] of ids.entries()) [agents.x[k], , agents.y[k]] = crowd.agents[id].position;
    },
  };
}

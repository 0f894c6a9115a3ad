import { assignCover, FlowField, findCover, findPath, followPath, nearestFreePlace, pathIsClear } from "dodgekit";
import { advance, type Stage } from "./stage.ts";

export function paths(stage: Stage): void {
  const { arena } = stage;
  const enemies = stage.many(3, () => ({ ...stage.point(), range: 25 }));
  const avoid = stage.many(5, () => ({ ...stage.point(), radius: 1.5 }));
  for (const options of [{}, { enemies, exposureCost: 3 }, { avoid }, { nearest: true }]) {
    for (const goal of [{ x: 20, y: 20 }, ...stage.many(3, () => stage.point())]) {
      const agent = { ...stage.agent(), radius: 0.4 };
      const path = stage.note("findPath", findPath(arena, agent, goal, options));
      if (path === null) continue;
      stage.note("pathIsClear", [pathIsClear(arena, path, { radius: 0.4 }), pathIsClear(arena, path, { radius: 1 })]);
      for (let frame = 0, remaining = path.length; frame < 60; frame++) {
        const steering = stage.note("followPath", followPath(arena, agent, path, { remaining, step: 0.1 }));
        agent.x += 0.1 * steering.preferredVx;
        agent.y += 0.1 * steering.preferredVy;
        remaining = steering.remaining;
      }
    }
  }
  const squad = stage.many(5, () => ({ ...stage.point(), radius: 0.4 }));
  for (const agent of squad) stage.note("findCover", findCover(arena, agent, enemies, { peek: true }));
  stage.note("assignCover", assignCover(arena, squad, enemies, { range: 20 }));
  for (const disc of stage.many(40, () => ({ ...stage.point(), radius: 1.5 }))) {
    stage.note("nearestFreePlace", nearestFreePlace(arena, disc));
  }
}

export function marching(stage: Stage): void {
  const field = new FlowField(stage.arena, [stage.point(), stage.point()], { radius: 0.6 });
  const crowd = stage.many(60, () => stage.agent());
  const orders = {
    "FlowField, stream": { settle: false },
    "FlowField, within": { within: 6 },
    "FlowField, gather": {},
    "FlowField, ranks": { ranks: { dx: 1, dy: 0.3, width: 8, gap: 0.2 } },
  };
  for (const [operation, options] of Object.entries(orders)) {
    for (let frame = 0; frame < 50; frame++) {
      const { preferredVx, preferredVy } = stage.note(operation, field.steer(crowd, options));
      for (const [k, agent] of crowd.entries())
        [agent.preferredVx, agent.preferredVy] = [preferredVx[k], preferredVy[k]];
      advance(crowd, stage.arena.dodge(crowd, [], { separate: true }));
    }
    field.setGoals([{ x: 27.3, y: 20.1 }]);
  }
}

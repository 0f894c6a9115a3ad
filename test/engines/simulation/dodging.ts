import { columns, contactWindow, dodge3d, findContacts, Lane, planEscape } from "dodgekit";
import { Pool } from "dodgekit/pool";
import { advance, SIDE, STEP, type Stage } from "./stage.ts";

const FRAMES = 40;

/** A closed loop, in which one bit of difference soon changes everything. */
function play(stage: Stage, operation: string, agents, threats, options): void {
  for (let frame = 0; frame < FRAMES; frame++) {
    advance(agents, stage.note(operation, stage.arena.dodge(agents, threats, options)));
    advance(Array.isArray(threats) ? threats : Object.values(threats).flat());
  }
}

export function dodging(stage: Stage): void {
  const crowd = (count: number) => stage.many(count, (k) => ({ ...stage.agent(k), mass: 1 + (k % 4) }));
  const storm = () => stage.many(150, (k) => stage.threat(k));
  play(stage, "dodge", crowd(60), storm(), { horizon: 1.5, margin: 0.1 });
  play(stage, "dodge, separate", crowd(200), storm(), { separate: true });
  play(stage, "dodge, by mass", crowd(200), [], { separate: "byMass" });
  play(stage, "dodge, hazards", crowd(30), stage.hazards(), {});

  const table = columns(new Set(crowd(40)), { x: ({ x }) => x, y: ({ y }) => y, radius: 0.5, maxSpeed: 4 });
  const narrow = { ...table, x: Float32Array.from(table.x), rows: [3, 5, 8, 13, 21, 34] };
  const out = { vx: new Float32Array(40), vy: new Float32Array(40) };
  stage.note("dodge, columns", stage.arena.dodge(narrow, storm(), {}, out));
}

export function motion(stage: Stage): void {
  const WALKER = { maxAccel: 20 };
  const CAR = { maxAccel: 10, turnRate: 3, minSpeed: -2, turnRadius: 1.5 };
  const AIRCRAFT = { maxAccel: 5, turnRate: 2, minSpeed: 2 };
  const SHIP = { maxAccel: 12, turnRate: 4, drift: 1 };
  const fleet = (...kinds: object[]) =>
    stage.many(16, (k) => ({ ...stage.agent(k), headingX: 0.6, headingY: -0.8, ...kinds[k % kinds.length] }));
  const storm = () => stage.many(120, (k) => stage.threat(k));
  const choices = [0, 0, 1, 0, -1, 0, 0, 1, 0, -1, 0.7, 0.7, -0.7, 0.7, 0.7, -0.7, -0.7, -0.7];
  play(stage, "trace", fleet({}), storm(), { trace: true });
  play(stage, "inertia", fleet(WALKER, CAR, AIRCRAFT, SHIP), storm(), { inertia: true, trace: true });
  play(stage, "inertia, hazards", fleet(WALKER, CAR, SHIP), stage.hazards(), { inertia: true, separate: true });
  play(stage, "choices", fleet({}), storm(), { choices, trace: true });
  play(stage, "choices, inertia", fleet(WALKER), storm(), { choices, inertia: true });
}

export function space(stage: Stage): void {
  const { random, backend } = stage;
  const agents = stage.many(30, (k) => {
    return { ...stage.agent(k), z: random(1, 3), vz: 0, preferredVz: random(-1, 1), maxAccel: k % 2 ? 20 : Infinity };
  });
  const threats = stage.many(300, (k) => ({ ...stage.threat(k), z: random(0, 4), vz: random(-1, 1) }));
  const options = { step: STEP, margin: 0.1, trace: true, bounds: [0, 0, 0, SIDE, SIDE, 4], backend };
  for (let frame = 0; frame < FRAMES; frame++) {
    advance(agents, stage.note("dodge3d", dodge3d(agents, threats, options)));
    advance(threats);
  }
}

export function escapes(stage: Stage): void {
  for (let round = 0; round < 4; round++) {
    const [agent, options] = [stage.agent(), { horizon: 1.5, cell: 0.3 }];
    const aimed = { x: agent.x - 2, y: agent.y + 0.1, vx: 3, radius: 0.6 };
    const [storm, hazards] = [stage.many(200, (k) => stage.threat(k)), stage.hazards()];
    stage.note("planEscape", planEscape(stage.arena, agent, [aimed, ...storm], options));
    const blasts = [{ ...aimed, growth: 0.5 }, ...hazards.blasts];
    stage.note("planEscape, hazards", planEscape(stage.arena, agent, { ...hazards, blasts }, options));
  }
}

export function contacts(stage: Stage): void {
  const bodies = stage.many(200, (k) => stage.threat(k));
  stage.note("findContacts", findContacts(stage.arena, bodies, bodies, { horizon: 1 }));
  for (const first of [undefined, "threat", "body"] as const) {
    const options = { horizon: 1.5, walls: true, first };
    stage.note("findContacts, hazards", findContacts(stage.arena, bodies, stage.hazards(), options));
  }
  for (const body of bodies) stage.note("contactWindow", contactWindow({ ...bodies[1], radius: 9 }, body, 2));
}

export function lanes(stage: Stage): void {
  const lane = new Lane({ width: SIDE, radius: 0.5, maxSpeed: 6, horizon: 2, team: 0, backend: stage.backend });
  for (let round = 0; round < 30; round++) {
    const threats = stage.many(2 + 2 * round, (k) => ({ ...stage.threat(k), y: stage.random(-8, 8) }));
    const [x, ...mates] = stage.many(6, () => stage.point().x);
    stage.note("Lane, danger", [lane.dangerWindows(x, threats), lane.shadows(threats), lane.safeGaps(threats)]);
    stage.note("Lane, decisions", [lane.decide(x, threats), lane.maximin(x, threats), lane.survival(x, 9, threats)]);
    stage.note("Lane, team", lane.decideTeam(mates, threats));
  }
}

/** Where the host has no workers, the calling thread takes their shares. */
export async function pooled(stage: Stage): Promise<void> {
  const pool = new Pool(stage.arena, { threads: 2, minRows: 50 });
  await pool.ready();
  const agents = stage.many(300, (k) => ({ ...stage.agent(k), shotSpeed: 15, dx: stage.random(-1, 1), dy: 0.3 }));
  stage.note("Pool.dodge", await pool.dodge(agents, stage.hazards(), { separate: true }));
  stage.note("Pool.raycastAll", await pool.raycastAll(agents));
  stage.note("Pool.chooseShots", await pool.chooseShots(agents, agents));
  stage.note("Pool.findContacts", await pool.findContacts(agents, stage.hazards(), { horizon: 1 }));
  await pool.close();
}

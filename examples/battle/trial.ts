import type { Arena } from "dodgekit";
import { Pool } from "dodgekit/pool";
import { Battle, type Crew, STAGES, type Stage } from "../scenes/battle/battle.ts";
import type { Plan } from "./plan.ts";

/**
 * One frame in this many goes to JS. The backends give the same bits, so that changes nothing in the battle, and both
 * are timed on the same fight and under the same load. It is prime to the periods of the units' orders.
 */
export const JS_TURN = 7;

/** Milliseconds, frame by frame. */
export type Timings = Record<Stage | "frame", number[]>;

export interface Trial {
  battle: Battle;
  timings: Map<Arena["backend"], Timings>;
}

interface Seat {
  arena: Arena;
  crew: Crew & { close?(): Promise<void> };
  timings: Timings;
}

function seat(arena: Arena, threads: number): Seat {
  const timings = Object.fromEntries([...STAGES, "frame"].map((stage) => [stage, [] as number[]])) as Timings;
  return { arena, crew: threads > 1 ? new Pool(arena, { threads }) : arena, timings };
}

async function timeFrame(battle: Battle, { arena, crew, timings }: Seat): Promise<void> {
  const start = performance.now();
  let last = start;
  battle.arena = arena;
  await battle.step(crew, (stage) => {
    const now = performance.now();
    timings[stage].push(now - last);
    last = now;
  });
  timings.frame.push(last - start);
}

/** Plays the battle once. Half of its rifle shots are led, so that both ways of aiming meet the same targets. */
export async function playTrial(plan: Plan, dodging: boolean, onFrame: (battle: Battle) => void): Promise<Trial> {
  const battle = new Battle(plan);
  battle.dodging = dodging;
  battle.guns.leadShare = 0.5;
  const seats = [seat(battle.arena, plan.threads)];
  if (dodging && plan.backend === "auto" && battle.arena.backend === "wasm") {
    seats.push(seat(battle.arenaOn("js"), plan.threads));
  }
  try {
    while (battle.frame < plan.frames) {
      await timeFrame(battle, seats[battle.frame % JS_TURN === 1 ? seats.length - 1 : 0]);
      onFrame(battle);
    }
  } finally {
    for (const { crew } of seats) await crew.close?.();
  }
  const used = seats.filter(({ timings }) => timings.frame.length > 0);
  return { battle, timings: new Map(used.map(({ arena, timings }) => [arena.backend, timings])) };
}

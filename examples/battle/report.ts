import { Lane } from "dodgekit";
import { TANK } from "../scenes/battle/army.ts";
import { type Battle, STAGES, type Stage } from "../scenes/battle/battle.ts";
import { GRENADE, LED, SHELL, STRAY, UNLED } from "../scenes/battle/guns.ts";
import type { OpenedLevel } from "./level-file.ts";
import type { Plan } from "./plan.ts";
import { JS_TURN, type Trial } from "./trial.ts";

const LABEL_WIDTH = 40;
const CELL_WIDTH = 14;
const STAGE_LABELS: Record<Stage, string> = {
  march: "FlowField.steer",
  cover: "findCover, followPath",
  aim: "chooseShots, aim, firing",
  rays: "raycastAll, new strays",
  dodge: "dodge, with separate and inertia",
  collide: "the example's own collisions",
};

/** How to stress and to mute a line. */
export type Style = Record<"bold" | "dim", (text: string) => string>;

const whole = (value: number): string => value.toLocaleString("en-US");
const counted = (value: number, noun: string): string => `${whole(value)} ${noun}${value === 1 ? "" : "s"}`;
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (label: string, cells: string[]): string =>
  label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(CELL_WIDTH)).join("");

function heading({ agents, threats, frames, seed, threads }: Plan, walls: number): string {
  const cast = [counted(agents, "agent"), counted(threats, "stray"), counted(walls, "wall")];
  return [...cast, counted(frames, "frame"), `seed ${seed}`, counted(threads, "thread")].join(", ");
}

function armyLine({ level: { posts }, reaction }: Battle): string {
  const tanks = posts.filter(({ build }) => build === TANK).length;
  return `${whole(posts.length - tanks)} infantry and ${counted(tanks, "tank")}, who notice a shot after ${reaction} s`;
}

function outcome(battles: Battle[], { bold, dim }: Style): string[] {
  const line = (label: string, cell: (battle: Battle) => string): string => row(label, battles.map(cell));
  const hitRate = (kind: number) => (battle: Battle) =>
    battle.fired[kind] > 0 ? `${((100 * battle.onTarget[kind]) / battle.fired[kind]).toFixed(1)}%` : "-";
  return [
    bold(row("The same battle, twice", ["dodging", "not dodging"])),
    bold(line("  Hits taken", ({ hits }) => whole(hits.reduce((sum, count) => sum + count)))),
    line("    from strays", ({ hits }) => whole(hits[STRAY])),
    line("    from rifles", ({ hits }) => whole(hits[LED] + hits[UNLED])),
    line("    from tanks' shells", ({ hits }) => whole(hits[SHELL])),
    line("    from grenades", ({ hits }) => whole(hits[GRENADE])),
    line("    of all those, on tanks", ({ onTanks }) => whole(onTanks)),
    line("  Rifle shots fired", ({ fired }) => whole(fired[LED] + fired[UNLED])),
    line("    hit rate with lead", hitRate(LED)),
    line("    hit rate without lead", hitRate(UNLED)),
    line("  Shells fired", ({ fired }) => whole(fired[SHELL])),
    line("  Grenades thrown", ({ fired }) => whole(fired[GRENADE])),
    line("  Flags reached", ({ march }) => whole(march.arrivals)),
    line("  Wounded who found cover", ({ wounded }) => whole(wounded.covers)),
    dim("  Hits are counted by the example's own collision test. Half of the rifle shots,"),
    dim("  by lot, are led; a hit rate is the share that struck the unit aimed at."),
  ];
}

function times({ timings }: Trial, { bold, dim }: Style): string[] {
  const line = (label: string, stage: Stage | "frame"): string => {
    const cells = [...timings.values()].map((timing) => median(timing[stage]).toFixed(2));
    return row(`  ${label}`, cells);
  };
  const backends = [...timings.keys()].map((backend) => backend.toUpperCase());
  return [
    bold(row("Median milliseconds a frame, dodging", backends)),
    ...STAGES.map((stage) => line(STAGE_LABELS[stage], stage)),
    bold(line("Whole frame", "frame")),
    ...(timings.size > 1 ? [dim(`  One frame in ${JS_TURN} was played on JS. Both backends give the same bits.`)] : []),
  ];
}

function laneExample({ backend }: Plan, { bold }: Style): string[] {
  const court = { width: 120, radius: 1, maxSpeed: 8, horizon: 2 };
  const balls = { x: [10, 70, 100], vx: [-6, 0, 8], radius: 2 };
  const start = 45;
  const lane = new Lane({ ...court, backend });
  const { from, to } = lane.safeGaps(balls);
  const gaps = Array.from(from, (low, k) => `[${low}, ${to[k]}]`).join(", ");
  return [
    bold("The lane, worked"),
    `  Width ${court.width}, agent radius ${court.radius}, top speed ${court.maxSpeed}, horizon ${court.horizon}.`,
    `  Balls of radius ${balls.radius} at ${balls.x.join(", ")} with velocities ${balls.vx.join(", ")}.`,
    `  The gaps are ${gaps}; an agent at ${start} goes to ${lane.decide(start, balls).target}.`,
  ];
}

function levelLine({ name, level, ground }: OpenedLevel): string {
  const { bounds, tileSize, objects } = level;
  const size = `${(bounds[2] - bounds[0]) / tileSize.x} x ${(bounds[3] - bounds[1]) / tileSize.y}`;
  const tiles = `${size.replace(/(\.\d)\d+/g, "$1")} tiles of ${tileSize.x} x ${tileSize.y} pixels`;
  return `${name}: ${tiles}, ${counted(objects.length, "object")}; the units share ${counted(ground.cells.length, "free tile")}`;
}

/** `own` is the user's level, if the battle was in one. */
export function report(plan: Plan, [dodging, heedless]: Trial[], style: Style, own?: OpenedLevel): string {
  const { walls } = own?.level ?? dodging.battle.level;
  const sections = [
    [
      `${style.bold("dodgekit")}: ${heading(plan, walls.length / 4)}`,
      armyLine(dodging.battle),
      ...(own ? [levelLine(own)] : []),
    ],
    outcome([dodging.battle, heedless.battle], style),
    times(dodging, style),
    laneExample(plan, style),
  ];
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

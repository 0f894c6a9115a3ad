// The battle's part of the picture, in the battle's own lengths.
import type { Point } from "dodgekit";
import { type Army, isTank } from "../scenes/battle/army.ts";
import type { Battle } from "../scenes/battle/battle.ts";
import type { Trail, Trails } from "./trails.ts";

/** Beyond this, a unit is less than a pixel wide. */
const MOST_UNITS = 20_000;
const TEAM_COLOURS = ["#e5484d", "#2f6fde"];
const [FLAG, BLAST, HIT] = ["#1a7f37", "#f0a020", "#111111"];

export const BATTLE_LEGEND: [label: string, colour: string][] = [
  ["team 1", TEAM_COLOURS[0]],
  ["team 2", TEAM_COLOURS[1]],
  ["flag", FLAG],
  ["grenade", BLAST],
  ["hit", HIT],
];

export const short = (value: number): number => Math.round(100 * value) / 100;

function drawTrail({ team, stretches }: Trail): string {
  const path = stretches.map((points) => `M${points.map(short).join(" ")}`).join("");
  return `<path class="trail" stroke="${TEAM_COLOURS[team]}" opacity="0.35" fill="none" d="${path}"/>`;
}

/** A tank is a hull within its disc, and a barrel. */
function drawUnit(army: Army, unit: number): string {
  const [x, y, radius] = [army.x[unit], army.y[unit], army.radius[unit]].map(short);
  const fill = `fill="${TEAM_COLOURS[army.team[unit]]}"`;
  if (!isTank(army, unit)) return `<circle class="unit" cx="${x}" cy="${y}" r="${radius}" ${fill}/>`;
  const along = (dx: number, dy: number): string =>
    `transform="matrix(${[dx, dy, -dy, dx].map((value) => short(radius * value)).join(" ")} ${x} ${y})"`;
  const hull = `<rect x="-0.8" y="-0.6" width="1.6" height="1.2" rx="0.15" ${along(army.headingX[unit], army.headingY[unit])}/>`;
  const barrel = `<path d="M0 0H1.4" stroke-width="0.25" ${along(army.facingX[unit], army.facingY[unit])}/>`;
  return `<g class="tank" ${fill} stroke="${HIT}" stroke-width="0.08">${hull}${barrel}</g>`;
}

/** Everyone as the battle ends, over what happened in it. `pixel` is the length of one of the picture's. */
export function drawBattle(
  { army, march, grenades }: Battle,
  { trails, hits, blasts }: Trails,
  pixel: number,
): string[] {
  const stride = Math.ceil(army.count / MOST_UNITS);
  const arm = short(Math.min(3 * pixel, 0.5));
  const pole = short(Math.max(Math.min(20 * pixel, 2), 6 * pixel));
  const cross = ({ x, y }: Point): string =>
    `M${short(x - arm)} ${short(y - arm)}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  const flag = ({ x, y }: Point): string =>
    `M${short(x)} ${short(y)}v${-pole}l${pole / 2} ${pole / 4}l${-pole / 2} ${pole / 4}`;
  return [
    `<g stroke-width="${pixel}">`,
    ...blasts.map(
      ({ x, y }) =>
        `<circle class="blast" cx="${short(x)}" cy="${short(y)}" r="${grenades.radius}" fill="${BLAST}" opacity="0.25"/>`,
    ),
    ...trails.map(drawTrail),
    `<path class="hits" stroke="${HIT}" opacity="0.6" d="${hits.map(cross).join("")}"/>`,
    `<path class="flags" stroke="${FLAG}" fill="${FLAG}" d="${march.flags.flat().map(flag).join("")}"/>`,
    ...Array.from({ length: Math.ceil(army.count / stride) }, (_, k) => drawUnit(army, k * stride)),
    "</g>",
  ];
}

// Drawing that the battle and the sandbox share.
import { type Army, isTank } from "../../scenes/battle/army.ts";
import type { Projectiles } from "../../scenes/battle/projectiles.ts";
import { COLOURS, faded } from "../view/palette.ts";
import type { Pen } from "../view/pen.ts";
import type { Sprites } from "../view/sprites.ts";

export const TEAM_COLOURS = [COLOURS.blue, COLOURS.orange];
const WOUNDED_COLOURS = ["#2f6f94", "#94603a"];
const STRAY_COLOUR = "#8b74e8";
/** A barrel is a row of discs, so far from the centre of its tank. */
const BARREL = [0.3, 0.5, 0.7, 0.9, 1.1, 1.3];
/** Seconds of travel that a trail shows. */
const [UNIT_TRAIL, SHOT_TRAIL] = [0.3, 0.12];

/** Shots are drawn larger than life, to stand out from the strays. */
export function paintTroops(sprites: Sprites, army: Army, fire: Projectiles): void {
  for (let k = 0; k < fire.count; k++) {
    if (fire.start[k] > 0) continue;
    const stray = fire.team[k] < 0;
    const colour = stray ? STRAY_COLOUR : TEAM_COLOURS[fire.team[k]];
    sprites.glow(
      fire.x[k],
      fire.y[k],
      (stray ? 1.2 : 1.4 + 0.5 * fire.damage[k]) * fire.radius,
      colour,
      -SHOT_TRAIL * fire.vx[k],
      -SHOT_TRAIL * fire.vy[k],
    );
  }
  for (let k = 0; k < army.count; k++) {
    const colour = (army.health[k] < 0.75 * army.fullHealth[k] ? WOUNDED_COLOURS : TEAM_COLOURS)[army.team[k]];
    const radius = army.radius[k];
    sprites.disc(army.x[k], army.y[k], radius, colour, -UNIT_TRAIL * army.vx[k], -UNIT_TRAIL * army.vy[k]);
    if (!isTank(army, k)) continue;
    sprites.disc(army.x[k], army.y[k], radius / 2, COLOURS.night);
    for (const along of BARREL) {
      sprites.disc(army.x[k] + along * army.facingX[k], army.y[k] + along * army.facingY[k], radius / 5, COLOURS.white);
    }
  }
}

/** Where each will burst, plainer as it comes down. */
export function paintGrenades(pen: Pen, { count, x, y, radius, start }: Projectiles): void {
  for (let k = 0; k < count; k++) {
    pen.ring({ x: x[k], y: y[k] }, radius, [faded(COLOURS.caution, 0.7 / (1 + 3 * start[k])), 1]);
  }
}

// Drawing that the battle and the sandbox share.
import { type Army, FULL_HEALTH } from "../../scenes/battle/army.ts";
import type { Projectiles } from "../../scenes/battle/projectiles.ts";
import { COLOURS } from "../view/palette.ts";
import type { Sprites } from "../view/sprites.ts";

export const TEAM_COLOURS = [COLOURS.blue, COLOURS.orange];
const WOUNDED_COLOURS = ["#2f6f94", "#94603a"];
const STRAY_COLOUR = "#8b74e8";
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
      (stray ? 1.2 : 1.9) * fire.radius,
      colour,
      -SHOT_TRAIL * fire.vx[k],
      -SHOT_TRAIL * fire.vy[k],
    );
  }
  for (let k = 0; k < army.count; k++) {
    const colour = (army.health[k] < FULL_HEALTH ? WOUNDED_COLOURS : TEAM_COLOURS)[army.team[k]];
    sprites.disc(army.x[k], army.y[k], army.radius, colour, -UNIT_TRAIL * army.vx[k], -UNIT_TRAIL * army.vy[k]);
  }
}

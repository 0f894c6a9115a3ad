import { Arena } from "dodgekit";
import { expect, test } from "vitest";
import { openPool, skirmish } from "../pool/support.ts";

test.each([{ facing: true }, { share: true }, { facing: true, share: true }])(
  "a pool gives one thread's bits with %j",
  async (options) => {
    const { units: walkers, walls } = skirmish(600, 2);
    const units = { ...walkers, facingX: walkers.vx, facingY: walkers.vy, turretRate: 2, fov: 4, health: 0.5 };
    const arena = new Arena({ walls });
    const shots = arena.chooseShots(units, units, options);
    expect(await openPool(arena).chooseShots(units, units, options)).toEqual(shots);
    expect(shots.target.filter((target) => target >= 0).length).toBeGreaterThan(200);
  },
);

import { Arena } from "dodgekit";
import { expect, test } from "vitest";
import { openPool, skirmish } from "../pool/support.ts";

test("a pool and both backends give the same bits for bodies of mixed kinds", async () => {
  const { units, threats, walls, bounds } = skirmish(120, 1);
  const byRow = (values) => units.x.map((_, k) => values[k % values.length]);
  const motion = { maxAccel: byRow([Infinity, 3, 12]), turnRate: byRow([Infinity, 3]), drift: byRow([0, 0, 0, 0, 1]) };
  const bodies = { ...units, ...motion, headingX: units.dx, headingY: units.dy };
  const hazards = { shots: threats, blasts: [{ x: 9, y: 9, radius: 3, start: 0.4 }] };
  const [arena, js] = (["wasm", "js"] as const).map((backend) => new Arena({ walls, bounds, backend }));
  const pool = openPool(arena);
  for (const options of [
    { inertia: true },
    { inertia: true, separate: true },
    { inertia: true, trace: true },
    { choices: [0, 0, 1, 1, -1, 0, 0, -1], separate: true },
  ]) {
    for (const dangers of [threats, hazards]) {
      const alone = arena.dodge(bodies, dangers, options);
      expect(await pool.dodge(bodies, dangers, options)).toEqual(alone);
      expect(js.dodge(bodies, dangers, options)).toEqual(alone);
    }
  }
});

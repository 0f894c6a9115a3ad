import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { AGENT } from "../../src/world/schemas.ts";
import { awkward, loadProbe, pick } from "./harness.ts";

const { agreed } = await loadProbe("crowd");
const ROUNDS = 1200;

test("neighbours, encounters and demands", () => {
  const random = seededRandom(1);
  const seen = { close: 0, ahead: 0, backed: 0, parted: 0, crossed: 0, shoved: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    // Past 64, the vector loop takes a second word of marks.
    const count = round % 50 ? 2 + (round % 9) : 60 + round / 50;
    const agents = Array.from({ length: count }, (_, row) => ({
      ...Object.fromEntries(["x", "y", "vx", "vy"].map((field) => [field, awkward(random, 2)])),
      preferredVx: awkward(random, 3),
      preferredVy: awkward(random, 3),
      radius: pick(random, [0, 0.5, 0.5, random(0.1, 1)]),
      maxSpeed: pick(random, [row ? 0 : 2, 4, random(1, 5)]),
    }));
    const [step, mass, zeal] = [pick(random, [1 / 60, 0.25]), random(0.01, 1), pick(random, [0, 1, random()])];
    const { noticed, values } = agreed(({ kernels, table, f64, i32 }) => {
      const [rows, into] = [i32(count), f64(7 + 20 * count)];
      const noticed = rows.subarray(0, kernels.notice(table(AGENT, agents), step, rows));
      return { noticed, values: into.subarray(0, noticed.length && kernels.heed(mass, zeal, into)) };
    });
    const near = (row) =>
      Math.hypot(agents[row].x - agents[0].x, agents[row].y - agents[0].y) <
      agents[row].radius + agents[0].radius + step * agents[0].maxSpeed;
    for (let row = 1; row < count; row++) if (near(row)) expect(noticed).toContain(row);
    expect(noticed).not.toContain(0);
    expect(values.every(Number.isFinite)).toBe(true);
    const [close, backed, , parted, , crossed, shoved] = values;
    const ahead = (values.length - 7) / 19 > close;
    for (const [kind, value] of Object.entries({ close, ahead, backed, parted, crossed, shoved }))
      if (value) seen[kind]++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(ROUNDS / 10);
});

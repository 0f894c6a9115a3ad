import { expect, test } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, FlowField } from "../../src/index.ts";
import { BACKENDS } from "../support/backends.ts";
import { unit } from "./support.ts";

const turn = (angle, x, y) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];

/** Teeth 3 apart, that run from y = 0 to 1000 before they are turned. */
const comb = (teeth, angle) =>
  Array.from({ length: teeth }, (_, k) => [...turn(angle, 3 * k, 0), ...turn(angle, 3 * k, 1000)]).flat();

function fieldBeside(arena, angle, radius = 0.5) {
  const [x, y] = turn(angle, -20, 30);
  return new FlowField(arena, [{ x, y }], { radius });
}

test.each([0, 0.3, Math.PI / 4, 2])("a walk follows the tips of a comb turned by %d, and enters any gap", (angle) => {
  const random = seededRandom(5);
  const places = Array.from({ length: 100 }, () => [3 * Math.floor(random(1, 199)) + 1.5, random(5, 400)]);
  const agents = places.map((place) => unit(...turn(angle, ...place)));
  // From a point to the lowest point of the circle about a tip, which is at the origin.
  const round = (x, y) => {
    const distance = Math.hypot(x, y);
    return Math.sqrt(distance ** 2 - 0.25) + 0.5 * (Math.atan2(y, x) + Math.asin(0.5 / distance));
  };
  const [first, ...others] = BACKENDS.map((backend) =>
    fieldBeside(new Arena({ walls: comb(200, angle), backend }), angle).steer(agents),
  );
  for (const [k, [x, y]] of places.entries()) {
    expect(first.remaining[k]).toBeCloseTo(round(20, 30) + (x - 1.5) + round(1.5, y), 0.7);
  }
  for (const other of others) expect(other).toEqual(first);
});

test.each([0, 0.3])("the chart of a comb turned by %d grows in line with its teeth", (angle) => {
  const [few, many] = [100, 400].map((teeth) => {
    const field = fieldBeside(new Arena({ walls: comb(teeth, angle) }), angle);
    field.steer([unit(0, -9)]);
    return field.atlas.views.end;
  });
  expect(many / few).toBeLessThan(4.5);
});

test.each([0, 0.3])("a comb turned by %d answers as a new one does while its teeth come and go", (angle) => {
  const random = seededRandom(9);
  const walls = comb(40, angle);
  const arena = new Arena({ walls });
  const field = fieldBeside(arena, angle);
  const agents = Array.from({ length: 80 }, () => unit(...turn(angle, random(0, 120), random(-2, 6))));
  for (let round = 0; round < 10; round++) {
    const tooth = Math.floor(random(0, 40));
    walls.splice(4 * tooth, 2, ...turn(angle, 3 * tooth, [-2, -0.01, 0.01, 4][round % 4]));
    arena.moveWalls([tooth], walls.slice(4 * tooth, 4 * tooth + 4));
    expect(field.steer(agents)).toEqual(fieldBeside(new Arena({ walls }), angle).steer(agents));
  }
});

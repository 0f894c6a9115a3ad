import { describe, expect, it } from "vitest";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Arena, contactWindow, findContacts } from "../../src/index.ts";
import { many } from "../hazards/support.ts";
import { BACKENDS, toColumns } from "../support/backends.ts";

const entriesOf = ({ count, body, kind, threat, time }) => many(count, (k) => [body[k], kind[k], threat[k], time[k]]);

function discs(random, count, side) {
  const rarely = (value, usual) => (random() < 0.1 ? value : usual);
  return many(count, () => ({
    x: random(0, side),
    y: random(0, side),
    vx: random(-9, 9),
    vy: random(-9, 9),
    radius: rarely(random(0, 2), 0.4),
    start: rarely(random(-0.1, 0.2), 0),
    end: rarely(random(-0.1, 0.2), Infinity),
    team: Math.floor(random(-2, 2)),
  }));
}

/** Every pair, one by one. */
const allPairs = (bodies, threats, horizon) =>
  bodies.flatMap((one, body) =>
    threats.flatMap((other, threat) => {
      const near = Math.hypot(one.x - other.x, one.y - other.y) < 12;
      const window =
        near && one !== other && !(one.team >= 0 && one.team === other.team) && contactWindow(one, other, horizon);
      return window ? [[body, 0, threat, window.enter]] : [];
    }),
  );

const firstOf = (pairs, key) =>
  pairs.filter((pair) => pairs.filter((other) => other[key] === pair[key]).toSorted((a, b) => a[3] - b[3])[0] === pair);

const closeTo = (pairs) => pairs.map(([body, kind, threat, time]) => [body, kind, threat, expect.closeTo(time, 9)]);

describe.each(BACKENDS)("on %s", (backend) => {
  const arena = new Arena({ backend });
  const body = { x: 0, y: 0, radius: 0.5 };
  const shot = { x: -5, y: 0, vx: 8, radius: 0.5 };

  it.each([
    ["many bodies and few threats", 900, 100, 0.2],
    ["few bodies and many threats", 60, 900, 0.2],
    ["the present instant", 900, 300, 0],
    ["a table and itself", 400, 0, 0.1],
  ])("lists every pair in order, and the first of each, for %s", (_, bodyCount, threatCount, horizon) => {
    const random = seededRandom(bodyCount);
    const bodies = discs(random, bodyCount, 70);
    const threats = threatCount > 0 ? discs(random, threatCount, 70) : bodies;
    const pairs = allPairs(bodies, threats, horizon);
    const find = (first?) => entriesOf(findContacts(arena, bodies, threats, { horizon, first }));
    expect(pairs.length).toBeGreaterThan(30);
    expect(find()).toEqual(closeTo(pairs));
    expect(find("body")).toEqual(closeTo(firstOf(pairs, 0)));
    expect(find("threat")).toEqual(closeTo(firstOf(pairs, 2)));
  });

  it("finds the same among stragglers, giants and bodies in a line", () => {
    const random = seededRandom(5);
    const [bodies, threats] = [discs(random, 500, 40), discs(random, 60, 40)];
    const find = (bodies, threats) => entriesOf(findContacts(arena, bodies, threats, { horizon: 0.1 }));
    const usual = find(bodies, threats);
    expect(usual.length).toBeGreaterThan(30);
    expect(find([...bodies, { x: 1e30, y: -1e12, vx: 1e9 }], threats)).toEqual(usual);
    expect(find(bodies, [...threats, { x: 0, y: -1e9, radius: 9e8, vx: 1e12 }])).toEqual(usual);
    const line = bodies.map((one) => ({ ...one, y: 20 }));
    expect(find({ ...toColumns(line), y: 20 }, threats)).toEqual(closeTo(allPairs(line, threats, 0.1)));
  });

  it.each([
    ["scattered", (one) => one],
    ["in heaps", (one) => ({ ...one, x: 60 * Math.round(one.x / 60), y: 60 * Math.round(one.y / 60) })],
    ["in a file", (one) => ({ ...one, x: 20 })],
  ])("finds a frame's hits on small bodies %s, by long shots and short", (_, place) => {
    const random = seededRandom(8);
    const small = (count) => discs(random, count, 120).map((one) => place({ ...one, radius: 0.3, start: 0 }));
    const bodies = small(900);
    const threats = small(150).map((one, k) => (k % 9 ? one : { ...one, vx: 50 * one.vx, vy: 50 * one.vy }));
    const pairs = allPairs(bodies, threats, 0.02);
    expect(pairs.length).toBeGreaterThan(5);
    expect(entriesOf(findContacts(arena, bodies, threats, { horizon: 0.02 }))).toEqual(closeTo(pairs));
  });

  it("orders kinds, lists a shot once however it bounces, and breaks ties by order", () => {
    const walled = new Arena({ walls: [2, -9, 2, 9], backend });
    const hazards = {
      shots: [{ ...shot, ay: 0.01 }, { ...shot, bounces: 1 }, shot],
      beams: [{ x: 0, y: 0, dx: 1, dy: 0, start: 0.25 }],
      blasts: [{ x: 0, y: 0, start: 0.25 }],
    };
    const find = (first?) => entriesOf(findContacts(walled, [body, body], hazards, { horizon: 2, first }));
    const keys = ["0,0", "0,1", "0,2", "1,0", "2,0"];
    expect(find().map((entry) => entry.slice(0, 3).join())).toEqual(
      [0, 1].flatMap((row) => keys.map((key) => `${row},${key}`)),
    );
    expect(find("threat")).toEqual(find().slice(0, 5));
    expect(find("body")).toEqual([0, 1].map((row) => [row, 1, 0, 0.25]));
  });

  it("looks one step of the arena ahead", () => {
    expect([0.4, 0.5].map((step) => findContacts(new Arena({ step, backend }), [body], [shot]).count)).toEqual([0, 1]);
  });

  it("keeps the caller's row numbers, in the walls of shots too", () => {
    const walled = new Arena({ walls: [9, 9, 9, 8, 2, -9, 2, 9], backend });
    const shots = { ...shot, y: [0, 0, 0, 20], rows: [3, 1] };
    const found = findContacts(walled, { ...body, count: 3, rows: [2] }, shots, { horizon: 1, walls: true });
    expect(entriesOf(found)).toEqual([[2, 0, 1, 0.5]]);
    expect([...found.wall, ...found.wallTime]).toEqual([-1, 1, -1, -1, Infinity, 0.875, Infinity, Infinity]);
  });

  it("spares a row itself in any form of table, and not a copy", () => {
    const heap = { ...body, count: 50 };
    const once = [body, body].values();
    const counts = [
      [heap, heap],
      [heap, { ...heap }],
      [heap, { blasts: heap }],
      [once, once],
    ].map(([bodies, threats]) => findContacts(arena, bodies, threats).count);
    expect(counts).toEqual([2450, 2500, 2450, 2]);
  });

  it("fills `out` in place, grows it where it must, and refuses a bad one untouched", () => {
    const out = { body: Int32Array.of(7, 7, 7), time: new Float32Array(1) };
    const kept = out.body;
    expect(findContacts(arena, [body, body], [shot], { horizon: 1 }, out)).toBe(out);
    expect([out.count, out.body === kept, ...kept, out.time[1]]).toEqual([2, true, 0, 1, 7, 0.5]);
    expect(findContacts(arena, [], [shot], {}, out).count).toBe(0);
    expect(() => findContacts(arena, [shot], [shot], {}, Object.freeze(out))).toThrow(/out\.count/);
    expect(out.time[0]).toBe(0.5);
  });

  it.each([
    [[{}, [], []], /arena must be an Arena/],
    [[arena, [{ x: 0, y: NaN }], []], /bodies\[0\]\.y .* NaN/],
    [[arena, [], { beams: [body] }], /threats\.beams\[0\]\.dx/],
    [[arena, [], [], { horizon: Infinity }], /options\.horizon .* Infinity/],
    [[arena, [], [], { first: "shot" }], /options\.first .* "shot"/],
  ])("refuses bad call %# by name", (call, message) => {
    expect(() => findContacts(...call)).toThrow(message);
  });
});

import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { Storm } from "../../examples/scenes/storm.ts";
import { Arena } from "../../src/index.ts";
import { BACKENDS } from "../support/backends.ts";

const COUNT = 12;
const { agents, threats } = new Storm(COUNT, 200);
const sevens = (length: number): Float64Array => new Float64Array(length).fill(7);

describe.each(BACKENDS)("out on %s", (backend) => {
  const arena = new Arena({ walls: [3, -1, 3, 1], backend });
  const plain = arena.dodge(agents, threats);

  test("is filled in place and returned, with missing arrays added and other fields kept", () => {
    const vx = sevens(COUNT);
    const out = { vx, vy: undefined, mine: "kept" };
    expect(arena.dodge(agents, threats, {}, out)).toBe(out);
    expect(out.vx).toBe(vx);
    expect(out).toEqual({ ...plain, mine: "kept" });
  });

  test("is left alone past the table's end, and may be a view of a larger buffer", () => {
    const whole = sevens(COUNT + 5);
    arena.dodge(agents, threats, {}, { vx: whole.subarray(2) });
    expect([...whole]).toEqual([7, 7, ...plain.vx, 7, 7, 7]);
  });

  test("has arrays that are too short replaced by ones of their kind", () => {
    const short = sevens(COUNT - 1);
    const moves = arena.dodge(agents, threats, {}, { vx: short, vy: new Float32Array(1) });
    expect([moves.vx, moves.vy]).toStrictEqual([plain.vx, Float32Array.from(plain.vy)]);
    expect(short).toEqual(sevens(COUNT - 1));
  });

  test("may be the input's own arrays", () => {
    const own = structuredClone(agents);
    arena.dodge(own, threats, {}, { vx: own.x, vy: own.preferredVx });
    expect([own.x, own.preferredVx]).toEqual([plain.vx, plain.vy]);
  });

  test("keeps the original row numbers, and rows that are not listed stand", () => {
    const out = { vx: sevens(COUNT + 1), survival: sevens(COUNT) };
    const listed = (k: number): boolean => k === 2 || k === 9;
    arena.dodge({ ...agents, rows: [9, 2] }, threats, {}, out);
    expect([...out.vx]).toEqual([...plain.vx.map((vx, k) => (listed(k) ? vx : 0)), 7]);
    expect(out.survival).toEqual(plain.survival.map((time, k) => (listed(k) ? time : Infinity)));
  });

  test("keeps the unlisted rows of the input's own arrays, or of views of them", () => {
    const own = { ...structuredClone(agents), rows: [2] };
    own.vx = own.vx.slice(0, 4);
    const shots = structuredClone(threats);
    const out = { vx: own.vx, vy: shots.vy.subarray(0) };
    arena.dodge(own, shots, {}, out);
    expect(out.vx).toBe(own.vx);
    expect(own.vx).toEqual(agents.vx.slice(0, 4).with(2, plain.vx[2]));
    expect(shots.vy).toEqual(threats.vy.with(2, plain.vy[2]));
  });

  test("may hold arrays of another realm", () => {
    const out = runInNewContext(`({ vx: new Float64Array(${COUNT}), vy: new Float32Array(${COUNT}) })`);
    const { vx, vy } = out;
    arena.dodge(agents, threats, {}, out);
    expect([...vx, ...vy]).toEqual([...plain.vx, ...plain.vy.map(Math.fround)]);
  });

  test("is refused untouched where it is frozen and lacks room, and filled where it has room", () => {
    const whole = { vx: sevens(COUNT), vy: sevens(COUNT), duration: sevens(COUNT), survival: sevens(COUNT) };
    for (const survival of [{}, { survival: sevens(1) }]) {
      const out = Object.freeze({ vx: whole.vx, vy: whole.vy, duration: whole.duration, ...survival });
      expect(() => arena.dodge(agents, threats, {}, out)).toThrow(/^out\.survival must be an array of 12 or more/);
      expect(out.vx).toEqual(sevens(COUNT));
    }
    expect(arena.dodge(agents, threats, {}, Object.freeze(whole))).toEqual(plain);
  });

  test("takes indices as i32 or f32", () => {
    const rays = { x: 0, y: 0, dx: [1, -1], dy: 0 };
    for (const Kind of [Int32Array, Float32Array]) {
      expect(arena.raycastAll(rays, { wall: new Kind(2) }).wall).toStrictEqual(Kind.of(0, -1));
    }
  });

  test.each([[[]], [new Int32Array(COUNT)], [null], [3]])(
    "refuses %o as a column, before it writes any",
    (survival) => {
      const out = { vx: sevens(COUNT), survival };
      expect(() => arena.dodge(agents, threats, {}, out)).toThrow(
        /out\.survival must be a Float64Array or a Float32Array/,
      );
      expect(out).toEqual({ vx: sevens(COUNT), survival });
      expect(arena.dodge(agents, threats)).toEqual(plain);
    },
  );

  test("must be an object, and is not touched by a call that is refused", () => {
    for (const out of [null, 3]) expect(() => arena.dodge(agents, threats, {}, out)).toThrow(TypeError);
    const out = { vx: sevens(COUNT) };
    expect(() => arena.dodge(agents, [{ x: NaN, y: 0 }], {}, out)).toThrow(RangeError);
    expect(out).toEqual({ vx: sevens(COUNT) });
  });
});

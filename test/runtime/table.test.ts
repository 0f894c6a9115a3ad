import { describe, expect, it } from "vitest";
import { arenaModule } from "../../src/arena-module.ts";
import { engineFor } from "../../src/runtime/backend/engines.ts";
import { readTable } from "../../src/runtime/input/table.ts";
import { THREAT } from "../../src/world/schemas.ts";
import { BACKENDS } from "../support/backends.ts";

describe.each(BACKENDS)("tables on %s", (backend) => {
  const read = (source) =>
    engineFor(arenaModule, backend).run(arenaModule, (workspace) => {
      const { table, length, rows } = readTable(workspace, "threats", THREAT, source);
      const column = (slot) => Array.from({ length: table.count }, (_, row) => table.at(slot, row));
      return {
        length,
        rows: rows && Array.from(rows),
        ...Object.fromEntries(THREAT.map((f) => [f.name, column(f.slot)])),
      };
    });
  const two = read([
    { x: 1, y: 5, vx: 0.5, sprite: "ignored" },
    { x: 2, y: 5, vx: undefined },
  ]);

  it("fills in defaults", () => {
    expect(two).toMatchObject({ length: 2, x: [1, 2], vx: [0.5, 0], end: [Infinity, Infinity], team: [-1, -1] });
  });

  it("reads every form of column alike", () => {
    expect(read({ x: [1, 2], y: 5, vx: Float32Array.of(0.5, 0), sprite: ["ignored"] })).toEqual(two);
    expect(read({ x: Int16Array.of(1, 2), y: { length: 2, 0: 5, 1: 5 }, vx: Float64Array.of(0.5, 0) })).toEqual(two);
    expect(read({ x: Float64Array.of(1, 2, NaN), y: 5, vx: [0.5, 0, "spare", 9], count: 2 })).toEqual(two);
  });

  it("takes constants alone as one row, or as `count` rows", () => {
    expect(read({ x: 1, y: 2 }).x).toEqual([1]);
    expect(read({ x: 1, y: 2, count: 3 }).x).toEqual([1, 1, 1]);
  });

  it("reads only listed rows, once each and in order", () => {
    const table = { x: [NaN, 1, undefined, 3, NaN], y: 0, rows: [3, 1, 3] };
    expect(read(table)).toMatchObject({ length: 5, rows: [1, 3], x: [1, 3] });
    expect(read({ ...table, rows: [] })).toMatchObject({ length: 5, x: [] });
  });

  it("needs columns only as long as the listed rows", () => {
    expect(read({ x: [0, 1, 2, 3], y: [5, 6], rows: [1] })).toMatchObject({ length: 4, x: [1], y: [6] });
    expect(read({ x: [0, 1], y: 5, count: 9, rows: [1] })).toMatchObject({ length: 9, x: [1] });
    expect(() => read({ x: [0, 1, 2], y: [5, 6], rows: [0, 2] })).toThrow(/rows\[1\] .* not 2: threats\.y has 2 rows/);
    expect(() => read({ x: [0, 1, 2], y: 5, count: 2, rows: [2] })).toThrow(/rows\[0\] .* not 2: threats\.count is 2/);
  });

  it("takes any iterable of rows, and one that can be walked only once as often as need be", () => {
    const rows = [
      { x: 1, y: 5, vx: 0.5 },
      { x: 2, y: 5 },
    ];
    const once = new Map(rows.entries()).values();
    for (const table of [new Set(rows), once, once]) expect(read(table)).toEqual(two);
    expect(() => read(new Set([rows[0], { x: 1 }]))).toThrow(/threats\[1\]\.y .* not undefined/);
    expect(() => read(new Map(rows.entries()))).toThrow(/threats\[0\]\.x .* not undefined/);
  });

  it("finds a fault in any row", () => {
    for (let count = 1; count < 10; count++) {
      for (let row = 0; row < count; row++) {
        const vy = new Float64Array(count).fill(NaN, row, row + 1);
        expect(() => read({ x: 0, y: 0, vy })).toThrow(`threats.vy[${row}] must be a finite number`);
      }
    }
  });

  it.each([
    [[{ x: 0, y: 0 }, { x: 0 }], TypeError, /threats\[1\]\.y .* not undefined/],
    [[{ x: "3", y: 0 }], TypeError, /threats\[0\]\.x .* not "3"/],
    [[{ x: 0, y: 0, vx: null }], TypeError, /threats\[0\]\.vx .* not null/],
    [[{ x: 0, y: 0, radius: -1 }], RangeError, /threats\[0\]\.radius .* not -1/],
    [[null], TypeError, /threats\[0\] must be an object/],
    [{ x: [0, Infinity], y: 0, rows: [1] }, RangeError, /threats\.x\[1\] .* not Infinity/],
    [{ x: [0], y: NaN }, RangeError, /threats\.y must .* not NaN/],
    [{ x: BigInt64Array.of(1n), y: 0 }, TypeError, /threats\.x\[0\] .* not 1n/],
    [{ x: [0, 1], y: [0] }, RangeError, /threats\.y has 1 rows but threats\.x has 2/],
    [{ x: [0], y: 0, count: 2 }, RangeError, /threats\.x has 1 rows but threats\.count is 2/],
    [{ x: 0, y: 0, count: 1e10 }, RangeError, /threats\.count/],
    [{ x: [0], y: 0, rows: [1] }, RangeError, /threats\.rows\[0\] .* not 1/],
    [{ x: [0] }, TypeError, /threats\.y .* not undefined/],
    [undefined, TypeError, /threats must be an array of rows/],
  ])("refuses bad table %# by name, and works afterwards", (source, Kind, message) => {
    expect(() => read(source)).toThrow(Kind);
    expect(() => read(source)).toThrow(message);
    expect(read({ x: [1, 2], y: 5, vx: [0.5, 0] })).toEqual(two);
  });

  it("survives a getter that calls the library", () => {
    const nested = {
      y: 5,
      get x() {
        return read({ x: new Float64Array(9).fill(2), y: 7 }).x[0];
      },
    };
    expect(read([{ x: 1, y: 5, vx: 0.5 }, nested])).toEqual(two);
  });
});

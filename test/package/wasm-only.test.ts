import * as full from "dodgekit";
import * as slim from "dodgekit/wasm-only";
import { Pool } from "dodgekit/wasm-only/pool";
import { expect, test } from "vitest";
import { Storm } from "../../examples/scenes/storm.ts";
import { run } from "../support/project.ts";

test("it has the same exports", () => {
  expect(Object.keys(slim).sort()).toEqual(Object.keys(full).sort());
});

test("its arena and its pool give the JS path's bits", async () => {
  const { agents, threats, side } = new Storm(2000);
  const walls = [0, 0, side, side];
  const expected = new full.Arena({ walls, backend: "js" }).dodge(agents, threats);
  const arena = new slim.Arena({ walls });
  const pool = new Pool(arena, { threads: 2, minRows: 100 });
  expect(arena.dodge(agents, threats)).toEqual(expected);
  expect(await pool.dodge(agents, threats)).toEqual(expected);
  expect(pool.threads).toBe(2);
  await pool.close();
});

test("it refuses the JS path at once", () => {
  expect(() => new slim.Arena({ backend: "js" })).toThrow('cannot be "js" in "dodgekit/wasm-only"');
});

test("where there is no WebAssembly, it names the build that works", () => {
  const script = `delete globalThis.WebAssembly;
    import("dodgekit/wasm-only").then(({ Arena }) => new Arena()).catch((error) => console.log(error.message))`;
  expect(run(".", process.execPath, "--eval", script)).toMatch(/does not load here .* import from "dodgekit"/);
});

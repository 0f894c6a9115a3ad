import * as dodgekit from "dodgekit";
import * as pool from "dodgekit/pool";
import check from "./checks.cjs";

check(dodgekit, pool);

test("it can be imported later too", async () => {
  expect((await import("dodgekit")).Arena).toBe(dodgekit.Arena);
});

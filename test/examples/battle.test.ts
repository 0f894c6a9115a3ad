import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { readSettings, UsageError } from "../../examples/battle/flags.ts";
import { planBattle } from "../../examples/battle/plan.ts";
import { Progress } from "../../examples/battle/progress.ts";

const SMALL = ["--agents", "200", "--seconds", "3", "--seed", "5"];
const start = (...flags) =>
  spawnSync(process.execPath, ["--import", "tsx", "examples/battle/main.ts", ...flags], { encoding: "utf8" });
const cells = (report, label) =>
  report
    .match(new RegExp(`${label} +(\\S+) +(\\S+)\n`))
    .slice(1)
    .map((cell) => Number.parseFloat(cell.replaceAll(",", "")));
const outcome = (report) => report.split("\n\n")[1];

describe("npm start", () => {
  const { status, stdout, stderr } = start(...SMALL);

  test("reports a battle in which dodging and lead pay", () => {
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("200 agents, 240 strays");
    expect(stdout).toContain("192 infantry and 8 tanks, who notice a shot after 0.4 s");
    const [dodging, heedless] = cells(stdout, "Hits taken");
    expect(heedless).toBeGreaterThan(100);
    expect(dodging).toBeLessThan(heedless / 3);
    expect(cells(stdout, "hit rate with lead")[1]).toBeGreaterThan(cells(stdout, "hit rate without lead")[1]);
    expect(cells(stdout, "found cover")[1]).toBeGreaterThan(0);
    expect(stdout).toMatch(/WASM +JS\n/);
    expect(Math.min(...cells(stdout, "Whole frame"))).toBeGreaterThan(0);
  });

  test("works the lane's example", () => {
    expect(stdout).toContain("The gaps are [13, 67], [73, 97], [119, 120]; an agent at 45 goes to 40.");
  });

  test("writes no progress bar or colour to a pipe", () => {
    for (const mark of ["\r", "\x1b", "█"]) expect(stdout).not.toContain(mark);
  });

  test.each([
    ["--backend", "js"],
    ["--threads", "2"],
  ])("plays the same battle with %s %s", (...flag) => {
    expect(outcome(start(...SMALL, ...flag).stdout)).toBe(outcome(stdout));
  });

  test("fails with a message on a bad flag", () => {
    expect(start("--agents", "many")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining('--agents must be a whole number from 1 to 1000000, not "many"'),
    });
  });
});

describe("flags", () => {
  test("have defaults", () => {
    const plan = (...args) => planBattle(readSettings(args));
    expect(plan()).toMatchObject({ agents: 10_000, threats: 12_000, reaction: 0.4, backend: "auto", threads: 1 });
    expect(plan("--agents=50", "--seconds", "0.5", "--reaction=0")).toMatchObject({
      threats: 60,
      frames: 30,
      reaction: 0,
    });
    expect([readSettings(["-h"]), readSettings(["--agents", "5", "--help"])]).toEqual(["help", "help"]);
  });

  test.each([
    [["--agents", "0"], "--agents must be"],
    [["--agents", "1.5"], "--agents must be"],
    [["--threats", "-1"], "--threats must be"],
    [["--threats="], "--threats must be"],
    [["--seconds", "Infinity"], "--seconds must be"],
    [["--reaction", "-0.1"], "--reaction must be a number from 0 to 10"],
    [["--backend", "gpu"], 'not "gpu"'],
    [["--seed"], "--seed needs a value"],
    [["--seed", "--agents", "5"], "--seed needs a value"],
    [["--agent", "5"], "unknown flag --agent"],
    [["--water", "Lake"], "--water needs --level"],
    [["--level", "a.tmx", "--water", "a", "--walls", "b,a"], '"a" is given as two kinds'],
    [["--picture", "a.tmx"], "--picture must end in .svg"],
    [["500"], 'unexpected argument "500"'],
  ])("refuse %j", (args, message) => {
    expect(() => readSettings(args)).toThrow(UsageError);
    expect(() => readSettings(args)).toThrow(message);
  });
});

test("the progress bar redraws one line on a terminal, and clears it", () => {
  const written = [];
  const progress = new Progress({ isTTY: true, columns: 80, write: (text) => written.push(text) });
  progress.show(0.5, "dodging");
  progress.show(0.501, "dodging");
  progress.clear();
  expect(written).toEqual([`\r\x1b[K${"█".repeat(15)}${"░".repeat(15)}  50%  dodging`, "\r\x1b[K"]);
});

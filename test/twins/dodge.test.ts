import { expect, test } from "vitest";
import { SEEKER_SIZE } from "../../assembly/world/records.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { AGENT } from "../../src/world/schemas.ts";
import { awkward, loadProbe, pick, upTo } from "./harness.ts";
import { HORIZON, leastRoom, moversOf, recordsOf } from "./movers.ts";

const { agreed, onEach } = await loadProbe("dodge");
const ROUNDS = 1500;

function* scenes(seed, countOf) {
  const random = seededRandom(seed);
  for (let round = 0; round < ROUNDS; round++) {
    const scale = pick(random, [1, 1, 2 ** -30, 2 ** 40]);
    const pace = pick(random, [0, 1, 1]);
    const [x, y, vx, vy] = [1, 1, pace, pace].map((factor) => factor * scale * awkward(random, 2));
    const [radius, margin, speed] = [0.5 * scale, pick(random, [0, 0.5 * scale]), Math.hypot(vx, vy)];
    const stop = pick(random, [0, 1, HORIZON, random(0, HORIZON)]);
    const movers = moversOf(random, countOf(round), scale);
    /** Gives the movers' records. */
    const setUp = ({ kernels, f64Of }) => {
      kernels.placeAgent(x, y, radius, margin, speed);
      kernels.tryPlan(vx, vy, stop, HORIZON);
      return f64Of(recordsOf(movers));
    };
    yield { scale, movers, setUp, stop, agent: { x, y, vx, vy, radius }, margin, speed };
  }
}

test("the filters drop no threat that can touch the agent, and keep none that is far from it", () => {
  const counts = { reachable: 0, unreachable: 0, clear: 0, hit: 0 };
  // Past 64, the vector loop takes a second word of marks.
  for (const { scale, movers, setUp, agent, margin, speed } of scenes(1, (k) => (k % 100 ? k % 10 : 60 + k / 20))) {
    const { x, y } = agent;
    const radius = agent.radius + margin;
    const rooms = movers.map((mover) => leastRoom(mover, { x, y, radius, speed }) / scale);
    const onRun = Math.min(...movers.map((mover) => leastRoom(mover, { ...agent, radius }) / scale));
    const answers = onEach((bench) => {
      const { kernels } = bench;
      const [list, into] = [bench.i32Of([-1, ...upTo(movers.length)]), bench.i32(movers.length + 1)];
      kernels.formGroup(setUp(bench), list, 1, movers.length + 1, scale * (movers.length % 3));
      return { clear: kernels.surelyClear(), kept: into.subarray(0, kernels.listReachable(into)) };
    });
    const eitherWay = (room) => room > 0 && room < 0.1;
    for (const { clear, kept } of answers) {
      expect(kept).toEqual(upTo(movers.length).filter((k) => (eitherWay(rooms[k]) ? kept.includes(k) : rooms[k] <= 0)));
      if (!eitherWay(onRun)) expect(clear).toBe(Number(onRun > 0));
    }
    for (const room of rooms) counts[room > 0 ? "unreachable" : "reachable"]++;
    counts[onRun > 0 ? "clear" : "hit"]++;
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(ROUNDS / 5);
});

test("the list for a course has every threat that can touch the agent wherever it stops, and is shorter", () => {
  const counts = { inWay: 0, aside: 0 };
  for (const { scale, movers, setUp, agent, margin } of scenes(4, (k) => (k % 100 ? k % 7 : 60 + k / 20))) {
    const radius = agent.radius + margin;
    const dash = { vx: -agent.vy, vy: agent.vx };
    const onRun = (mover, run) => leastRoom(mover, { ...agent, ...run, radius }) <= 0;
    const onStop = (mover, { vx, vy }) =>
      upTo(9).some((eighths) => {
        const stop = (mover.to * eighths) / 8;
        const place = { x: agent.x + vx * stop, y: agent.y + vy * stop, radius };
        return leastRoom({ ...mover, from: Math.max(mover.from, stop) }, place) <= 0;
      });
    const inWay = (run) => upTo(movers.length).filter((k) => onRun(movers[k], run) || onStop(movers[k], run));
    const lists = onEach((bench) => {
      const { kernels } = bench;
      const [wished, dashed] = [bench.i32(movers.length + 1), bench.i32(movers.length + 1)];
      kernels.formGroup(setUp(bench), bench.i32Of(upTo(movers.length)), 0, movers.length, scale * (movers.length % 3));
      kernels.dash(dash.vx, dash.vy);
      return [wished.subarray(0, kernels.listInWayOfWish(wished)), dashed.subarray(0, kernels.listInWayOfDash(dashed))];
    });
    const [ofWish, ofDash] = [inWay(agent), [...inWay(dash), ...upTo(movers.length).filter((k) => onRun(movers[k]))]];
    for (const [wished, dashed] of lists) {
      expect(wished).toEqual(expect.arrayContaining(ofWish));
      expect(dashed).toEqual(expect.arrayContaining(ofDash));
    }
    counts.inWay += ofWish.length;
    counts.aside += movers.length - Math.max(...lists.map(([wished]) => wished.length));
  }
  expect(Math.min(counts.inWay, counts.aside)).toBeGreaterThan(ROUNDS / 3);
});

test("agents are packed with their velocities cut to top speed", () => {
  const random = seededRandom(5);
  for (let round = 0; round < 200; round++) {
    const agents = upTo(1 + (round % 6)).map(() => ({
      ...Object.fromEntries(
        ["x", "y", "vx", "vy", "preferredVx", "preferredVy"].map((name) => [name, awkward(random, 4)]),
      ),
      radius: random(),
      maxSpeed: Math.abs(awkward(random, 5)),
    }));
    const records = agreed(({ kernels, table, f64 }) => {
      const packed = f64(SEEKER_SIZE * (agents.length + 1));
      kernels.packRecords(table(AGENT, agents), packed);
      return packed.subarray(0, SEEKER_SIZE * agents.length);
    });
    agents.forEach(({ x, y, vx, vy, radius, maxSpeed, preferredVx, preferredVy }, row) => {
      const cut = (...velocity) =>
        velocity.map((part) => part && part * Math.min(1, maxSpeed / Math.hypot(...velocity)));
      const expected = [x, y, ...cut(vx, vy), radius, maxSpeed, ...cut(preferredVx, preferredVy)];
      expect(records.slice(SEEKER_SIZE * row, SEEKER_SIZE * (row + 1))).toEqual(
        expected.map((value) => expect.closeTo(value, 12)),
      );
    });
  }
});

test("contacts and shadows on a heading", () => {
  const counts = { close: 0, run: 0, stand: 0, shaded: 0 };
  for (const { movers, setUp, margin, agent } of scenes(2, (round) => round % 8)) {
    const found = agreed((bench) => {
      const { kernels } = bench;
      const close = kernels.gather(setUp(bench), movers.length, margin > 0);
      const [run, stand] = [kernels.runContact(), kernels.standContact()];
      const shadows = bench.f64(2 * movers.length + 2).fill(0);
      // Standing has no heading.
      const clear = agent.vx ** 2 + agent.vy ** 2 === 0 || kernels.leaveShadows(shadows);
      // A move's zeros lose their signs.
      return {
        close,
        run,
        stand,
        clear,
        shadows: shadows.map((end) => end + 0),
        dwell: movers.length && kernels.dwell(),
      };
    });
    counts.close += found.close;
    counts.run += found.run < Infinity;
    counts.stand += found.stand < Infinity;
    counts.shaded += !found.clear;
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(ROUNDS / 20);
});

test("an agent surely stands only where nothing touches it, and wherever nothing comes near", () => {
  const counts = { touched: 0, clear: 0 };
  for (const { scale, movers, setUp, agent, stop } of scenes(3, (round) => round % 8)) {
    const place = { x: agent.x + agent.vx * stop, y: agent.y + agent.vy * stop, radius: agent.radius };
    const later = movers
      .filter(({ to }) => to >= stop)
      .map((mover) => ({ ...mover, from: Math.max(mover.from, stop) }));
    const room = Math.min(...later.map((mover) => leastRoom(mover, place) / scale));
    const answers = onEach((bench) => {
      bench.kernels.gather(setUp(bench), movers.length, false);
      return bench.kernels.surelyStands();
    });
    if (room > 0 && room < 1e-6) continue;
    expect(answers).toEqual(room > 0 ? [1, 1] : [0, 0]);
    counts[room > 0 ? "clear" : "touched"]++;
  }
  expect(Math.min(counts.touched, counts.clear)).toBeGreaterThan(ROUNDS / 20);
});

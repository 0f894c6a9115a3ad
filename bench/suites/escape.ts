import { bulletsAt, DURATION, FIELD, type Leg, PATTERNS, SHIP } from "../../examples/scenes/patterns.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { Storm } from "../../examples/scenes/storm.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { type Agent, Arena, columns, type EscapeRoute, planEscape, type Table, type Threat } from "../library.ts";

const LOOK_AHEAD = 2;
const ROUNDS = 3;

type Shot = Omit<Leg, "bullet" | "hue">;

function asColumns(legs: readonly Shot[]): Table<Threat> {
  const fields = ["x", "y", "vx", "vy", "radius", "start", "end"] as const;
  const readers = fields.map((field) => [field, (leg: Shot): number => leg[field]]);
  return columns<Shot, keyof Shot>(legs, Object.fromEntries(readers));
}

/** Covers the whole field just before the horizon, so that every spacing is searched to the end, in vain. */
function doom(horizon: number): Shot {
  return { x: 0, y: 0, vx: 0, vy: 0, radius: 1e4, start: 0.99 * horizon, end: horizon };
}

function planners(
  ships: readonly Agent[],
  legs: readonly Shot[],
  horizon: number,
): Record<string, () => EscapeRoute[]> {
  const threats = asColumns(legs);
  const on = (backend: "wasm" | "js"): (() => EscapeRoute[]) => {
    const arena = new Arena({ bounds: FIELD.bounds, backend });
    return () => ships.map((ship) => planEscape(arena, ship, threats, { horizon }));
  };
  return { wasm: on("wasm"), js: on("js") };
}

function wholePattern(name: keyof typeof PATTERNS, doomed: boolean): Measurement {
  const legs = PATTERNS[name](1);
  const calls = planners([SHIP], doomed ? [...legs, doom(DURATION)] : legs, DURATION);
  const ms = race(calls, ROUNDS);
  const bullets = formatCount(new Set(legs.map(({ bullet }) => bullet)).size);
  const [{ time, survival }] = calls.wasm();
  const lead = formatCount(Math.round((1000 * DURATION) / ms.wasm));
  const outcome = survival === Infinity ? "untouched" : `hit at ${survival.toFixed(1)} s`;
  return {
    work: `planEscape, ${DURATION} s of ${name}, ${bullets} bullets${doomed ? ", no escape" : ""}`,
    ms,
    note: `${lead}x faster than it plays; ${time.length} waypoints, ${outcome}`,
  };
}

/** The mean over ships that have to move: for the others there is no search. */
function lookAhead(doomed: boolean): Measurement {
  const bullets = bulletsAt([...PATTERNS.blossom(1), ...PATTERNS.fireworks(1)], 12).slice(0, 500);
  const random = seededRandom(1);
  const posts = Array.from({ length: 64 }, () => ({ ...SHIP, x: random(40, 440), y: random(300, 600) }));
  const routes = planners(posts, bullets, LOOK_AHEAD).wasm();
  const ships = posts.filter((_, k) => routes[k].time.length > 1 && routes[k].survival > 0).slice(0, 8);
  const storm = new Storm(1000);
  const arena = new Arena({ bounds: storm.bounds, backend: "wasm" });
  const out = {};
  const { wasm, js, dodge } = race(
    {
      ...planners(ships, doomed ? [...bullets, doom(LOOK_AHEAD)] : bullets, LOOK_AHEAD),
      dodge: () => arena.dodge(storm.agents, storm.threats, undefined, out),
    },
    ROUNDS,
  );
  return {
    work: `planEscape, ${LOOK_AHEAD} s ahead, ${bullets.length} bullets${doomed ? ", no escape" : ""}`,
    ms: { wasm: wasm / ships.length, js: js / ships.length, "dodge on 1,000 agents": dodge },
  };
}

export default function* escapeSuite(): Iterable<Measurement> {
  for (const name of Object.keys(PATTERNS)) yield wholePattern(name as keyof typeof PATTERNS, false);
  yield wholePattern("pinwheel", true);
  yield lookAhead(false);
  yield lookAhead(true);
}

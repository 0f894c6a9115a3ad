import { twoTeams } from "../../examples/scenes/armies.ts";
import { seededRandom } from "../../examples/scenes/random.ts";
import { formatCount, type Measurement, race } from "../harness.ts";
import { type AimOptions, Arena, aim, aimAll, type ShotOptions } from "../library.ts";

const random = seededRandom(1);
const column = (length: number, least: number, most: number): Float64Array =>
  Float64Array.from({ length }, () => random(least, most));

function volley(work: string, options: AimOptions): Measurement {
  const count = 10_000;
  const archers = { x: column(count, 0, 40), y: 1.5, z: column(count, 0, 100), shotSpeed: 40 };
  const foes = { x: column(count, 80, 120), y: 1, z: column(count, 0, 100), vx: column(count, -4, 0) };
  const duels = Array.from(archers.x, (x, k) => {
    return { archer: { ...archers, x, z: archers.z[k] }, foe: { x: foes.x[k], y: 1, z: foes.z[k], vx: foes.vx[k] } };
  });
  const out = {};
  const ms = race(
    {
      wasm: () => aimAll(archers, foes, options, out),
      js: () => aimAll(archers, foes, { ...options, backend: "js" }, out),
      "a loop of aim": () => duels.map(({ archer, foe }) => aim(archer, foe, options)),
    },
    3,
  );
  return { work: `aimAll, 10,000 ${work}`, ms };
}

/** Tanks that face any way, and that two hits destroy. */
function besidePlain(count: number, options: ShotOptions): Measurement {
  const turrets = { facingX: column(count, -1, 1), facingY: column(count, -1, 1), turretRate: 3 };
  const army = { ...twoTeams(count, 1), ...turrets, range: 20, health: 1.5 };
  const arena = new Arena();
  const chooser =
    (given: ShotOptions, out = {}) =>
    () =>
      arena.chooseShots(army, army, given, out);
  const { wasm, plain } = race({ wasm: chooser(options), plain: chooser({}) }, count > 10_000 ? 1 : 5);
  const work = `chooseShots, ${formatCount(count)} units, ${Object.keys(options).join(" and ")}`;
  return { work, ms: { wasm }, note: `${(wasm / plain).toFixed(1)}x the time without` };
}

export default function* (): Iterable<Measurement> {
  const gravity = { y: -9.81 };
  yield volley("lobs", { gravity });
  yield volley("high lobs", { gravity, arc: "high" });
  yield volley("lobs with drag and wind", { gravity, drag: 0.05, wind: { z: 5 } });
  for (const options of [{ facing: true }, { share: true }]) {
    for (const count of [10_000, 100_000]) yield besidePlain(count, options);
  }
}

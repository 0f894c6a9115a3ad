import { Battle } from "./battle/battle.ts";

/** What {@link simulationHash} gives on every engine. Any change to a kernel's answers, or to the battle, moves it. */
export const PINNED_HASH = "ea853685";

/** FNV-1a over the bits of where everyone and everything in a battle is, and of its score, as eight hex digits. */
function battleHash({ army, projectiles, fired, hits }: Battle): string {
  const inFlight = [projectiles.x, projectiles.y].map((column) => column.subarray(0, projectiles.count));
  const bytes = new DataView(new ArrayBuffer(8));
  let hash = 0x811c9dc5;
  for (const column of [army.x, army.y, army.vx, army.vy, army.health, ...inFlight, fired, hits]) {
    for (const value of column) {
      bytes.setFloat64(0, value);
      for (let k = 0; k < 8; k++) hash = Math.imul(hash ^ bytes.getUint8(k), 0x01000193);
    }
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The hash of a small battle after 20 seconds. One bit of difference in any frame soon changes all of it. */
export async function simulationHash(backend: "auto" | "wasm" | "js"): Promise<string> {
  const battle = new Battle({ agents: 120, threats: 150, seed: 1, backend });
  while (battle.frame < 1200) await battle.step();
  return battleHash(battle);
}

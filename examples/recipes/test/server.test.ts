import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gameServer } from "../server.ts";

const server = gameServer(5000).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close().closeAllConnections());

const urlOf = (room: number): string => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${room}`;
const fire = (room: number, from: unknown): Promise<Response> =>
  fetch(urlOf(room), { method: "POST", body: JSON.stringify(from) });

/** A room once its shots are spent. */
async function settled(room: number): Promise<{ bot: { x: number; y: number }; hits: number }> {
  for (;;) {
    const state = await (await fetch(urlOf(room))).json();
    if (state.shots.length === 0) return state;
    await setTimeout(100);
  }
}

test("bots in many rooms step out of the way, and rooms do not disturb each other", async () => {
  const rooms = Array.from({ length: 200 }, (_, k) => 25 * k);
  for (const room of rooms) assert.equal((await fire(room, { x: 15, y: 1 + (room % 18) })).status, 200);
  for (const room of rooms) {
    const { bot, hits } = await settled(room);
    assert.equal(hits, 0);
    assert.ok(Math.hypot(bot.x - 30, bot.y - 10) > 0.6);
  }
  const { bot } = await settled(1);
  assert.deepEqual([bot.x, bot.y], [30, 10]);
});

test("a shot from close by hits", async () => {
  await fire(2, { x: 29, y: 10 });
  assert.equal((await settled(2)).hits, 1);
});

test("a bad request is refused, and the room plays on", async () => {
  const response = await fire(3, { x: "left", y: 10 });
  assert.equal(response.status, 400);
  assert.match(await response.text(), /shooter\.x/);
  assert.equal((await fire(3, { x: -5, y: 10 })).status, 400);
  assert.equal((await fire(3, { x: 15, y: 10 })).status, 200);
  assert.equal((await settled(3)).hits, 0);
  assert.equal((await fetch(urlOf(5000))).status, 404);
});

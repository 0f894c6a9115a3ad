// The script of a web worker.
import type { Message } from "./runner.ts";
import { server } from "./serve.ts";

const answer = server();
const post = (message: Message): void => postMessage(message);

addEventListener("message", ({ data }) => post(answer(data)));
addEventListener("messageerror", () => {
  throw new Error("an order could not be read");
});

// A worker that is ended from outside fires no event, but its locks are freed, and the pool waits on this one.
async function greet(): Promise<void> {
  try {
    const lock = `dodgekit ${crypto.randomUUID()}`;
    await navigator.locks.request(lock, () => new Promise(() => post({ dodgekit: "ready", lock })));
  } catch {
    post({ dodgekit: "ready" });
  }
}

greet();

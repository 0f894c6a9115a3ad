// The script of a Node worker.
import { parentPort } from "node:worker_threads";
import type { Message } from "./runner.ts";
import { server } from "./serve.ts";

const answer = server();
const post = (message: Message): void => parentPort?.postMessage(message);

parentPort?.on("message", (order) => post(answer(order)));
parentPort?.on("messageerror", (error) => {
  throw error;
});
post({ dodgekit: "ready" });

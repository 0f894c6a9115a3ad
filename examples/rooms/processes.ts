// Starts programs for the test and the load run. Servers listen on loopback, and all end when this process does.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";

export const HOST = "127.0.0.1";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Resolves once the program has printed `ready`. */
export function launch(program: string, args: string[], ready: string): Promise<ChildProcess> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill("SIGKILL"));
  return new Promise((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (text) => {
      printed += text;
      if (printed.includes(ready)) resolve(child);
    });
    child.on("error", reject);
    child.on("exit", () => reject(new Error(`${program} ended before it was ready:\n${printed}`)));
  });
}

/** As `launch`, for a script of this folder. */
export function launchScript(script: string, args: string[], ready: string): Promise<ChildProcess> {
  const path = fileURLToPath(new URL(script, import.meta.url));
  return launch(process.execPath, ["--import", "tsx", path, ...args], ready);
}

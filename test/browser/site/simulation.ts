import { Arena } from "dodgekit";
import { simulationHash } from "../../../examples/scenes/hash.ts";

export async function simulate(backend: "auto" | "wasm" | "js") {
  return { backend: new Arena({ backend }).backend, hash: await simulationHash(backend) };
}

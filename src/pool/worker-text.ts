import script from "../../build/worker.ts";

let url: string | undefined;

/** The worker's script, for bundlers that leave its file behind. It is small, having no kernels: it is sent their WASM. */
export function workerTextUrl(): string {
  url ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return url;
}

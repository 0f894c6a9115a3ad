// The tools in test/package/tools/, which are installed apart from the rest.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const require = createRequire(resolve("test/package/tools/package.json"));

export const pathOfTool = (name: string): string => require.resolve(name);
export const requireTool = (name: string) => require(name);
export const importTool = (name: string) => import(pathToFileURL(pathOfTool(name)).href);

export async function webpack(config: object): Promise<void> {
  const stats = await promisify(requireTool("webpack"))({ mode: "production", ...config });
  if (stats.hasErrors()) throw new Error(stats.toString("errors-only"));
}

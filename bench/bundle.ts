import { type OutputChunk, type OutputOptions, rolldown } from "rolldown";
import { alias } from "../scripts/build-bundles.ts";

const ENTRY = "game.js";

/** What a bundler makes of a game whose one file is `source`, and which imports the built package. */
export async function bundle(source: string, output: OutputOptions): Promise<OutputChunk> {
  const build = await rolldown({
    input: ENTRY,
    platform: "browser",
    resolve: { alias },
    plugins: [
      {
        name: "game",
        resolveId: (id) => (id === ENTRY ? `${process.cwd()}/${ENTRY}` : null),
        load: (id) => (id.endsWith(`/${ENTRY}`) ? source : null),
      },
    ],
  });
  try {
    return (await build.generate(output)).output[0];
  } finally {
    await build.close();
  }
}

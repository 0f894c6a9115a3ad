// What `npm start` runs.
import { HELP, readSettings, type Settings, UsageError } from "./flags.ts";
import { Progress } from "./progress.ts";
import { report } from "./report.ts";
import { playTrial } from "./trial.ts";

/** About how much of the time goes to the battle with dodging. */
const FIRST_SHARE = 0.7;
const { stdout, stderr } = process;

function styled(code: number): (text: string) => string {
  return (text) => (stdout.isTTY && stdout.hasColors() ? `\x1b[${code}m${text}\x1b[0m` : text);
}

async function run(settings: Settings): Promise<string> {
  const progress = new Progress(stdout);
  try {
    progress.show(0, "building the level");
    const dodging = await playTrial(settings, true, (done) => progress.show(FIRST_SHARE * done, "dodging"));
    const heedless = await playTrial(settings, false, (done) => {
      progress.show(FIRST_SHARE + (1 - FIRST_SHARE) * done, "not dodging");
    });
    return report(settings, dodging, heedless, { bold: styled(1), dim: styled(2) });
  } finally {
    progress.clear();
  }
}

try {
  const settings = readSettings(process.argv.slice(2));
  stdout.write(settings === "help" ? HELP : await run(settings));
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  stderr.write(`error: ${error.message}\nSee npm start -- --help\n`);
  process.exitCode = 2;
}

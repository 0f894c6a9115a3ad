// What `npm start` runs.
import { writeFileSync } from "node:fs";
import { HELP, readSettings, type Settings, UsageError } from "./flags.ts";
import { fromUser, openLevel } from "./level-file.ts";
import { picture } from "./picture.ts";
import { planBattle } from "./plan.ts";
import { Progress } from "./progress.ts";
import { report } from "./report.ts";
import { Trails } from "./trails.ts";
import { playTrial } from "./trial.ts";

/** About how much of the time goes to the battle with dodging. */
const FIRST_SHARE = 0.7;
const { stdout, stderr } = process;

function styled(code: number): (text: string) => string {
  return (text) => (stdout.isTTY && stdout.hasColors() ? `\x1b[${code}m${text}\x1b[0m` : text);
}

/** Written twice: empty at first, so that a path that will not do is refused before the battle and not after. */
function save(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: text === "" ? "a" : "w" });
  } catch (error) {
    throw new UsageError(`cannot write the picture: ${(error as Error).message}`);
  }
}

async function run(settings: Settings): Promise<string> {
  const progress = new Progress(stdout);
  try {
    progress.show(0, "building the level");
    const own = settings.level && openLevel(settings.level);
    const plan = planBattle(settings, own?.ground);
    const drawing =
      settings.picture === undefined
        ? undefined
        : { path: fromUser(settings.picture), trails: new Trails(plan.frames) };
    if (drawing) save(drawing.path, "");
    const dodging = await playTrial(plan, true, (battle) => {
      drawing?.trails.record(battle);
      progress.show((FIRST_SHARE * battle.frame) / plan.frames, "dodging");
    });
    const heedless = await playTrial(plan, false, ({ frame }) => {
      progress.show(FIRST_SHARE + ((1 - FIRST_SHARE) * frame) / plan.frames, "not dodging");
    });
    const text = report(plan, [dodging, heedless], { bold: styled(1), dim: styled(2) }, own);
    if (!drawing) return text;
    const [title, level] = own ? [own.name, own.level] : [`Seed ${plan.seed}`, dodging.battle.level];
    save(
      drawing.path,
      picture({ title, level, frame: own?.ground, fight: { battle: dodging.battle, trails: drawing.trails } }),
    );
    return `${text}\nThe picture is in ${drawing.path}\n`;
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

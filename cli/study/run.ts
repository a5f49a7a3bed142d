import { relative } from "node:path";
import { SingleBar } from "cli-progress";
import { count } from "../../core/count.ts";
import { LagroomError } from "../../core/error.ts";
import { fileOfGame } from "../../gamekit/define.ts";
import type { Game } from "../../gamekit/game.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { openGame } from "../../loadtest/games/open.ts";
import { GAMES } from "../../rooms/index.ts";
import { shippedPlans } from "../../study/plan/load.ts";
import { openPlan } from "../../study/plan/open.ts";
import { countTrials } from "../../study/plan/schedule.ts";
import { type Plan, planJsonSchema } from "../../study/plan/schema.ts";
import { resumeOrAdd, type Run } from "../../study/resume.ts";
import { deleteParticipant } from "../../study/store/erase.ts";
import { Folder } from "../../study/store/folder.ts";
import { readStudy } from "../../study/store/read.ts";
import { withoutScene } from "../games.ts";
import type { ListenOptions } from "../listen.ts";

export interface StudyFlags extends Omit<ListenOptions, "data"> {
  data?: string;
  game?: string;
  bots?: boolean;
  datagrams?: boolean;
  groups?: number;
  add?: boolean;
  check?: boolean;
  schema?: boolean;
  delete?: string;
}

async function checkedPlan(given: string | undefined, flags: StudyFlags): Promise<{ plan: Plan; game: Game }> {
  if (given === undefined) throw new LagroomError(`Give a plan: a file, or one of ${shippedPlans().join(", ")}.`);
  return openPlan(given, flags.game === undefined ? undefined : await openGame(flags.game));
}

/** A study that cannot be played is refused before its folder gets any groups. */
async function checkPlayable(game: Game, { bots }: StudyFlags): Promise<void> {
  if (bots) await loadKit(game);
  else if ((await withoutScene([game])).length > 0)
    throw new LagroomError(`The game ${game.name} has no scene, so people cannot play it. Give its defineGame one.`);
}

function describe(plan: Plan): string {
  const size = `${plan.order === "rising" ? "up to " : ""}${count(countTrials(plan), "trial")}`;
  const conditions = count(plan.conditions.length, "condition");
  return `${plan.title ?? plan.name}: ${conditions}, and ${size} for each group of ${plan.participants}.`;
}

function tell({ groups, resumed, added }: Run): void {
  const ids = (some: Run["groups"]): string => some.map(({ header }) => header.id).join(", ");
  if (resumed.length > 0) console.log(`Resuming ${ids(resumed)}, as first planned.`);
  else if (added.length === 0)
    console.log(`No group is left to play: the folder has ${count(groups.length, "group")}.`);
  console.log(added.length > 0 ? `Added ${ids(added)}.` : "No groups were added. To add some, give --add.");
}

async function pilot({ resumed, added }: Run, game: Game, dir: string, datagrams?: boolean): Promise<void> {
  const { pilotGroup } = await import("../../loadtest/study/pilot.ts");
  const groups = [...resumed, ...added];
  const left = (): number => groups.reduce((sum, { remaining }) => sum + remaining.length, 0);
  const total = left();
  const bar = new SingleBar({ format: "{bar} {value}/{total} trials", clearOnComplete: true });
  bar.start(total, 0);
  let played = 0;
  const onTrial = (): void => {
    played++;
    bar.update(total - left());
  };
  try {
    for (const group of groups) await pilotGroup(group, onTrial, game, datagrams);
  } finally {
    bar.stop();
  }
  const own = GAMES.some((ours) => ours === game) ? "" : ` --game ${relative(".", fileOfGame(game))}`;
  console.log(`Bots played ${count(played, "trial")}. The data is simulated. Next: lagroom report ${dir}${own}`);
}

function holdFolder({ data }: StudyFlags, check?: (dir: string) => unknown): Folder {
  if (data === undefined) throw new LagroomError("Give the folder for the study's data, with --data DIR.");
  check?.(data);
  const folder = new Folder(data);
  process.once("exit", () => folder.release());
  return folder;
}

export async function runStudy(given: string | undefined, flags: StudyFlags): Promise<void> {
  if (flags.schema) return console.log(JSON.stringify(planJsonSchema(), null, 2));
  if (flags.delete !== undefined) {
    await deleteParticipant(holdFolder(flags, readStudy), flags.delete);
    return console.log(`Deleted the data of ${flags.delete}, and any report. Copies elsewhere are yours to delete.`);
  }
  const { plan, game } = await checkedPlan(given, flags);
  console.log(describe(plan));
  if (flags.check) return;
  await checkPlayable(game, flags);
  const folder = holdFolder(flags);
  const run = await resumeOrAdd(folder, plan, flags.bots ?? false, flags);
  tell(run);
  if (flags.bots) await pilot(run, game, folder.dir, flags.datagrams);
  else await (await import("./serve.ts")).serveStudy(folder, plan, game, run.groups, { ...flags, data: folder.dir });
}

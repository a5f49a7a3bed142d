import { SingleBar } from "cli-progress";
import { count } from "../../core/count.ts";
import { LagroomError } from "../../core/error.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { gameChecks } from "../../study/server/games.ts";
import { readPlan, shippedPlans } from "../../study/plan/load.ts";
import { countTrials } from "../../study/plan/schedule.ts";
import { type Plan, planJsonSchema } from "../../study/plan/schema.ts";
import { resumeOrAdd, type Run } from "../../study/resume.ts";
import { deleteParticipant } from "../../study/store/erase.ts";
import { Folder } from "../../study/store/folder.ts";
import { readStudy } from "../../study/store/read.ts";
import type { ListenOptions } from "../listen.ts";

export interface StudyFlags extends Omit<ListenOptions, "data"> {
  data?: string;
  bots?: boolean;
  groups?: number;
  add?: boolean;
  check?: boolean;
  schema?: boolean;
  delete?: string;
}

async function checkedPlan(given: string | undefined): Promise<Plan> {
  if (given === undefined) throw new LagroomError(`Give a plan: a file, or one of ${shippedPlans().join(", ")}.`);
  const plan = readPlan(given, gameChecks());
  if (!plan.bots.skills) return plan;
  // The bots are loaded only once the game is known.
  const { skills = ["usual"] } = await loadKit(plan.game);
  return readPlan(
    given,
    gameChecks(() => skills),
  );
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

async function pilot({ resumed, added }: Run, dir: string): Promise<void> {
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
    for (const group of groups) await pilotGroup(group, onTrial);
  } finally {
    bar.stop();
  }
  console.log(`Bots played ${count(played, "trial")}. The data is simulated. Next: lagroom report ${dir}`);
}

export async function runStudy(given: string | undefined, flags: StudyFlags): Promise<void> {
  if (flags.schema) return console.log(JSON.stringify(planJsonSchema(), null, 2));
  const plan = flags.delete === undefined ? await checkedPlan(given) : undefined;
  if (plan) console.log(describe(plan));
  if (plan && flags.check) return;
  if (flags.data === undefined) throw new LagroomError("Give the folder for the study's data, with --data DIR.");
  if (!plan) readStudy(flags.data);
  const folder = new Folder(flags.data);
  process.once("exit", () => folder.release());
  if (!plan) {
    await deleteParticipant(folder, flags.delete!);
    return console.log(`Deleted the data of ${flags.delete}, and any report. Copies elsewhere are yours to delete.`);
  }
  const run = await resumeOrAdd(folder, plan, flags.bots ?? false, flags);
  tell(run);
  if (flags.bots) await pilot(run, flags.data);
  else await (await import("./serve.ts")).serveStudy(folder, plan, run.groups, { ...flags, data: flags.data });
}

import { Group } from "./group.ts";
import type { Plan } from "./plan/schema.ts";
import type { Folder } from "./store/folder.ts";
import { sealRecording } from "./store/recording/file.ts";
import { loadCompression } from "./store/recording/zstd.ts";

export interface RunOptions {
  /** How many groups to add. Default: the plan's number. */
  groups?: number;
  /** Adds them even if the folder has groups already. Default false. */
  add?: boolean;
}

export interface Run {
  /** Every group in the folder, the finished ones too. */
  groups: Group[];
  resumed: Group[];
  added: Group[];
}

/** Takes up the folder's unfinished groups where they stopped. A folder without any groups gets its first. */
export async function resumeOrAdd(folder: Folder, plan: Plan, simulated: boolean, options: RunOptions): Promise<Run> {
  folder.checkFits(plan, simulated);
  folder.finishAdding();
  await loadCompression();
  const groups = folder.headers.map((header) => new Group(folder, header));
  const resumed = groups.filter((group) => !group.closed);
  for (const { flags, recording } of groups.flatMap(({ trials }) => trials.at(-1) ?? []))
    if (flags.length > 0) await sealRecording(folder.path(recording));
  const count = groups.length === 0 || options.add ? (options.groups ?? plan.groups) : 0;
  const added = folder.addGroups(plan, simulated, count).map((header) => new Group(folder, header));
  return { groups: [...groups, ...added], resumed, added };
}

import { Command } from "commander";
import { count } from "../core/count.ts";
import { whole } from "./arguments.ts";

export const reportCommand = new Command("report")
  .description("write a study's report.html and its CSV tables")
  .argument("<dir>", "the study's data folder")
  .option("--every <ms>", "the step of trajectories.csv; 0 gives every frame (default: 100)", whole)
  .action(async (dir: string, { every }: { every?: number }) => {
    const { writeReport } = await import("../study/report/index.ts");
    const { some } = await import("../study/report/words.ts");
    const { files, simulated, groups, trials, unread } = await writeReport(dir, { everyMs: every });
    console.log(
      `Analysed ${count(trials, simulated ? "simulated trial" : "trial")} of ${count(groups, "group")}. Wrote:`,
    );
    for (const file of files) console.log(`  ${file}`);
    if (unread.length > 0) console.error(`No trajectories for ${some(unread)}: the recording is missing or damaged.`);
  });

import { Command } from "commander";
import { count } from "../core/count.ts";
import { whole } from "./arguments.ts";

export const reportCommand = new Command("report")
  .description("write a study's report.html and its CSV tables")
  .argument("<dir>", "the study's data folder")
  .option("--every <ms>", "the step of trajectories.csv; 0 gives every frame (default: 100)", whole)
  .action(async (dir: string, { every }: { every?: number }) => {
    const { writeReport } = await import("../study/report/index.ts");
    const { files, simulated, groups, trials, unread, problems } = await writeReport(dir, { everyMs: every });
    console.log(
      `Analysed ${count(trials, simulated ? "simulated trial" : "trial")} of ${count(groups, "group")}. Wrote:`,
    );
    for (const file of files) console.log(`  ${file}`);
    unread.forEach((id, i) => console.error(`No trajectories for ${id}: ${problems[i]}`));
  });

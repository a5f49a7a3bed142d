import { Command } from "commander";
import { count } from "../core/count.ts";
import { filePath, whole } from "./arguments.ts";

export const reportCommand = new Command("report")
  .description("write a study's report.html and its CSV tables")
  .argument("<dir>", "the study's data folder")
  .option("--game <path>", "the study's game, if it is your own", filePath)
  .option("--every <ms>", "the step of trajectories.csv; 0 gives every frame (default: 100)", whole)
  .action(async (dir: string, { every, game }: { every?: number; game?: string }) => {
    const { writeReport } = await import("../study/report/index.ts");
    const { files, simulated, groups, trials, unread, problems, unknownGame } = await writeReport(dir, {
      everyMs: every,
      games: game ? [game] : [],
    });
    console.log(
      `Analysed ${count(trials, simulated ? "simulated trial" : "trial")} of ${count(groups, "group")}. Wrote:`,
    );
    for (const file of files) console.log(`  ${file}`);
    if (unknownGame)
      console.error(`For the labels and experiments of the game ${unknownGame}, add --game with that game's path.`);
    unread.forEach((id, i) => console.error(`No trajectories for ${id}: ${problems[i]}`));
  });

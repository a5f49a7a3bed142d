import { Command, Option } from "commander";
import { LagroomError } from "../core/error.ts";
import { filePath, whole } from "./arguments.ts";
import { datagramsOption } from "./datagrams.ts";
import { listenOptions } from "./listen.ts";
import type { StudyFlags } from "./study/run.ts";

export const studyCommand = new Command("study")
  .description("run a study from a plan, with people or with bots")
  .argument("[plan]", "a YAML or JSON file, or the name of a paper's plan, such as fire")
  .option("--data <dir>", "the folder for the study's data; unfinished groups in it are resumed")
  .option("--game <path>", "a game of your own, so that its name and its plans' names are known", filePath)
  .option("--bots", "run it with bots in virtual time, as a pilot")
  .option("--groups <n>", "how many groups to add (default: the plan's)", whole)
  .option("--add", "add groups to a folder that has some already")
  .option("--check", "only check the plan, and say what it asks for")
  .option("--schema", "only print the JSON Schema of plans")
  .addOption(
    new Option("--delete <participant>", "delete one participant's data, such as g001-p2").conflicts([
      "check",
      "schema",
      "bots",
      "groups",
      "add",
    ]),
  )
  .action(async (plan: string | undefined, flags: StudyFlags) => {
    if (flags.groups !== undefined && flags.groups < 1) throw new LagroomError("--groups must be at least 1.");
    await (await import("./study/run.ts")).runStudy(plan, flags);
  });
for (const option of [...listenOptions(), datagramsOption()]) studyCommand.addOption(option);

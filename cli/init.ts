import { relative, resolve } from "node:path";
import { Command } from "commander";

export const initCommand = new Command("init")
  .description("write a new project: a room, a page, a test on a bad link and a load test")
  .argument("<folder>", "where it goes; no file that is there is changed")
  .action(async (given: string) => {
    const { writeProject } = await import("./init/project.ts");
    const folder = resolve(given);
    const kept = writeProject(folder);
    const path = relative(process.cwd(), folder);
    console.log(`Wrote a project in ${folder}.`);
    if (kept.length > 0) console.log(`Kept your own ${kept.join(" and ")}.`);
    const enter = path ? [`cd ${/^[\w./\\-]+$/.test(path) ? path : `"${path}"`}`] : [];
    console.log(["\nNext:", ...enter, "npm install", "npm start"].join("\n  "));
  });

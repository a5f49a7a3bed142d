import Table from "cli-table3";
import { Command } from "commander";
import { presetFamilies, presetNamed, presets } from "../impairment/presets.ts";

export const presetsCommand = new Command("presets")
  .description("list the networks that --preset and --link take")
  .argument("[name]", "print this preset's profile as JSON")
  .option("--json", "print every preset as JSON")
  .action((name: string | undefined, { json }: { json?: boolean }) => {
    if (name !== undefined) return console.log(JSON.stringify(presetNamed(name), null, 2));
    if (json) return console.log(JSON.stringify(presets));
    const table = new Table({ head: ["Preset", "Network", "Source"], style: { head: [], border: [], compact: true } });
    for (const { pattern, values, description, source, members } of presetFamilies) {
      const names = Object.keys(members);
      if (values) table.push([`${pattern}\n  as ${names.at(-1)}`, `${description}\n  ${values}`, source]);
      else table.push([pattern, description, source]);
    }
    console.log(table.toString());
  });

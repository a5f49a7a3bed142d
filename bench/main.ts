import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { program } from "commander";
import { format } from "prettier";
import { oneOf } from "../core/error.ts";
import type { BenchOptions, Table } from "./benchmark.ts";
import { toMarkdown } from "./markdown.ts";
import { withOpening } from "./opening/index.ts";
import { inProcesses } from "./pool.ts";

const PAGE = new URL("../docs/benchmarks.md", import.meta.url);
const PICTURE = new URL("../docs/img/headlines.svg", import.meta.url);
const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".ts"));

/** Replaces one suite's section of the page, and leaves the others. */
async function record(name: string, tables: Table[], { only, trials }: BenchOptions): Promise<void> {
  const command = [name, trials && `--trials ${trials}`, only && `--only '${only}'`].filter(Boolean).join(" ");
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, Node ${process.versions.node}`;
  const section = `${name}\n\n\`npm run bench -- ${command}\`, on ${machine}.\n\n${toMarkdown(tables)}\n`;
  const [opening, ...sections] = readFileSync(PAGE, "utf8").split(/^## /m);
  const kept = sections.filter((text) => !text.startsWith(`${name}\n`));
  writeFileSync(PAGE, await format([opening, ...[...kept, section].sort()].join("\n## "), { parser: "markdown" }));
}

async function recordOpening(): Promise<void> {
  const { page, picture } = withOpening(readFileSync(PAGE, "utf8"));
  writeFileSync(PAGE, await format(page, { parser: "markdown" }));
  writeFileSync(PICTURE, picture);
}

await program
  .name("npm run bench --")
  .argument("[suites...]", `which to run: ${suites.join(", ")}`, suites)
  .option("--quick", "few trials, and docs/benchmarks.md is left alone", false)
  .option("--only <pattern>", "only the cells whose names match, in suites that name them; the page is left alone")
  .option(
    "--trials <count>",
    "trials a cell, in `fire` and suites that name their cells; the page is left alone",
    Number,
  )
  .option("--record", "rewrites the page even with --only or --trials, and states them there", false)
  .option("--opening", "runs nothing, and only makes the page's opening afresh from its sections", false)
  .action(async (names: string[], options: BenchOptions & { record: boolean; opening: boolean }) => {
    if (options.opening) return recordOpening();
    const records = !options.quick && (options.record || !(options.only || options.trials));
    for (const name of names.map((given) => oneOf("benchmark", given, suites))) {
      const [tables = []] = await inProcesses<BenchOptions, Table[]>(new URL(`suites/${name}.ts`, import.meta.url), [
        options,
      ]);
      console.log(`## ${name}\n\n${toMarkdown(tables)}`);
      if (records) await record(name, tables, options);
    }
    if (records) await recordOpening();
  })
  .parseAsync();

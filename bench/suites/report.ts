import { copyFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gameChecks } from "../../study/server/games.ts";
import { readPlan } from "../../study/plan/load.ts";
import { resumeOrAdd } from "../../study/resume.ts";
import { Folder } from "../../study/store/folder.ts";
import { journalPath } from "../../study/store/layout.ts";
import { pilotGroup } from "../../loadtest/study/pilot.ts";
import type { Benchmark } from "../benchmark.ts";
import { inProcesses } from "../pool.ts";
import type { Cost } from "../report/write.ts";

const benchmark: Benchmark = async ({ quick }) => {
  const [played, sizes] = quick ? [1, [2]] : [3, [6, 60]];
  const plan = readPlan("fire", gameChecks());
  const folder = new Folder(mkdtempSync(join(tmpdir(), "lagroom-report-")));
  const rows: (string | number)[][] = [];
  try {
    const { added } = await resumeOrAdd(folder, plan, true, { groups: played });
    for (const group of added) await pilotGroup(group);
    for (const groups of sizes) {
      for (const { id, number } of folder.addGroups(plan, true, groups - folder.headers.length)) {
        const { header, trials, journal } = added[number % played]!;
        const renamed = (text: string): string => text.replaceAll(header.id, id);
        writeFileSync(folder.path(journalPath(id)), renamed(readFileSync(journal.path, "utf8")));
        for (const { recording } of trials) copyFileSync(folder.path(recording), folder.path(renamed(recording)));
      }
      const [cost] = await inProcesses<string, Cost>(new URL("../report/write.ts", import.meta.url), [folder.dir]);
      const { trials, wallS, cpuS, peakMb } = cost!;
      const csvMb = statSync(folder.path("trajectories.csv")).size / 1e6;
      rows.push([
        groups,
        trials,
        ...[wallS, cpuS].map((s) => `${s.toFixed(1)} s`),
        ...[peakMb, csvMb].map((mb) => `${mb.toFixed(0)} MB`),
      ]);
    }
  } finally {
    rmSync(folder.dir, { recursive: true });
  }
  const method =
    `The whole of \`lagroom report\` on the fire plan, from the start of its process. Bots play ${played} of the groups, and the ` +
    "others are copies of those on disk. Target: 60 groups in under 30 s and 1 GB.";
  const head = ["Groups", "Trials analysed", "Time", "CPU", "Peak memory", "`trajectories.csv`"];
  return [{ title: "Writing a report", method, head, rows }];
};

export default benchmark;

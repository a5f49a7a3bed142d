import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gameChecks } from "../../study/server/games.ts";
import { readRecording, readStudy } from "../../study/index.ts";
import { readPlan } from "../../study/plan/load.ts";
import { resumeOrAdd } from "../../study/resume.ts";
import { Folder } from "../../study/store/folder.ts";
import { pilotGroup } from "../../loadtest/study/pilot.ts";
import type { Benchmark } from "../benchmark.ts";

const benchmark: Benchmark = async ({ quick }) => {
  const dir = mkdtempSync(join(tmpdir(), "lagroom-bench-"));
  try {
    const groups = quick ? 1 : 6;
    const [startedMs, cpu] = [performance.now(), process.cpuUsage()];
    const { added } = await resumeOrAdd(new Folder(dir), readPlan("fire", gameChecks()), true, { groups });
    for (const group of added) await pilotGroup(group);
    const wallS = (performance.now() - startedMs) / 1000;
    const { user, system } = process.cpuUsage(cpu);

    const { trials } = readStudy(dir);
    const playedS = trials.reduce((sum, { completionS }) => sum + completionS, 0);
    const megabytes = trials.reduce((sum, { recording }) => sum + statSync(join(dir, recording)).size, 0) / 1e6;
    const first = await readRecording(join(dir, trials[0]!.recording));
    const viewHz = first
      .views(1)
      .filter(({ nowMs }) => Math.floor((nowMs - first.about.startAtMs) / 1000) === 1).length;
    return [
      {
        title: "The fire paper's study as a pilot",
        method:
          `What \`lagroom study fire --bots --groups ${groups}\` does, in one process, with simulated players. ` +
          `Every frame that each was shown is recorded, ${viewHz} a second. The target for six groups is under 180 s.`,
        head: ["Groups", "Trials", "Play, min", "Wall, s", "CPU, s", "Recordings, MB", "MB for each minute of play"],
        rows: [
          [
            ...[groups, trials.length, (playedS / 60).toFixed(0), wallS.toFixed(0), ((user + system) / 1e6).toFixed(0)],
            ...[megabytes.toFixed(0), (megabytes / (playedS / 60)).toFixed(1)],
          ],
        ],
      },
    ];
  } finally {
    rmSync(dir, { recursive: true });
  }
};

export default benchmark;

import { simulate } from "../../simulate/simulate.ts";
import type { Benchmark } from "../benchmark.ts";

const benchmark: Benchmark = async ({ quick }) => {
  const trials = quick ? 2 : 20;
  const rows: string[][] = [];
  for (const netcode of ["reference", "adaptive"] as const) {
    const before = process.cpuUsage();
    const result = await simulate({ game: "fire", netcode, preset: "fire-5", trials });
    const { user, system } = process.cpuUsage(before);
    const playedS = result.trials.reduce((sum, { completionS }) => sum + completionS, 0);
    rows.push([
      netcode,
      `${(playedS / ((user + system) / 1e6)).toFixed(0)}x`,
      `${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`,
    ]);
  }
  const method =
    `${trials} trials of \`simulate fire --preset fire-5\`: seconds of play (not lobby or countdown) for each second of CPU on all ` +
    "threads, and the process's peak memory so far. Target: 50x or more, in under 500 MB.";
  return [{ title: "Speed of virtual time", method, head: ["Netcode", "Faster than real time", "Peak memory"], rows }];
};

export default benchmark;

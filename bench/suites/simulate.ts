import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Simulation } from "../../loadtest/simulate/simulate.ts";
import type { Benchmark } from "../benchmark.ts";

const COMMAND = fileURLToPath(new URL("../../cli/main.ts", import.meta.url));
const REPORT_USAGE =
  "data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))";

const benchmark: Benchmark = ({ quick }) => {
  const trials = quick ? 2 : 30;
  const rows = ["reference", "adaptive"].map((netcode) => {
    const args = ["simulate", "fire", "--preset", "fire-5", "--netcode", netcode, "--trials", String(trials), "--json"];
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ["--import=tsx", `--import=${REPORT_USAGE}`, COMMAND, ...args],
      { encoding: "utf8" },
    );
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(
      stderr.trim().split("\n").at(-1)!,
    ) as NodeJS.ResourceUsage;
    const playedS = (JSON.parse(stdout) as Simulation).trials.reduce((sum, { completionS }) => sum + completionS, 0);
    return [
      netcode,
      `${(playedS / ((userCPUTime + systemCPUTime) / 1e6)).toFixed(0)}x`,
      `${(maxRSS / 1024).toFixed(0)} MB`,
    ];
  });
  const method =
    `\`lagroom simulate fire --preset fire-5 --trials ${trials}\`, from the source: seconds of play (not lobby or countdown) for each ` +
    "second of CPU on all threads, start-up included, and the process's peak memory. Target: 50x or more, in under 500 MB.";
  return Promise.resolve([
    { title: "Speed of virtual time", method, head: ["Netcode", "Faster than real time", "Peak memory"], rows },
  ]);
};

export default benchmark;

import { writeReport } from "../../study/report/index.ts";

export interface Cost {
  trials: number;
  wallS: number;
  cpuS: number;
  peakMb: number;
}

/** What the whole process has cost, from its start to the report's end. */
export default async function write(dir: string): Promise<Cost> {
  const { trials, unread } = await writeReport(dir);
  if (unread.length > 0) throw new Error(`The recordings of ${unread.join(", ")} were not read.`);
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return { trials, wallS: process.uptime(), cpuS: (userCPUTime + systemCPUTime) / 1e6, peakMb: maxRSS / 1024 };
}

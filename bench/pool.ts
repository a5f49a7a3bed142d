import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

/** Runs a module's default export on each job, in processes of their own, since virtual time takes a whole process. */
export async function inProcesses<Job, Result>(
  module: URL,
  jobs: Job[],
  most = availableParallelism(),
  start: (file: string, args: string[]) => ChildProcess = fork,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = jobs.entries();
  const work = async (): Promise<void> => {
    for (const [index, job] of queue) {
      const child = start(fileURLToPath(new URL("child.ts", import.meta.url)), [module.href, JSON.stringify(job)]);
      child.on("message", (result) => (results[index] = result as Result));
      // A Colyseus server sends its parent a message too, so one that has come does not show that the job has succeeded.
      const [code] = (await once(child, "close")) as [number | null];
      if (code !== 0 || !(index in results)) throw new Error(`${module.pathname} failed on ${JSON.stringify(job)}.`);
    }
  };
  await Promise.all(Array.from({ length: most }, work));
  return results;
}

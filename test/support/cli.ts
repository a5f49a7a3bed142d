import { execFile } from "node:child_process";

/** Runs the `lagroom` command from the source. */
export function lagroom(...args) {
  return new Promise((resolve) =>
    execFile(process.execPath, ["--import=tsx", "cli/main.ts", ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

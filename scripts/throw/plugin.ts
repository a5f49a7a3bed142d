import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Plugin } from "vite";

const NAME = "virtual:recorded-throw";

/**
 * Gives the page a module whose default export is a throw, recorded from the code as it is now. The recording runs in
 * a process of its own, since virtual time takes over a process's timers and its matchmaker.
 */
export function recordedThrow(): Plugin {
  return {
    name: "recorded-throw",
    resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
    async load(id) {
      if (id !== `\0${NAME}`) return undefined;
      const options = { cwd: import.meta.dirname };
      const { stdout } = await promisify(execFile)(process.execPath, ["--import=tsx", "print.ts"], options);
      return `export default ${stdout.trim().split("\n").at(-1)};`;
    },
  };
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const inProject = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
let built: Promise<unknown> | undefined;

export interface Served {
  /** The first address that it printed. */
  url: string;
  /** All that it has printed. */
  output: string[];
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Halts the process for a while, with its sockets left open. */
  frozen(meanwhile: () => Promise<void>): Promise<void>;
}

/**
 * Builds the page, once, and runs a server in a process of its own, since Colyseus has one matchmaker to a process.
 * By default that is `lagroom serve`, on a free port of the loopback interface.
 */
export async function serve(args = ["cli/main.ts", "serve", "--port", "0"]): Promise<Served> {
  await (built ??= build({ configFile: inProject("vite.config.ts") }));
  const child = spawn(process.execPath, ["--import=tsx", ...args], {
    cwd: inProject(""),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  const output: string[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    void ended.then(() => reject(new Error(`The server ended before it printed an address:\n${output.join("\n")}`)));
    createInterface(child.stdout).on("line", (line) => {
      output.push(line);
      const address = /https?:\/\/\S+/.exec(line)?.[0];
      if (address) resolve(address);
    });
  });
  const stop = async (signal: NodeJS.Signals = "SIGKILL"): Promise<void> => {
    process.off("exit", kill);
    child.kill(signal);
    await ended;
  };
  const frozen = async (meanwhile: () => Promise<void>): Promise<void> => {
    child.kill("SIGSTOP");
    await meanwhile().finally(() => child.kill("SIGCONT"));
  };
  return { url, output, stop, frozen };
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

export interface Served {
  /** The first address that it printed. */
  url: string;
  /** All that it has printed. */
  output: string[];
  /** All that it has printed as errors, which is passed on too. */
  errors: string[];
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Halts the process for a while, with its sockets left open. */
  frozen(meanwhile: () => Promise<void>): Promise<void>;
}

/**
 * Runs a server in a process of its own, since Colyseus has one matchmaker to a process.
 * By default that is `lagroom serve`, on a free port of the loopback interface.
 * It serves the page as `npm run build` left it. A build here would empty dist/ under the tests that run alongside.
 */
export async function serve(args = ["cli/main.ts", "serve", "--port", "0"]): Promise<Served> {
  const child = spawn(process.execPath, ["--import=tsx", ...args], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const ended = once(child, "exit");
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  const output: string[] = [];
  const errors: string[] = [];
  createInterface(child.stderr).on("line", (line) => {
    errors.push(line);
    process.stderr.write(`${line}\n`);
  });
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
  return { url, output, errors, stop, frozen };
}

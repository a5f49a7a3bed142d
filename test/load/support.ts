import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Runs a process, and gathers what it prints. */
export function start(command, args, env = {}, cwd = ".") {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (data) => (output[name] += data));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const found = pattern.exec(output.stdout + output.stderr);
        if (found) resolve(found);
      };
      for (const stream of [child.stdout, child.stderr]) stream.on("data", look);
      ended.then(() => reject(new Error(`It ended before it printed ${pattern}:\n${output.stdout}${output.stderr}`)));
      look();
    });
  return { child, ended, printed };
}

export const lagroom = (args, env = {}) =>
  start(process.execPath, ["--import=tsx", here("../../cli/main.ts"), ...args], env);

/** Below the ports that the system hands out, so that no connection takes one before its server has started. */
let lastPort = 20_000 + (process.pid % 200) * 50;

/** A loopback port on which nothing listens. */
export async function freePort() {
  for (;;) {
    const port = ++lastPort;
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    return port;
  }
}

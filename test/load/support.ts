import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Runs a process, and gathers what it prints. */
export function start(command, args, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (data) => (output[name] += data));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(output.stdout + output.stderr) && resolve(undefined);
      for (const stream of [child.stdout, child.stderr]) stream.on("data", look);
      ended.then(() => reject(new Error(`It ended before it printed ${pattern}:\n${output.stdout}${output.stderr}`)));
      look();
    });
  return { child, ended, printed };
}

export const lagroom = (args, env = {}) =>
  start(process.execPath, ["--import=tsx", here("../../cli/main.ts"), ...args], env);

/** A loopback port on which nothing listens. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

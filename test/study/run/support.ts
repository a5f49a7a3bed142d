import type { ChildProcess } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { pilotGroup } from "../../../loadtest/study/pilot.ts";
import { gameChecks } from "../../../study/server/games.ts";
import { parsePlan } from "../../../study/plan/load.ts";
import { resumeOrAdd } from "../../../study/resume.ts";
import { Folder } from "../../../study/store/folder.ts";
import { start } from "../../load/support.ts";

const base = mkdtempSync(join(tmpdir(), "lagroom-study-"));
const children = new Set<ChildProcess>();
process.once("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(base, { recursive: true, force: true });
});

export const scratch = () => mkdtempSync(join(base, "data-"));

/** A small plan for two, whose trials are cheap. */
export const SMALL = {
  name: "small",
  game: "balloon",
  conditions: [
    { name: "secret-near", links: [0, 20], factors: { hiddenFactor: 20 } },
    { name: "secret-far", links: [0, 100], factors: { hiddenFactor: 100 } },
  ],
};

export const planOf = (changes = {}) => parsePlan(stringify({ ...SMALL, ...changes }), "plan.yaml", gameChecks());

export function planFile(changes = {}) {
  const file = join(scratch(), "plan.yaml");
  writeFileSync(file, stringify({ ...SMALL, ...changes }));
  return file;
}

export async function withFolder(dir, use) {
  const folder = new Folder(dir);
  try {
    return await use(folder);
  } finally {
    folder.release();
  }
}

export async function pilot(plan, dir = scratch(), options = {}) {
  await withFolder(dir, async (folder) => {
    const { resumed, added } = await resumeOrAdd(folder, plan, true, options);
    for (const group of [...resumed, ...added]) await pilotGroup(group);
  });
  return dir;
}

/** Waits on state and never on time, so that a busy machine changes nothing. */
export async function until(check, what = String(check)) {
  for (const endMs = Date.now() + 150_000; Date.now() < endMs; await sleep(20)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`Still waiting for ${what}`);
}

/** A process that ends with the tests, at the latest. */
export function launch(command, args, env = {}) {
  const { child, ended, printed } = start(command, args, env);
  children.add(child);
  const exited = ended.then(({ code }) => code);
  const run = { output: "", exited, printed, kill: (signal = "SIGKILL") => (child.kill(signal), exited) };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (run.output += data));
  return run;
}

export const spawnNode = (args, env = {}) => launch(process.execPath, ["--import=tsx", ...args], env);
export const lagroom = (...args) => spawnNode(["cli/main.ts", "study", ...args]);

/** Asks a console's API. */
export const consoleAt = (root, token) => async (path, body?) => {
  const response = await fetch(`${root}api/${path}`, {
    // A connection that is kept can be closed by the server just as a stalled test uses it again.
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json", connection: "close" },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response.headers.get("content-type")?.includes("json")
    ? response.json()
    : new Uint8Array(await response.arrayBuffer());
};

/** `lagroom study` for people, in a process of its own. */
export async function serve(plan, dir, port = 0) {
  const run = lagroom(plan, "--data", dir, "--port", String(port));
  await run.printed(/Ctrl-C/);
  const [, root, token] = /(http\S+\/)console\/#token=(\S+)/.exec(run.output) ?? [];
  const ask = consoleAt(`${root}console/`, token);
  const keys = [...run.output.matchAll(/\?study=(\w+)/g)].map(([, key]) => key);
  const group = async () => (await ask("overview")).study.groups[0];
  const command = (type, more = {}) => ask("command", { type, group: "g001", ...more });
  return Object.assign(run, { root, token, keys, ask, group, command });
}

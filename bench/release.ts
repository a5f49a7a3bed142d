// The 0.1.0 release, which benchmarks run beside today's code.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { LagroomError } from "../core/error.ts";

export const RELEASE = "0.1.0";
const COMMIT = "0845a8c";
export const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** It is not in node_modules, since TypeScript builds only part of a project that is there. */
const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");

/** The keys of the release's `exports`. */
export type Entry = "." | "./client" | "./impairment" | "./loadtest" | "./schema" | "./study";
export type Peer = `@colyseus/${"core" | "schema" | "sdk" | "ws-transport"}`;

/** Takes the release from git, and installs it, which also builds it. The folder appears only once that has worked. */
function build(folder: string): void {
  console.error(`Building ${RELEASE} in ${folder}. This is done once.`);
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(`${folder}-`);
  try {
    const archive = execFileSync("git", ["archive", COMMIT], { cwd: ROOT, maxBuffer: 2 ** 28 });
    execFileSync("tar", ["-x"], { cwd: scratch, input: archive });
    execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: scratch, stdio: ["ignore", 2, 2] });
    execFileSync("npm", ["run", "build"], { cwd: scratch, stdio: ["ignore", 2, 2] });
    renameSync(scratch, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The folder of a built copy: the one that `LAGROOM_RELEASE` names, or a cached one. Call it before forking jobs. */
export function releaseFolder(): string {
  const named = process.env.LAGROOM_RELEASE;
  const folder = named ? resolve(named) : join(CACHE, `lagroom-${RELEASE}`);
  if (!named && !existsSync(folder)) build(folder);
  if (existsSync(join(folder, "dist/index.js"))) return folder;
  throw new LagroomError(`${folder} has no dist/index.js. Set LAGROOM_RELEASE to a built copy of commit ${COMMIT}.`);
}

export function importFrom<T>(folder: string, entry: string): Promise<T> {
  const { exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as {
    exports: Record<string, string | { import?: string; default?: string }>;
  };
  const target = exports[entry]!;
  const file = typeof target === "string" ? target : (target.import ?? target.default!);
  return import(pathToFileURL(join(folder, file)).href) as Promise<T>;
}

/** One of the release's entries. `T` is the part of it that the caller uses. */
export const importRelease = <T>(entry: Entry = "."): Promise<T> => importFrom(releaseFolder(), entry);

/** The release's own copy of Colyseus. A room that mounts the release's plugins must be built on this one. */
export const importReleasePeer = <T>(name: Peer): Promise<T> =>
  importFrom(join(releaseFolder(), "node_modules", name), ".");

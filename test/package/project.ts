// Users' projects, made in the system's temporary folder.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "../..");
export const scratch = mkdtempSync(join(tmpdir(), "lagroom-package-"));

// `npm run` tells its children where this repository is.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
);
const env = { ...Object.fromEntries(inherited), npm_config_audit: "false", npm_config_fund: "false" };

/** Resolves to what a command printed, and rejects with all of it if the command fails. */
export async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** Copies the files as they are now, committed or not. */
export async function copyTree(dir) {
  const files = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0"))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
}

/** A repository of its own, with those files. */
export async function checkOut() {
  const dir = join(scratch, "repository");
  await copyTree(dir);
  await run(dir, "git", "init", "-q");
  await run(dir, "git", "add", ".");
  await run(dir, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Check");
  return dir;
}

export function write(dir, name, text) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), text);
}

/** A new project, after `npm install` with these arguments. */
export async function project(name, ...install) {
  const dir = join(scratch, name);
  // `colyseus` would fetch uWebSockets.js from GitHub, and nothing here uses it.
  write(dir, "package.json", JSON.stringify({ name, type: "module", overrides: { "uWebSockets.js": "npm:ws@^8" } }));
  await run(dir, "npm", "install", "--prefer-offline", ...install);
  return dir;
}

// Copies of this repository, made in the system's temporary folder.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../bench/package/project.ts";

export { run, write } from "../../bench/package/project.ts";

export const ROOT = join(import.meta.dirname, "../..");

/** Copies the files as they are now, committed or not. */
export async function copyTree(dir) {
  const files = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0"))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
}

/** A repository of its own, with those files. */
export async function checkOut(dir) {
  await copyTree(dir);
  await run(dir, "git", "init", "-q");
  await run(dir, "git", "add", ".");
  await run(dir, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Check");
  return dir;
}

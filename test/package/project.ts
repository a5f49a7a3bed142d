// Copies of this repository and users' projects, made in the system's temporary folder.
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pack, project, run } from "../../bench/package/project.ts";
import { start } from "../load/support.ts";

export { run, write } from "../../bench/package/project.ts";

export const ROOT = join(import.meta.dirname, "../..");

/** Copies the files as they are now, committed or not. */
export async function copyTree(dir) {
  const files = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0"))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
}

/** A repository of its own, with those files. */
async function checkOut(dir) {
  await copyTree(dir);
  await run(dir, "git", "init", "-q");
  await run(dir, "git", "add", ".");
  await run(dir, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Check");
  return dir;
}

let made;

/** The repository as it is now, and its tarball. The checks of one run share them. */
export function packed() {
  return (made ??= (async () => {
    const scratch = mkdtempSync(join(tmpdir(), "lagroom-packed-"));
    if (process.env.KEEP) console.log(`The tarball and its projects are in ${scratch}`);
    else process.once("exit", () => rmSync(scratch, { recursive: true }));
    const repository = await checkOut(join(scratch, "repository"));
    symlinkSync(join(ROOT, "node_modules"), join(repository, "node_modules"));
    return { scratch, repository, tarball: await pack(repository, scratch) };
  })());
}

/** Makes a project that has installed the tarball and `packages`, and returns its folder. */
export async function userProject(name, ...packages) {
  const { scratch, tarball } = await packed();
  return project(join(scratch, name), tarball.path, ...packages);
}

/** Runs Node with `args`, and then `visit` with the address that it prints, while its process is up. */
export async function serving(args, visit, { cwd = ROOT, env = {} } = {}) {
  const server = start(process.execPath, args, env, cwd);
  try {
    const [url] = await server.printed(/https?:\/\/\S+?:\d+\//);
    return await visit(url, server.printed);
  } finally {
    server.child.kill("SIGKILL");
    await server.ended;
  }
}

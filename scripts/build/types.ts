import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ENTRIES, ROOT } from "./entries.ts";

/** Writes each entry's declarations beside its bundle. `npm run typecheck` does the checking. */
export async function buildTypes(): Promise<void> {
  const project = join(ROOT, "dist/tsconfig.json");
  const files = ENTRIES.map((name) => `../${name}.ts`);
  writeFileSync(project, JSON.stringify({ extends: "../tsconfig.json", include: [], files }));
  // This is TypeScript 7. The linter needs version 6, which has the plain name.
  const tsc = join(ROOT, "node_modules/@typescript/native/bin/tsc");
  await promisify(execFile)(process.execPath, [tsc, "-p", project, "--emitDeclarationOnly", "--noCheck"]);
  rmSync(project);
}

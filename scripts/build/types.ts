import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { ENTRIES, ROOT } from "./entries.ts";

const DIST = join(ROOT, "dist");
const RAPIER = "@dimforge/rapier3d-compat";

/** Rapier is bundled, since its package holds the engine three times over. Games need its types, so they are copied. */
function includeRapierTypes(): void {
  const copy = join(DIST, "rapier");
  const filter = (path: string): boolean => path.endsWith(".d.ts") || statSync(path).isDirectory();
  cpSync(join(ROOT, "node_modules", RAPIER, "dist"), copy, { recursive: true, filter });
  // They import each other without extensions, which an ES module may not.
  writeFileSync(join(copy, "package.json"), JSON.stringify({ type: "commonjs" }));
  for (const name of readdirSync(DIST, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".d.ts")) continue;
    const path = join(DIST, name);
    const text = readFileSync(path, "utf8");
    const local = `./${relative(dirname(path), copy).replaceAll("\\", "/")}/rapier.js`;
    if (text.includes(`"${RAPIER}"`)) writeFileSync(path, text.replaceAll(`"${RAPIER}"`, `"${local}"`));
  }
}

/** Writes the entries' declarations into a folder that exists. `npm run typecheck` does the checking. */
export async function emitDeclarations(outDir: string): Promise<void> {
  const project = join(outDir, "tsconfig.json");
  const files = ENTRIES.map((name) => join(ROOT, `${name}.ts`));
  const base = join(ROOT, "tsconfig.json");
  writeFileSync(project, JSON.stringify({ extends: base, compilerOptions: { outDir }, include: [], files }));
  // This is TypeScript 7. The linter needs version 6, which has the plain name.
  const tsc = join(ROOT, "node_modules/@typescript/native/bin/tsc");
  await promisify(execFile)(process.execPath, [
    tsc,
    "-p",
    project,
    "--emitDeclarationOnly",
    "--noCheck",
    "--stripInternal",
  ]);
  rmSync(project);
}

/** Writes each entry's declarations beside its bundle. */
export async function buildTypes(): Promise<void> {
  await emitDeclarations(DIST);
  includeRapierTypes();
}

// Where a new project is to get this package from. No registry need have it, so it is where this copy came from.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { PACKAGE_ROOT } from "../../core/package.ts";

export interface Manifest {
  name: string;
  version: string;
  engines: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies?: Record<string, string>;
  /** Where a copy in `vendor/` keeps the development dependencies, so that npm does not install them. */
  uninstalledDependencies?: Record<string, string>;
}

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, "utf8")) as T;

export const manifest = readJson<Manifest>(join(PACKAGE_ROOT, "package.json"));

/** A tarball or a checkout on this machine, or what package.json calls a version or a repository. */
export type Origin = { tarball: string } | { checkout: string } | { spec: string };

/** Undefined if npm has kept no record, as after a global install, or if the tarball has gone. */
export function findOrigin(root = PACKAGE_ROOT): Origin | undefined {
  if (existsSync(join(root, "scripts/build"))) return { checkout: root };
  const modules = dirname(root);
  const record = join(modules, ".package-lock.json");
  if (!existsSync(record)) return undefined;
  const { packages } = readJson<{ packages: Record<string, { resolved?: string }> }>(record);
  const resolved = packages[`${basename(modules)}/${basename(root)}`]?.resolved;
  if (!resolved) return undefined;
  if (resolved.includes(`/${manifest.name}/-/`) && resolved.startsWith("http")) return { spec: `^${manifest.version}` };
  if (!resolved.startsWith("file:")) return { spec: resolved };
  const path = resolve(dirname(modules), resolved.slice("file:".length));
  if (existsSync(join(path, "scripts/build"))) return { checkout: path };
  return /\.(tgz|tar\.gz|tar)$/.test(path) && existsSync(path) ? { tarball: path } : undefined;
}

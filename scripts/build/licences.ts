import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Vite writes this, with the licence of each package that it bundled. */
export const LICENCE_DATA = "licenses.json";

/** Turns Vite's list into licenses.md. Hundreds of packages have the same text, which is given once. */
export function writeLicences(dir: string): void {
  const path = join(dir, LICENCE_DATA);
  const packages = JSON.parse(readFileSync(path, "utf8")) as Record<
    "name" | "version" | "identifier" | "text",
    string
  >[];
  const byText = new Map<string, string[]>();
  for (const { name, version, identifier, text = `The package has no licence file.` } of packages)
    byText.set(text, [...(byText.get(text) ?? []), `## ${name} ${version} (${identifier})`]);
  const sections = [...byText].map(([text, headings]) => `${headings.join("\n")}\n\n${text}\n`);
  writeFileSync(join(dir, "licenses.md"), ["# Licences of the bundled packages\n", ...sections].join("\n"));
  rmSync(path);
}

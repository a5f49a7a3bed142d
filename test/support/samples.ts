// Loads the samples of a page under docs/ as they stand. A sample is a `ts` block that starts with its imports.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = new URL("../../", import.meta.url);
const { name: PACKAGE, exports } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** Where an import leads. The package's own entries lead to their sources. */
function resolve(name) {
  if (!name.startsWith(PACKAGE)) return import.meta.resolve(name);
  const entry = exports[`.${name.slice(PACKAGE.length)}`];
  return new URL((entry.default ?? entry).replace("dist/", "").replace(/\.js$/, ".ts"), root).href;
}

/** The samples of a page, each with the heading that it stands under. */
export function samplesOf(page) {
  const text = readFileSync(new URL(`docs/${page}`, root), "utf8");
  return [...text.matchAll(/```ts\n(import .*?)```/gs)].map(({ 1: code, index }) => ({
    heading: [...text.slice(0, index).matchAll(/^#+ (.*)$/gm)].at(-1)[1],
    code,
  }));
}

/** Runs a sample, and returns its exports. */
export async function runSample({ code }) {
  const folder = mkdtempSync(join(tmpdir(), "lagroom-sample-"));
  try {
    const file = join(folder, "sample.mts");
    writeFileSync(
      file,
      code.replace(/from "(.*)"/g, (_, name) => `from "${resolve(name)}"`),
    );
    return await import(pathToFileURL(file).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The exports of all the samples under one heading. */
export async function sample(heading, page = "authority.md") {
  const found = samplesOf(page).filter((sample) => sample.heading === heading);
  if (found.length === 0) throw new Error(`docs/${page} has no sample under "${heading}".`);
  return Object.assign({}, ...(await Promise.all(found.map(runSample))));
}

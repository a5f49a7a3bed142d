import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NAMES_FILE, PAGES_FOLDER, publicNames } from "../../scripts/public-names.ts";
import { ROOT } from "./project.ts";

describe("the public names", () => {
  let found;
  before(async () => (found = await publicNames()));

  it("are those of api/names.txt, which `npm run api` rewrites", () => {
    assert.deepEqual(found.names, readFileSync(NAMES_FILE, "utf8").trim().split(/\r?\n/));
  });

  it("are described in docs/api as their doc comments now stand, which `npm run api` sees to", () => {
    assert.deepEqual(readdirSync(PAGES_FOLDER).sort(), [...found.pages.keys()].sort());
    for (const [file, text] of found.pages)
      assert.deepEqual(readFileSync(`${PAGES_FOLDER}/${file}`, "utf8").split(/\r?\n/), text.split("\n"));
  });

  it("have an entry for each of the package's types that their pages name", () => {
    const pages = [...found.pages.values()].join("");
    const headings = new Set(pages.match(/(?<=^###? )\w+$/gm));
    const signatures = pages.match(/(?<=^(- )?`+ ?)[^`\n]+/gm).join(" ");
    const source = "api client core gamekit impairment loadtest netcode plugins schema study"
      .split(" ")
      .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(ROOT, folder, file)))
      .filter((file) => file.endsWith(".ts"))
      .map((file) => readFileSync(file, "utf8"))
      .join("");
    const ours = new Set(source.match(/(?<=^(export )?(abstract )?(interface|type|class) )\w+/gm));
    const named = new Set<string>(signatures.replace(/"[^"]*"/g, "").match(/\b[A-Z]\w+/g));
    // The pages mean another package's type or a type parameter by these, though the source has a type of each name.
    for (const name of ["Emitter", "Games", "Group", "Row", "Server", "Value"]) ours.delete(name);
    assert.ok(named.has("HandsControls") && ours.has("HandsControls"));
    assert.deepEqual(
      [...named].filter((name) => ours.has(name) && !headings.has(name)),
      [],
    );
  });

  it("include every type that a public signature uses", () => {
    assert.deepEqual(found.unexported, []);
  });
});

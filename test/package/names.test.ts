import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { NAMES_FILE, PAGES_FOLDER, publicNames } from "../../scripts/public-names.ts";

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

  it("include every type that a public signature uses", () => {
    assert.deepEqual(found.unexported, []);
  });
});

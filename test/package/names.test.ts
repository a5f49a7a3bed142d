import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { NAMES_FILE, publicNames } from "../../scripts/public-names.ts";

describe("the public names", () => {
  let found;
  before(async () => (found = await publicNames()));

  it("are those of api/names.txt, which `npm run api` rewrites", () => {
    assert.deepEqual(found.names, readFileSync(NAMES_FILE, "utf8").trim().split(/\r?\n/));
  });

  it("include every type that a public signature uses", () => {
    assert.deepEqual(found.unexported, []);
  });
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { standingOf, withOpening } from "../../bench/opening/index.ts";

const page = readFileSync("docs/benchmarks.md", "utf8");
const openingOf = (text) => text.split(/^## /m)[0].replace(/([ -])\1+/g, "$1");

describe("the opening of docs/benchmarks.md", () => {
  it("has the figures of the sections, which `npm run bench -- --opening` sees to", () => {
    const fresh = withOpening(page);
    assert.equal(openingOf(page), openingOf(fresh.page));
    assert.equal(readFileSync("docs/img/headlines.svg", "utf8"), fresh.picture);
  });

  it("compares with the best other scheme, and says where Lagroom is not ahead", () => {
    const others = { poor: 100, good: 10 };
    const standings = (moreIsBetter) => [5, 11, 50, 200].map((ours) => standingOf({ ours, others, moreIsBetter }));
    assert.deepEqual(standings(false), ["ahead", "level", "behind", "behind"]);
    assert.deepEqual(standings(true), ["behind", "behind", "behind", "ahead"]);
  });

  it("names a table that it cannot find", () => {
    assert.throws(() => withOpening(page.replace("### Lap times", "### Laps")), /"Lap times" in the section "race"/);
  });
});

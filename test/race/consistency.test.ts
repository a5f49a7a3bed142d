import assert from "node:assert/strict";
import { linksFor, runTest, type TestName, TESTS } from "../../bench/race/consistency.ts";
import { under } from "../../bench/race/rig.ts";

const NAMES = Object.keys(TESTS) as TestName[];

async function passed(condition, delayMs): Promise<string> {
  let names = "";
  for (const name of NAMES) if ((await runTest(name, condition, delayMs)).passed) names += name;
  return names;
}

describe("race: the five consistency tests", () => {
  for (const delayMs of [100, 200]) {
    for (const equal of [true, false]) {
      const links = linksFor(delayMs, equal);
      describe(`at ${delayMs} ms on ${equal ? "equal" : "unequal"} links`, () => {
        for (const name of NAMES) {
          it(`adaptive passes (${name})`, async () => {
            const verdict = await runTest(name, { links }, delayMs);
            assert.ok(verdict.passed, `off by ${verdict.errorM} m`);
          });
        }

        it("plain late display passes only (a)", async () => {
          assert.equal(await passed({ ...under("playout"), links }, delayMs), "a");
        });
      });
    }
  }

  it("both presentation delays pass all five", async () => {
    for (const scheme of ["static-delay", "adaptive-delay"] as const)
      assert.equal(await passed({ ...under(scheme), links: linksFor(200, false) }, 200), "abcde", scheme);
  });

  it("dead reckoning passes only where nobody accelerates", async () => {
    assert.equal(await passed({ ...under("dead-reckoning"), preset: "race-200" }, 200), "ad");
  });
});

import assert from "node:assert/strict";
import { linksFor, runTest, type TestName, TESTS } from "../../bench/race/consistency.ts";
import { under } from "../../bench/race/rig.ts";

const NAMES = Object.keys(TESTS) as TestName[];

async function passed(condition): Promise<string> {
  let names = "";
  for (const name of NAMES) if ((await runTest(name, condition)).passed) names += name;
  return names;
}

describe("race: the five consistency tests", () => {
  for (const delayMs of [100, 200]) {
    for (const equal of [true, false]) {
      const links = linksFor(delayMs, equal);
      describe(`at ${delayMs} ms on ${equal ? "equal" : "unequal"} links`, () => {
        for (const name of ["a", "b", "d"] as const) {
          it(`adaptive passes (${name})`, async () => {
            const verdict = await runTest(name, { links });
            assert.ok(verdict.passed, `off by ${verdict.errorM} m`);
          });
        }

        // Each screen lacks the rival's acceleration, of about 6.5 m/s^2, for the delay and the wait to be sent.
        const unknownS = (delayMs + 20) / 1000;
        for (const [name, changes] of [
          ["c", 1],
          ["e", 3],
        ] as const) {
          it(`adaptive is off in (${name}) only until a change of input has come`, async () => {
            const { errorM, overMs, sound } = await runTest(name, { links });
            assert.ok(sound && errorM < 6.5 * unknownS ** 2, `off by ${errorM} m`);
            assert.ok(overMs < changes * (delayMs + 100), `for ${overMs} ms`);
          });
        }

        it("plain late display passes only (a)", async () => {
          assert.equal(await passed({ ...under("playout"), links }), "a");
        });
      });
    }
  }

  it("both presentation delays pass all five", async () => {
    for (const scheme of ["static-delay", "adaptive-delay"] as const)
      assert.equal(await passed({ ...under(scheme), links: linksFor(200, false) }), "abcde", scheme);
  });

  it("judges the frames just after a change of input, which no prediction can get right", async () => {
    assert.equal(await passed({ preset: "race-200" }), "abd");
  });

  it("dead reckoning passes only where nobody accelerates", async () => {
    assert.equal(await passed({ ...under("dead-reckoning"), preset: "race-200" }), "ad");
  });
});

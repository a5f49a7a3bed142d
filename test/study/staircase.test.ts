import assert from "node:assert/strict";
import fc from "fast-check";
import { Random } from "../../core/random.ts";
import { parseLink } from "../../impairment/index.ts";
import { Staircase, withLevel } from "../../study/index.ts";

function run(options, seed, notices) {
  const staircase = new Staircase(options, new Random(seed));
  while (staircase.level !== undefined) staircase.answer(notices(staircase.level));
  return staircase;
}

describe("Staircase", () => {
  it("halves its step at each reversal, and leaves out the first peak and valley", () => {
    const { answers, threshold } = run({ starts: [30], trials: 9 }, 1, (level) => level > 60);
    assert.deepEqual(
      answers.map(({ level }) => level),
      [30, 46, 62, 54, 58, 62, 60, 61, 60],
    );
    assert.equal(threshold, (62 + 60 + 61 + 60) / 4);
  });

  it("interleaves the paper's two staircases in an order that the seed fixes", () => {
    const order = (seed) => run({}, seed, (level) => level > 60).answers;
    const firstOf = (index) => order(1).find(({ staircase }) => staircase === index).level;
    assert.deepEqual([order(1).length, firstOf(0), firstOf(1)], [50, 30, 100]);
    assert.deepEqual(order(1), order(1));
    assert.notDeepEqual(order(1), order(2));
  });

  it("recovers a noisy observer's threshold within 5%, whichever way is noticed", () => {
    fc.assert(
      fc.property(fc.integer({ min: 35, max: 120 }), fc.nat(), fc.boolean(), (known, seed, lower) => {
        const random = new Random(seed);
        const notices = (level) => level * (1 + random.normal(0.03)) > known !== lower;
        const { threshold } = run({ noticed: lower ? "lower" : "higher" }, seed, notices);
        assert.ok(Math.abs(threshold / known - 1) < 0.05, `${threshold} for ${known}`);
      }),
      { seed: 1 },
    );
  });

  it("stays within its bounds and gives no threshold for someone who always says yes", () => {
    const staircase = run({}, 1, () => true);
    assert.deepEqual([Math.min(...staircase.answers.map(({ level }) => level)), staircase.threshold], [1, undefined]);
    assert.throws(() => staircase.answer(true), /all its 50 answers/);
    assert.throws(() => run({ starts: [5000] }, 1, () => true), /between min and max/);
  });

  it("drives any number of a profile, and leaves the profile as it was", () => {
    const profile = { loss: { rate: 0.1 } };
    assert.deepEqual(parseLink(withLevel(profile, "loss.burstMs", 60)), { loss: { rate: 0.1, burstMs: 60 } });
    assert.deepEqual(withLevel(profile, "down.delayMs", 5), { loss: { rate: 0.1 }, down: { delayMs: 5 } });
    assert.deepEqual(profile, { loss: { rate: 0.1 } });
    for (const path of ["loss", "loss.rate.x", ""]) assert.throws(() => withLevel(profile, path, 1), /is not a number/);
  });
});

import assert from "node:assert/strict";
import fc from "fast-check";
import { LagroomError } from "../../../core/error.ts";
import * as stats from "../../../study/stats/index.ts";
import { close, crossed, refuses } from "./support.ts";

function assertPrintable(value, key = "") {
  if (typeof value === "object") for (const entry of Object.entries(value)) assertPrintable(entry[1], entry[0]);
  if (typeof value !== "number") return;
  assert.ok(Number.isFinite(value), `${key} is ${value}`);
  if (/^(p|pGG|W|r2|epsilonGG|.*Eta2)$/.test(key)) assert.ok(value >= 0 && value <= 1, `${key} is ${value}`);
}

describe("statistics on awkward data", () => {
  it("gives a mean's interval for equal values, but not for too few or bad ones", () => {
    close(stats.meanInterval([5, 5, 5]), { n: 3, mean: 5, sd: 0, ci95: [5, 5] });
    assert.throws(() => stats.meanInterval([]), LagroomError);
    refuses(() => stats.meanInterval([1]), /at least 2 values/);
    refuses(() => stats.meanInterval([1, Infinity]), /Value 2 is Infinity/);
    refuses(() => stats.meanInterval([1, 1e300]), /no larger than/);
  });

  const design = { value: "y", subject: "subject", within: "a" };
  const analyses = {
    between: (rows) => stats.anova(rows, { value: "y", between: ["a", "b"] }),
    repeated: (rows) => stats.anova(rows, { ...design, within: ["a", "b"] }),
    mixed: (rows) => stats.anova(rows, { ...design, between: "group", dropIncomplete: true, unequalGroups: true }),
    contrasts: (rows) => stats.contrasts(rows, design),
    linear: (rows) => stats.linearRegression(rows, { value: "y", predictors: ["subject"], factors: ["a"] }),
    logistic: (rows) => stats.logisticRegression(rows, { successes: "y", predictors: ["subject"], factors: ["a"] }),
  };
  const value = fc.oneof(
    { weight: 12, arbitrary: fc.nat(1) },
    { weight: 1, arbitrary: fc.constantFrom(0.1, 1e-200, 1e59, -1e300, NaN, null) },
  );

  for (const [name, analyse] of Object.entries(analyses)) {
    it(`${name}: gives finite numbers or a StatsError`, () => {
      const outcomes = new Set();
      fc.assert(
        fc.property(fc.integer({ min: 1, max: 5 }), fc.array(value, { minLength: 1, maxLength: 13 }), (subject, ys) => {
          const rows = crossed({ subject, a: 3, b: 2 });
          try {
            assertPrintable(analyse(rows.map((row, i) => ({ ...row, group: row.subject % 2, y: ys[i % ys.length] }))));
            outcomes.add("result");
          } catch (error) {
            if (!(error instanceof stats.StatsError)) throw error;
            outcomes.add("refusal");
          }
        }),
        { numRuns: 120, seed: 1 },
      );
      assert.equal(outcomes.size, 2);
    });
  }
});

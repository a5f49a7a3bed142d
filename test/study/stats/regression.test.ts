import assert from "node:assert/strict";
import fc from "fast-check";
import { Random } from "../../../core/random.ts";
import { anova, linearRegression, logisticRegression } from "../../../study/stats/index.ts";
import { close, crossed, refuses } from "./support.ts";

const points = (ys) => ys.map((y, x) => ({ x, y }));

describe("linearRegression", () => {
  const line = { value: "y", predictors: ["x"] };

  it("fits a line, as worked by hand", () => {
    // Sxx = 5, Sxy = 4, Syy = 5.
    close(linearRegression(points([1, 3, 2, 4]), line), {
      coefficients: [
        { name: "(intercept)", estimate: 1.3, se: Math.sqrt(0.63) },
        { name: "x", estimate: 0.8, se: Math.sqrt(0.18), p: 0.2 },
      ],
      r2: 0.64,
      adjustedR2: 0.46,
      F: 32 / 9,
      p: 0.2,
    });
  });

  it("leaves residuals that no predictor explains, however correlated the predictors", () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 0, max: 3 }), (seed, power) => {
        const random = new Random(seed);
        const rows = crossed({ a: 20 }).map(({ a }) => ({ a, b: a + random.normal(10 ** -power), y: random.normal() }));
        const [c, a, b] = linearRegression(rows, { value: "y", predictors: ["a", "b"] }).coefficients;
        const residual = (row) => row.y - c.estimate - a.estimate * row.a - b.estimate * row.b;
        const along = (name) => rows.reduce((total, row) => total + residual(row) * (row[name] ?? 1), 0);
        close(["one", "a", "b"].map(along), [0, 0, 0], 1e-8, 1);
      }),
      { numRuns: 25, seed: 1 },
    );
  });

  it("equals the one-way ANOVA on a factor", () => {
    const rows = points([1, 5, 2, 4, 4, 9, 0, 7]).map((row) => ({ ...row, g: "abc"[row.x % 3] }));
    const { F, p, df1, df2, partialEta2 } = anova(rows, { value: "y", between: "g" }).effects[0];
    const coefficients = [{ estimate: 5 / 3 }, { name: "g=b", estimate: 11 / 3 }, { name: "g=c", estimate: 23 / 6 }];
    close(linearRegression(rows, { value: "y", factors: ["g"] }), { F, p, df1, df2, r2: partialEta2, coefficients });
  });

  it("says why it cannot fit", () => {
    const rows = points([1, 3, 2, 4, 9]).map((row) => ({ ...row, twice: 0.2 * row.x + 1, same: 0.1, text: "1" }));
    const run = (predictors) => () => linearRegression(rows, { value: "y", predictors });
    refuses(run(["x", "twice"]), /"twice" follows from the other predictors/);
    refuses(run(["same"]), /"same" never varies/);
    refuses(run(["text"]), /row 1, "text" is "1", and must be a finite number/);
    refuses(run([]), /at least one column/);
    refuses(() => linearRegression(points([1, 3]), line), /at least 3 rows/);
    refuses(() => linearRegression(points([0.1, 0.1, 0.1]), line), /"y" never varies/);
    refuses(() => linearRegression(points([0.1, 0.2, 0.3]), line), /fits "y" exactly/);
  });
});

describe("logisticRegression", () => {
  const grouped = { successes: "y", total: "n" };

  it("gives a two-by-two table's odds ratio, Woolf's error and the G test", () => {
    const rows = [
      { g: "a", y: 10, n: 40 },
      { g: "b", y: 30, n: 40 },
      { g: "b", y: 0, n: 0 },
    ];
    const G = 4 * (10 * Math.log(10 / 20) + 30 * Math.log(30 / 20));
    const fit = logisticRegression(rows, { ...grouped, factors: ["g"] });
    close(fit.coefficients[1], { name: "g=b", estimate: Math.log(9), se: Math.sqrt(2 / 10 + 2 / 30) });
    close(fit, { n: 2, df: 0, deviance: 0, nullDeviance: G, tests: [{ name: "g", chi2: G, df: 1 }] }, 1e-8, 1);
  });

  it("tests each term against the model without it, grouped or not", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 11, maxLength: 11 }), (ys) => {
        const rows = crossed({ x: 4, g: 3 })
          .slice(1)
          .map((row, i) => ({ ...row, y: ys[i], n: 8 }));
        const terms = { predictors: ["x"], factors: ["g"] };
        const fit = logisticRegression(rows, { ...grouped, ...terms });
        const gain = (kept) => logisticRegression(rows, { ...grouped, ...kept }).deviance - fit.deviance;
        const [x, g] = [gain({ factors: ["g"] }), gain({ predictors: ["x"] })];
        close(
          fit.tests,
          [
            { name: "x", df: 1, chi2: x },
            { name: "g", df: 2, chi2: g, p: Math.exp(-g / 2) },
          ],
          1e-8,
          1,
        );
        const single = rows.flatMap((row) => crossed({ i: 8 }).map(({ i }) => ({ ...row, y: i < row.y })));
        close(logisticRegression(single, { successes: "y", ...terms }).coefficients, fit.coefficients, 1e-8, 1);
      }),
      { numRuns: 15, seed: 1 },
    );
  });

  it("does not mistake one huge, nearly certain group for separation", () => {
    const rows = [
      { x: 0, y: 1, n: 1e6 },
      { x: 7, y: 0, n: 2 },
      { x: -37, y: 1, n: 10 },
      { x: 7, y: 9, n: 10 },
    ];
    const [a, b] = logisticRegression(rows, { ...grouped, predictors: ["x"] }).coefficients;
    const expected = rows.reduce((total, { x, n }) => total + n / (1 + Math.exp(-a.estimate - b.estimate * x)), 0);
    close(expected, 11);
  });

  it("refuses exactly the data in which successes and failures do not overlap", () => {
    const row = fc.record({ x: fc.constantFrom(-50, 0, 1, 2, 3, 400), y: fc.nat(2), n: fc.constantFrom(2, 2, 5000) });
    fc.assert(
      fc.property(fc.array(row, { minLength: 2, maxLength: 5 }), (rows) => {
        const yes = rows.filter(({ y }) => y > 0).map(({ x }) => x);
        const no = rows.filter(({ y, n }) => y < n).map(({ x }) => x);
        const run = () => logisticRegression(rows, { ...grouped, predictors: ["x"] });
        if (Math.min(...yes) < Math.max(...no) && Math.min(...no) < Math.max(...yes)) assert.ok(run().aic > 0);
        else refuses(run, /separated|nothing to explain|never varies/);
      }),
      { numRuns: 200, seed: 1 },
    );
  });

  it("says why it cannot fit", () => {
    const run =
      (ys, terms: object = { predictors: ["x"] }) =>
      () =>
        logisticRegression(
          points(ys).map((row) => ({ ...row, n: 5, copy: row.x })),
          { ...grouped, ...terms },
        );
    refuses(run([0, 2, 3], { factors: ["x"] }), /separated/);
    refuses(run([1, 2, 3], { predictors: ["x", "copy"] }), /"copy" follows from/);
    refuses(run([0, 0, 0]), /no attempt/);
    refuses(run([5, 5, 5]), /every attempt/);
    refuses(run([1, 6, 2]), /row 2, "y" is 6 out of 5/);
    refuses(run([1, 0.5, 2]), /whole counts/);
  });
});

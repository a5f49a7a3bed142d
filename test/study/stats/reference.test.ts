import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { anova, contrasts, linearRegression, logisticRegression, meanInterval } from "../../../study/stats/index.ts";
import { close, tidy } from "./support.ts";

const folder = new URL("../../../../shared/data/stats/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "utf8");
const csv = (name): any[] => parse(read(name), { columns: true, cast: true, bom: true });

describe("statistics against R and published values", () => {
  if (!existsSync(folder)) {
    const message = "The reference checks of the statistics did not run: ../shared/data/stats is missing.";
    if (process.env.CI === "true") it("has its reference data", () => assert.fail(message));
    else console.warn(message);
    return;
  }
  const { computedWithR_4_2_2: R, published } = JSON.parse(read("expected.json"));

  function matchesR(effect, { epsGG, mauchlyW, mauchlyChi2, mauchlyDf, mauchlyP_R, ...rest }) {
    const { ss, ssError, df1, df2, F, p, partialEta2, pGG } = rest;
    close(effect, { ss, ssError, df1, df2, F, p, partialEta2, pGG, epsilonGG: epsGG });
    if (mauchlyW === undefined) assert.equal(effect.mauchly, undefined);
    else close(effect.mauchly, { W: mauchlyW, chi2: mauchlyChi2, df: mauchlyDf, p: mauchlyP_R });
  }

  it("gives the mean and its interval", () => {
    const complete = csv("rm_anova_wide.csv").filter((row) => !Object.values(row).includes(""));
    close(meanInterval(complete.map((row) => row.Before)), R.meanInterval_rm_anova_wide_Before_completeRows);
    for (const [df, t] of Object.entries(R.t975)) {
      const { mean, se, ci95 } = meanInterval(Array(Number(df) + 1).keys());
      close((ci95[1] - mean) / se, t);
    }
  });

  it("gives the one-way repeated-measures ANOVA", () => {
    const rows = tidy(csv("rm_anova_wide.csv").map(Object.values));
    const result = anova(rows, { value: "y", subject: "subject", within: "level", dropIncomplete: true });
    close(result, { n: R.rm_anova_wide.n, dropped: ["2", "6", "10"] });
    const [effect] = result.effects;
    matchesR(effect, R.rm_anova_wide);
    close({ ...effect, epsGG: effect.epsilonGG, mauchlyW: effect.mauchly.W }, published.rm_anova_wide, 5e-6, 1);
  });

  it("gives the two-way repeated-measures ANOVA", () => {
    const design = { value: "Performance", subject: "Subject", within: ["Time", "Metric"] };
    const { effects } = anova(csv("rm_anova2.csv"), design);
    const { order, generalizedEta2 } = published.rm_anova2;
    close(
      effects,
      order.map((name, i) => ({ name, generalizedEta2: generalizedEta2[i] })),
      5e-6,
      1,
    );
    for (const effect of effects) matchesR(effect, R.rm_anova2[effect.name]);
  });

  it("gives a paired difference, whose test is the ANOVA's over two levels", () => {
    const [paired] = contrasts(csv("rm_anova2.csv"), { value: "Performance", subject: "Subject", within: "Time" });
    close(paired, { F: published.rm_anova2.F[0], p: R.rm_anova2.Time.p, df2: 9 }, 5e-7);
  });

  const columns = ({ coefficients }) => ({
    coef: coefficients.map((c) => c.estimate),
    se: coefficients.map((c) => c.se),
  });

  it("gives the linear regression", () => {
    const fit = linearRegression(csv("norris.csv"), { value: "y", predictors: ["x"] });
    for (const expected of [R, published])
      close({ ...fit, ...columns(fit), adjR2: fit.adjustedR2 }, expected.norris, 1e-10);
  });

  it("gives the grouped logistic regression", () => {
    const fit = logisticRegression(csv("beetles.csv"), { successes: "killed", total: "n", predictors: ["dose"] });
    const { se, ...rest } = R.beetles;
    close({ ...fit, ...columns(fit) }, rest);
    close(columns(fit).se, se, 1e-4);
    close(fit.tests, [{ name: "dose", df: 1, chi2: rest.nullDeviance - rest.deviance }]);
  });
});

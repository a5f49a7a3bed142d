import assert from "node:assert/strict";
import fc from "fast-check";
import { Random } from "../../../core/random.ts";
import { anova, contrasts, linearRegression } from "../../../study/stats/index.ts";
import { close, crossed, refuses, tidy } from "./support.ts";

const repeated = { value: "y", subject: "subject", within: "level" } as const;
const size = fc.integer({ min: 2, max: 4 });
const runs = { numRuns: 25, seed: 1 };

function noisy(sizes, seed) {
  const random = new Random(seed);
  return crossed(sizes).map((row) => ({ ...row, y: random.normal() }));
}

/** The textbook's sum of squares of the marginal means over `names`, around the grand mean. */
function marginal(rows, ...names) {
  const mean = (some) => some.reduce((total, row) => total + row.y, 0) / some.length;
  const offset = (row) => mean(rows.filter((other) => names.every((name) => other[name] === row[name]))) - mean(rows);
  return rows.reduce((total, row) => total + offset(row) ** 2, 0);
}

describe("anova", () => {
  it("compares groups of unequal size, as worked by hand", () => {
    // Means 2, 5 and 8 around 4.625. With df1 = 2, p = (1 + 2F / df2) ^ (-df2 / 2).
    const rows = tidy([
      [1, 2, 3],
      [4, 5, 6],
      [7, 9],
    ]);
    const eta2 = 43.875 / 49.875;
    close(anova(rows, { value: "y", between: "subject" }), {
      n: 8,
      effects: [{ ss: 43.875, ssError: 6, df1: 2, df2: 5, F: 18.28125, p: 8.3125 ** -2.5, generalizedEta2: eta2 }],
    });
  });

  it("splits two between factors as marginal means do", () => {
    fc.assert(
      fc.property(size, size, size, fc.nat(), (a, b, n, seed) => {
        const rows = noisy({ a, b, n }, seed);
        const [A, B, AB] = [marginal(rows, "a"), marginal(rows, "b"), marginal(rows, "a", "b")];
        const error = { ssError: marginal(rows, "y") - AB, df2: a * b * (n - 1), epsilonGG: 1 };
        close(anova(rows, { value: "y", between: ["a", "b"] }).effects, [
          { name: "a", ss: A, df1: a - 1, ...error },
          { name: "b", ss: B, df1: b - 1, ...error },
          { name: "a:b", ss: AB - A - B, df1: (a - 1) * (b - 1), ...error },
        ]);
      }),
      runs,
    );
  });

  it("splits a mixed design as marginal means do", () => {
    fc.assert(
      fc.property(size, size, size, fc.nat(), (a, level, n, seed) => {
        const rows = noisy({ a, n, level }, seed).map((row) => ({ ...row, subject: `${row.a}/${row.n}` }));
        const [A, L, AL] = [marginal(rows, "a"), marginal(rows, "level"), marginal(rows, "a", "level")];
        const [subjects, left] = [marginal(rows, "subject") - A, marginal(rows, "y") - AL];
        const error = { ssError: left - subjects, df2: a * (n - 1) * (level - 1) };
        close(anova(rows, { ...repeated, between: "a" }).effects, [
          { name: "a", ss: A, ssError: subjects, df2: a * (n - 1), generalizedEta2: A / (A + left) },
          { name: "level", ss: L, ...error, generalizedEta2: L / (L + left) },
          { name: "a:level", ss: AL - A - L, ...error },
        ]);
      }),
      runs,
    );
  });

  it("gives type III tests for unequal groups only when asked, equal to regression on effect codes", () => {
    const rows = noisy({ a: 2, b: 2, n: 5 }, 1).slice(3);
    const design = { value: "y", between: ["a", "b"] };
    refuses(
      () => anova(rows, design),
      /unbalanced: there are 5 subjects for a "0" and b "1", but 2 for a "0" and b "0"/,
    );
    const coded = rows.map(({ a, b, y }) => ({ a: a - 0.5, b: b - 0.5, ab: (a - 0.5) * (b - 0.5), y }));
    const { coefficients } = linearRegression(coded, { value: "y", predictors: ["a", "b", "ab"] });
    const expected = coefficients.slice(1).map(({ t, p }) => ({ F: t * t, p }));
    close(anova(rows, { ...design, unequalGroups: true }).effects, expected);
  });

  it("ignores row order, units, offsets and repeats around the same mean", () => {
    fc.assert(
      fc.property(size, fc.integer({ min: -20, max: 20 }), fc.nat(), (level, power, seed) => {
        const rows = noisy({ subject: 7, level }, seed);
        const moved = rows
          .flatMap((row) => (row.y > 0 ? [row] : [-1, 1].map((by) => ({ ...row, y: row.y + by }))))
          .map((row) => ({ ...row, y: (row.y + 1e6) * 10 ** power }));
        const { F, pGG, epsilonGG, generalizedEta2, mauchly } = anova(rows, repeated).effects[0];
        const { effects } = anova(new Random(seed).shuffled(moved), repeated);
        close(effects, [{ F, pGG, epsilonGG, generalizedEta2, mauchly }], 1e-6);
      }),
      runs,
    );
  });

  it("analyses only the chosen levels", () => {
    const rows = noisy({ subject: 5, level: 5 }, 2);
    const some = rows.filter((row) => [1, 3, 4].includes(row.level));
    assert.deepEqual(anova(rows, { ...repeated, levels: { level: ["1", 3, 4] } }), anova(some, repeated));
  });

  it("keeps the F test, and says why, where Mauchly's test cannot be made", () => {
    const effect = (wide) => anova(tidy(wide), repeated).effects[0];
    const thin = { df2: 2, epsilonGG: 0.5, mauchly: undefined, mauchlyRefusal: "Mauchly's test needs 1 more subject." };
    close(
      effect([
        [1, 2, 4],
        [2, 5, 5],
      ]),
      thin,
    );
    assert.match(
      effect([
        [1, 2, 4],
        [2, 3, 9],
        [5, 6, 6],
        [0, 1, 7],
      ]).mauchlyRefusal,
      /same for every subject/,
    );
  });

  it("says why it cannot test", () => {
    const rows = noisy({ subject: 3, level: 3 }, 3);
    const run =
      (data, design = {}) =>
      () =>
        anova(data, { ...repeated, ...design });
    const between = { subject: undefined, within: [], between: "level" };
    refuses(run([]), /no data/);
    refuses(run(rows.slice(0, 3)), /at least 2 subjects/);
    refuses(run(rows.slice(0, -1)), /unbalanced: subject "2" has no "y" for level "2"/);
    refuses(run(rows.toSpliced(4, 1)), /unbalanced: subject "1" has no "y" for level "1"/);
    refuses(run(rows.with(4, { ...rows[4], y: NaN })), /row 5, "y" is NaN/);
    refuses(run(rows.with(4, { ...rows[4], y: null })), /row 5, "y" is missing/);
    refuses(run(rows.with(4, { ...rows[4], level: "" })), /row 5, "level" is missing/);
    refuses(run(rows.map((row) => ({ ...row, y: 0.1 * row.subject + 0.7 * row.level }))), /changes by the same amount/);
    refuses(
      run(
        rows.map((row) => ({ ...row, y: 0.1 })),
        between,
      ),
      /same for every subject in a group/,
    );
    refuses(run(rows.slice(0, 3), between), /only one subject/);
    refuses(run(rows, { ...between, subject: "subject" }), /not independent: subject "0"/);
    refuses(run(rows.slice(1), { ...between, between: ["subject", "level"] }), /none for subject "0" and level "0"/);
    refuses(run(rows, { value: "time" }), /No row has a value for "time"/);
    refuses(run(rows, { subject: undefined }), /needs "subject"/);
    refuses(run(rows, { between: "level" }), /named twice/);
    refuses(run(rows, { within: [] }), /one or two factors/);
    refuses(run(rows, { levels: { level: [1] } }), /nothing to compare/);
    refuses(run(rows, { levels: { level: [1, 7] } }), /no data for level "7"/);
    refuses(run(noisy({ subject: 2, level: 51 }, 1)), /at most 50/);
  });
});

describe("contrasts", () => {
  const rows = tidy([
    [1, 2, 7],
    [2, 4, 6],
    [3, 6, 8],
  ]);

  it("compares each level with the one before, as worked by hand", () => {
    // Differences 1, 2, 3 and 5, 2, 2. With df2 = 2, p = 1 - sqrt(F / (F + 2)).
    const [p, se] = [1 - Math.sqrt(12 / 14), Math.sqrt(1 / 3)];
    close(contrasts(rows, repeated), [
      { from: "0", to: "1", difference: 2, se, F: 12, df1: 1, df2: 2, p, partialEta2: 12 / 14 },
      { from: "1", to: "2", difference: 3, se: 1, F: 9, ci95: [3 - 4.30265272974946, 3 + 4.30265272974946] },
    ]);
  });

  it("equals the ANOVA of the baseline and each other level", () => {
    fc.assert(
      fc.property(size, fc.nat(3), fc.nat(), (subject, baseline, seed) => {
        const data = noisy({ subject, level: 4 }, seed);
        const expected = [0, 1, 2, 3]
          .filter((level) => level !== baseline)
          .map((to) => {
            const { F, p, partialEta2 } = anova(data, { ...repeated, levels: { level: [baseline, to] } }).effects[0];
            return { from: `${baseline}`, to: `${to}`, F, p, partialEta2 };
          });
        close(contrasts(data, { ...repeated, baseline }), expected);
      }),
      runs,
    );
  });

  it("orders levels naturally unless told otherwise", () => {
    const order = (names, levels = {}) =>
      contrasts(
        rows.map((row) => ({ ...row, level: names[row.level] })),
        { ...repeated, levels },
      ).map(({ to }) => to);
    assert.deepEqual(order(["fire-10", "fire-2", "fire-1"]), ["fire-2", "fire-10"]);
    assert.deepEqual(order([0.5, 0.25, -1]), ["0.25", "0.5"]);
    assert.deepEqual(order(["a", "b", "c"], { level: ["c", "a", "b"] }), ["a", "b"]);
  });

  it("says why it cannot test", () => {
    refuses(() => contrasts(rows, { ...repeated, baseline: 9 }), /baseline, level 9/);
    refuses(
      () =>
        contrasts(
          tidy([
            [0.1, 0.3],
            [0.2, 0.4],
          ]),
          repeated,
        ),
      /from level "0" to "1" cannot be tested/,
    );
  });
});

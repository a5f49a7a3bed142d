import assert from "node:assert/strict";
import { schedule } from "../../../study/index.ts";
import { openPlan } from "../../../study/plan/open.ts";
import { planOf } from "../run/support.ts";
import { reported, synthetic } from "./synthetic.ts";

/** Student's (1908) ten patients under two drugs, for whom R's t.test gives 1.58, 0.700 to 2.46 and p = 0.002833. */
const SLEEP = {
  a: [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
  b: [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
};
const numberOf = ({ group }) => Number(group.slice(1));
const mine = (factors, changes = {}) =>
  planOf({ order: "latin", conditions: [{ factors }], report: { compare: { factor: "drug" } }, ...changes });
/** Each row of the section's tables, without the outcome's name. */
const numbers = (report) => report.rows("#paired-differences").map((row) => row.slice(1));

describe("the report's paired differences", () => {
  it("are the published ones, and are corrected for all in their table", async () => {
    const model = (trial) => {
      const hours = SLEEP[trial.factors.drug][numberOf(trial) - 1];
      return { fields: { hours, again: hours, same: 1 } };
    };
    const plan = mine(
      { drug: ["a", "b"] },
      { report: { measures: ["hours", "again", "same"], compare: { factor: "drug" } } },
    );
    const report = await reported(synthetic(plan, { groups: 10, model }));
    const published = ["all", "10", "0.750", "2.33", "+1.58", "0.700 to 2.46", "0.003", "0.008"];
    assert.deepEqual(numbers(report), [published, published, ["all", "10", "1", "1", "0", "not tested", "", ""]]);
    assert.match(report.text, /a was played first by 5 of 10 groups \(all\)\.\n/);
  });

  it("take a group's people as one subject, and leave out whoever has only one side", async () => {
    const questionnaires = [{ name: "q", when: "trial", items: [{ id: "n", type: "number", text: "How many?" }] }];
    const report = { measures: [], compare: { factor: "drug" } };
    const given = {
      "g001-p1": [1, 2],
      "g001-p2": [1, 4],
      "g002-p1": [1, 5],
      "g002-p2": [null, 99],
      "g003-p1": [9, null],
    };
    const edit = (entries) =>
      entries.map((it) => {
        if (it.type !== "answer") return it;
        const { drug } = entries.find(({ id }) => id === it.trialId).factors;
        return { ...it, value: given[it.participant]?.[drug === "a" ? 0 : 1] ?? null };
      });
    const written = await reported(
      synthetic(mine({ drug: ["a", "b"] }, { questionnaires, report }), { groups: 3, edit }),
    );
    // The two groups differ by 2 and by 4, and Student's t for one degree of freedom is 12.706.
    assert.deepEqual(numbers(written), [["all", "2", "1", "4", "+3", "−9.71 to 15.7", "0.205", "0.205"]]);
    assert.match(written.text, /first by 2 of 3 groups \(all\)\. That is not half/);
  });

  it("set each later level against the first, with the other factors held still", async () => {
    const plan = mine(
      { drug: ["z", "<b>", "c"], ms: [0, 50] },
      { report: { measures: ["hours"], compare: { factor: "drug" } } },
    );
    const model = ({ factors: { drug, ms } }) => ({ fields: { hours: ms + { z: 0, "<b>": 1 + ms, c: -2 }[drug] } });
    const rows = numbers(await reported(synthetic(plan, { groups: 1, model })));
    assert.deepEqual(
      rows.map((row) => `${row[0]} ${row[4]}`),
      ["<b>, ms: 0 +1", "c, ms: 0 −2", "<b>, ms: 50 +51", "c, ms: 50 −2"],
    );
  });
});

for (const given of ["fire-netcodes", "ring-netcodes", "examples/workshop/plans/tennis-netcodes.yaml"])
  describe(`the plan ${given}`, () => {
    let plan, game;
    before(async () => ({ plan, game } = await openPlan(given)));
    /** The made-up people like Lagroom's netcode more only on the bad link. */
    const model = ({ setting, factors }, noise) => ({
      fields: Object.fromEntries(plan.report.measures.map((name) => [name, 5 + noise(1)])),
      liking: factors.link === "bad" && setting.netcode === "reference" ? 0.3 : 0.7,
    });

    it("has each netcode on each link at each place equally often, in any four groups", () => {
      const orders = [3, 4, 5, 6].map((group) => schedule(plan, group).flatMap(({ condition }) => condition ?? []));
      assert.equal(orders[0].length, 8);
      orders[0].forEach((_, place) => {
        const settings = orders.map((order) => plan.conditions[order[place]].setting);
        assert.equal(new Set(settings.map(({ netcode, preset }) => netcode + preset)).size, 4);
      });
    });

    it("names no netcode or link in anything that people read", () => {
      const read = JSON.stringify([plan.consent, plan.instructions, plan.questionnaires]);
      assert.doesNotMatch(read, /netcode|network|lagroom|adaptive|reference|\blink|\bours?\b|\bnew\b/i);
    });

    it("finds a preference that was put into made-up answers, and corrects the primary outcome apart", async () => {
      const report = await reported(synthetic(plan, { model }), { games: [game] });
      const [everyday, bad] = report.all("#paired-differences table")[0].querySelectorAll("tbody tr");
      assert.match(everyday.textContent, /^overall.*link: everyday/);
      assert.equal(everyday.querySelector("strong"), null);
      assert.match(bad.querySelector("strong").textContent, /^\+2\./);
      assert.equal(report.all("#paired-differences h3")[0].textContent, "Primary outcomes: 2 comparisons");
      assert.ok(report.titles.includes("Ratings: adaptive minus reference"));
    });

    it("gives no rating in a pilot, even if some are stored", async () => {
      const report = await reported(synthetic(plan, { model, simulated: true, groups: 2 }), { games: [game] });
      assert.equal(numbers(report).length, 2 * plan.report.measures.length);
      assert.doesNotMatch(report.read("report.html"), /overall|Ratings:/);
    });
  });

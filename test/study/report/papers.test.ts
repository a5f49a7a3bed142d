import assert from "node:assert/strict";
import { presets } from "../../../impairment/presets.ts";
import { shippedPlans } from "../../../study/plan/load.ts";
import { planOf } from "../run/support.ts";
import { reported, shipped, synthetic } from "./synthetic.ts";

/** By plan: results that the made-up data must give, and figures that must be drawn. */
const EXPECTED = {
  fire: [
    {
      Participants: /^Mean age 30\. \d+ of 12 had used VR\. \d+ of 12 played video games weekly\. \d+ of 12 had been/,
      "Delay and time (s)": /^0 ms: (49|50)\.\d; 500 ms: 5[45]\.\d; 1000 ms: (59|60)\.\d\. Delay \(ms\): significant/,
      "Delay and drops": /: not significant/,
      "Drops by seat": /Bursts × Seat: significant/,
      "Bursts and opinion": /: significant/,
      "Seat and opinion": /: not significant/,
    },
    ["Drops per trial by bursts", "Answers by delay (ms)", "Answers by bursts"],
  ],
  ring: [
    {
      "Completion time (s)": /^20\.\d \+ 83\.\d × Loss rate; adjusted R² = 1\.00/,
      "At 30% loss": /^2\.2\d times/,
      "Positive answers on copresence": /Loss rate: χ²\(3\) = \d+.*p < 0\.001/,
    },
    ["Completion time (s) by loss rate", "Positive answers on ease by loss rate"],
  ],
  "ring-delay": [
    {
      "Delay and time (s)": /Delay \(ms\): significant.* Loss rate: significant/,
      "Share completed": /250 ms: 1; 300 ms: 0/,
    },
    ["Completion time (s) by delay (ms)"],
  ],
  threshold: [{ "The burst that is just felt": /^4[3-6]\.\d ms, SD .* over 4 participants/ }, ["g001-p1, no-delay"]],
  "threshold-delay": [{ "Threshold (ms), visual delay": /^0 ms: 4\d\.\d; 10 ms/ }, ["Threshold (ms) by delay (ms)"]],
  cubes: [
    {
      "P2's share of targets": /0\.(50|49)\d − 0\.00[45]\d+ × P2's extra delay/,
      "MOS of the player behind": / \+ \d\.\d+ × own share/,
      "MOS of the player ahead": / − \d\.\d+ × own share/,
    },
    ["MOS of the player behind against own share"],
  ],
  balloon: [
    { "Bursts, soft": /^12\.0 − 0\.0200 × Lag/, "Acceptable lag": /up to 2[05]0 ms/ },
    ["Bursts by lag (ms)", "operability (MOS) by lag (ms)"],
  ],
  "balloon-fairness": [
    { "P1's lead in bursts": / − 0\.0200 × P1's extra lag/, "Fairness by lag": / − 0\.006\d+ × \|lag difference\|/ },
    ["fairness (MOS) against |burst difference|"],
  ],
  race: [
    { "Mean lap (s)": /500 ms: (39|40)\.\d\. 0 → 50: p/, Impression: /^control: 0 ms: [45]/ },
    ["Best lap (s) by delay (ms)"],
  ],
} as Record<string, [Record<string, RegExp>, string[]]>;

const PAPERS = shippedPlans().filter((name) => shipped(name).report.experiment);

describe("the report of a paper's plan", () => {
  for (const name of PAPERS) {
    it(`finds the effects that were put into made-up ${name} data`, async () => {
      const { here, titles, text, all } = await reported(synthetic(shipped(name)));
      const [results, figures] = EXPECTED[name];
      for (const [what, pattern] of Object.entries(results)) assert.match(here[what] ?? "", pattern, what);
      for (const title of figures) assert.ok(titles.includes(title), `${title} is not among ${titles.join("; ")}`);
      assert.doesNotMatch(text + all("svg").join(), /NaN|undefined|Infinity|imulated/);
    });
  }

  it("finds delay and bursts apart in made-up data that crosses them", async () => {
    const plan = shipped("fire-crossed");
    const profile = (delayMs, bursts) =>
      presets[
        plan.conditions.find(({ factors }) => factors.delayMs === delayMs && factors.bursts === bursts)!.setting.preset!
      ];
    assert.deepEqual(profile(500, "mild"), presets["fire-4"]);
    assert.deepEqual(profile(1000, "heavy").profile, { ...presets["fire-5"].profile, delayMs: 1000 });
    const { rows } = await reported(synthetic(plan));
    const [time, drops] = [1, 2].map((nth) =>
      ["delayMs", "bursts"].map(
        (factor) => rows(`#measures details:nth-of-type(${nth})`).find(([it]) => it === factor)![3],
      ),
    );
    assert.deepEqual(
      [time[0], Number(time[1]) > 0.05, Number(drops[0]) > 0.05, drops[1]],
      ["< 0.001", true, true, "< 0.001"],
    );
  });

  it("does not fail where a plan names an experiment that its game cannot answer", async () => {
    for (const experiment of PAPERS) {
      const plan = planOf({ game: "race", seats: 1, conditions: [{ preset: "race-50" }], report: { experiment } });
      const { text, here } = await reported(synthetic(plan, { groups: 2 }));
      assert.doesNotMatch(text, /NaN|undefined/, experiment);
      assert.match(Object.values(here).join(), /There is no data|no such answers|Not tested/, experiment);
    }
  });

  it("marks bots' data as simulated, and shows no opinion even if some is stored", async () => {
    const report = await reported(synthetic(shipped("balloon"), { groups: 1, simulated: true }));
    assert.match(report.all("title")[0].textContent, /^Simulated/);
    assert.equal(report.here["Operability, soft"], "Bots give no opinions.");
    assert.doesNotMatch(report.titles.join() + report.read("trials.csv"), /mos/i);
    assert.deepEqual(report.table("answers.csv"), []);
    assert.ok(report.table("trials.csv").every(({ simulated }) => simulated === "TRUE"));
  });

  it("keeps and names an answer whose item is not in its group's plan", async () => {
    const stray = {
      type: "answer",
      participant: "g001-p1",
      questionnaire: "exit",
      when: "after",
      item: "mood",
      value: 4,
    };
    const edit = (entries) => entries.toSpliced(-1, 0, stray);
    const { table, text } = await reported(synthetic(shipped("threshold"), { groups: 1, edit }));
    const { questionnaire, item, type, value } = table("answers.csv").at(-1)!;
    assert.deepEqual([questionnaire, item, type, value], ["exit", "mood", "", "4"]);
    assert.match(text, /not in their group's plan: exit\/mood in g001\./);
  });

  it("sets only the paper's netcode beside the paper", async () => {
    const edit = (entries, group) =>
      entries.map((it) =>
        it.type === "trial" && group === 2
          ? { ...it, completionS: 1000, setting: { ...it.setting, netcode: "adaptive" } }
          : it,
      );
    const { here, text } = await reported(synthetic(shipped("fire"), { groups: 2, edit }));
    assert.match(here["Completion time"], /^Mean 5\d\.\d s/);
    assert.match(text, /Only the trials with the paper's netcode/);
  });
});

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { anova, meanInterval, readRecording, readStudy, Staircase } from "../../../study/index.ts";
import { Random } from "../../../core/random.ts";
import { deleteParticipant } from "../../../study/store/erase.ts";
import { lagroom } from "../../support/cli.ts";
import { pilot, planOf, scratch, withFolder } from "../run/support.ts";
import { reported, shipped, synthetic } from "./synthetic.ts";

const OWN = {
  game: "race",
  seats: 1,
  repeats: 2,
  conditions: [
    { name: "$delayMs $view", preset: "race-$delayMs", factors: { delayMs: [0, 100, 200], view: ["none", "red"] } },
  ],
  report: { measures: ["meanLapS"] },
};
const onTrials = (change) => (entries, group) =>
  entries.flatMap((entry) => (entry.type === "trial" ? change(entry, group) : entry));
const near = (text, value) =>
  assert.ok(Math.abs(Number(text.replace("−", "-")) / value - 1) < 0.005, `${text} is not ${value}`);

describe("the report of a researcher's own plan", () => {
  it("gives the means and tests that the same rows of trials.csv give, with groups as the subjects", async () => {
    const report = await reported(synthetic(planOf(OWN)));
    const rows = report.table("trials.csv").map((row) => ({ ...row, lap: Number(row.meanLapS) }) as any);
    const laps = (group) => rows.filter((it) => it.group === group && it.delayMs === "100" && it.view === "red");
    const expected = meanInterval(
      ["g001", "g002", "g003", "g004"].map((it) => (laps(it)[0].lap + laps(it)[1].lap) / 2),
    );
    const printed = report.rows("#measures");
    const [, , n, mean, sd] = printed.find(([delay, view]) => delay === "100" && view === "red")!;
    assert.equal(n, "4");
    near(mean, expected.mean);
    near(sd, expected.sd);
    const { effects } = anova(rows, { value: "lap", subject: "group", within: ["delayMs", "view"] });
    for (const { name, F } of effects) near(printed.find(([first]) => first === name.replace(":", " × "))![2], F);
    // Levels that are also the names of colours still get the legend's.
    const fills = report.all('#measures [aria-label="dot"] circle').map((dot) => dot.getAttribute("fill"));
    assert.deepEqual([...new Set(fills)], ["#d55e00", "#0072b2"]);
  });

  it("leaves out practice, broken and repeated trials and their answers, but keeps them in the tables", async () => {
    const questionnaires = [{ name: "q", when: "trial", items: [{ id: "n", type: "number", text: "How many?" }] }];
    const spoilt = (it) => ({ ...it, fields: { meanLapS: 9000 } });
    const edit = (entries) =>
      entries.flatMap((it) => {
        if (it.type === "answer") return it.trialId.includes("t003") ? { ...it, value: 99 } : it;
        if (it.trial === 2) return { ...spoilt(it), status: "broken", flags: [{ kind: "left", seat: 1 }] };
        if (it.trial === 3) return [spoilt(it), { type: "repeat", trialId: it.id }];
        return it.practice ? spoilt(it) : it;
      });
    const report = await reported(synthetic(planOf({ ...OWN, questionnaires, practice: { trials: 1 } }), { edit }));
    assert.deepEqual(report.rows("#data-quality")[0], ["Trials", "40", "0", "0", "4", "4", "4", "0"]);
    assert.ok(
      report
        .rows("#measures")
        .slice(0, 6)
        .every(([, , , mean]) => Number(mean) < 30),
    );
    assert.match(report.text, /Mean 30; SD 0/);
    const [, broken] = report.table("trials.csv");
    assert.deepEqual([broken.status, broken.counts, broken.flags, broken.meanLapS], ["broken", "FALSE", "left:1", ""]);
    assert.equal(report.table("answers.csv").find(({ value }) => value === "99")!.counts, "FALSE");
  });

  it("keeps a measure by seat, even if a broken trial lacks a seat", async () => {
    const edit = onTrials((it, group) =>
      group === 1 && it.trial === 1 ? { ...it, status: "broken", fields: { scores: [3] } } : it,
    );
    const { table, files } = await reported(synthetic(planOf(), { groups: 2, edit }));
    assert.ok(Number(table("seats.csv").at(-1)!.scores) > 9);
    assert.doesNotMatch(files.join(), /steps\.csv/);
  });

  it("says why where the data is too thin for a test, and whom it left out where it is unbalanced", async () => {
    const one = await reported(synthetic(planOf({ ...OWN, repeats: 1 }), { groups: 1 }));
    assert.match(one.text, /Not tested\. It needs at least 2 groups, and there is 1\./);
    assert.match(one.text, /No intervals/);
    const edit = onTrials((it, group) => (group === 2 && it.factors.delayMs === 200 ? [] : it));
    assert.match((await reported(synthetic(planOf(OWN), { edit }))).text, /3 groups\. Left out.*: g002\./);
    const none = await reported(synthetic(shipped("fire"), { groups: 1, edit: () => [] }));
    assert.match(none.text, /No trial counts yet/);
    assert.deepEqual(none.titles, []);
  });

  it("compares between groups where each played other conditions, and says that the plan changed", async () => {
    const plan = (delayMs) => planOf({ ...OWN, conditions: [{ preset: "race-$delayMs", factors: { delayMs } }] });
    const { text } = await reported(synthetic(plan(200), { dir: synthetic(plan(0)) }));
    assert.match(text, /delayMs between subjects, 8 groups/);
    assert.match(text, /The plan was changed between groups/);
  });

  it("names a measure that the trials lack, and warns that unfinished times are too low", async () => {
    const edit = onTrials((it) => ({ ...it, completed: it.factors.delayMs < 200 }));
    const { text } = await reported(synthetic(planOf({ ...OWN, report: { measures: ["meanLap"] } }), { edit }));
    assert.match(text, /names meanLap, which these trials do not have\. They have: .*meanLapS/);
    assert.match(text, /16 of 48 trials ended short of the goal/);
  });

  it("finds the threshold of a plan's own staircase", async () => {
    const steps = { trials: 30 };
    const plan = planOf({ conditions: [{ name: "a" }], order: "staircase", staircase: { field: "delayMs", steps } });
    const stairs = new Staircase(steps, new Random(1));
    const edit = onTrials((it) => {
      stairs.answer(stairs.level! > 70);
      const { staircase: index, level, noticed } = stairs.answers.at(-1)!;
      return [
        { ...it, staircase: { index, level } },
        { type: "verdict", trialId: it.id, yes: noticed },
      ];
    });
    const report = await reported(synthetic(plan, { groups: 1, edit }));
    near(report.rows("#staircases").at(-1)![3], stairs.threshold);
    assert.equal(report.table("trials.csv").at(-1)!.level, String(stairs.answers.at(-1)!.level));
  });

  it("keeps everyone's text as text", async () => {
    const texts = ["=1+1", "-2", "@SUM(A1)", "a;=1", '</td><script>alert("x")</script>', 'two\nlines, "quoted" é'];
    const markup = "<img src=x>";
    const items = [{ id: "said", type: "text", text: markup }];
    const conditions = [
      { name: markup, factors: { group: markup } },
      { name: "=B1", factors: { group: "+b" } },
    ];
    const plan = planOf({ title: markup, conditions, questionnaires: [{ name: "q", when: "after", items }] });
    const left = [...texts];
    const edit = (entries) => [
      ...entries.map((it) => (it.type === "answer" ? { ...it, value: left.shift() } : it)),
      { type: "note", text: markup },
    ];
    const report = await reported(synthetic(plan, { groups: 3, edit }));
    assert.deepEqual(report.all("script, img, link, iframe"), []);
    assert.ok(report.text.includes(texts[4]));
    assert.deepEqual(
      report.table("answers.csv").map(({ text }) => text),
      ["'=1+1", "'-2", "'@SUM(A1)", ...texts.slice(3)],
    );
    assert.ok(report.read("answers.csv").includes('"a;=1"'));
    const row = report.table("trials.csv").find(({ condition }) => condition === "'=B1")!;
    assert.deepEqual([row.group, row["factor.group"]], ["g001", "'+b"]);
  });

  it("has every column in its dictionary, and leaves nothing of a participant who is deleted", async () => {
    const report = await reported(synthetic(shipped("ring"), { groups: 1 }));
    const dictionary = report.table("dictionary.csv").filter(({ column }) => !column.startsWith("item "));
    for (const file of ["trials.csv", "seats.csv", "steps.csv", "answers.csv", "trajectories.csv"]) {
      const listed = dictionary.filter((row) => row.file === file).map(({ column }) => column);
      assert.deepEqual(listed, [...new Set(report.read(file).slice(1).split("\n")[0].split(","))]);
    }
    const { step, force1N, force2N } = report.table("steps.csv")[2];
    assert.deepEqual([step, force1N, force2N], ["3", "3", "6"]);
    await withFolder(report.dir, (folder) => deleteParticipant(folder, "g001-p2"));
    assert.deepEqual(readdirSync(report.dir).sort(), ["dictionary.csv", "groups"]);
    const after = await reported(report.dir);
    for (const file of after.files) assert.ok(!readFileSync(file, "utf8").includes("g001-p2"), file);
  });
});

describe("the report of a pilot", function () {
  this.timeout(180_000);
  let dir;
  before(async () => (dir = await pilot(planOf({ game: "cubes" }))));

  it("has what each player was shown in its trajectories, and draws the forces", async () => {
    const report = await reported(dir);
    const [trial] = readStudy(dir).trials;
    const recording = await readRecording<any>(join(dir, trial.recording));
    const views = recording.views(2);
    const own = ({ table }) =>
      table("trajectories.csv").filter((it) => it.trialId === trial.id && it.viewer === "2" && it.body === "cube1");
    const rows = own(report);
    assert.ok(Math.abs(rows.length - (views.at(-1).nowMs - views[0].nowMs) / 100) < 3);
    const row = rows[200];
    const view = views.find(({ nowMs }) => Math.round(nowMs - recording.about.startAtMs) === Number(row.tMs));
    assert.deepEqual([row.bodyY, row.headX, row.forceY, row.holder].map(Number), [
      view.bodies[0].pose.position.y,
      view.avatars.find(({ seat }) => seat === 2).head.position.x,
      view.force.y,
      view.bodies[0].holder,
    ]);
    assert.match(report.text, /The force on each stylus/);
    assert.equal(own(await reported(dir, { everyMs: 0 })).length, views.length);
  });

  it("names a finished trial's recording that is cut short, and gives none of its rows", async () => {
    const { id, recording } = readStudy(dir).trials[0];
    const path = join(dir, recording);
    const whole = readFileSync(path);
    writeFileSync(path, whole.subarray(0, whole.length / 2));
    const report = await reported(dir).finally(() => writeFileSync(path, whole));
    assert.deepEqual(report.unread, [id]);
    assert.ok(report.problems[0].includes(`${path}. It is cut short`), report.problems[0]);
    assert.ok(!report.read("trajectories.csv").includes(id));
  });

  it("names the file, the line and the key of a journal entry of the wrong shape", async () => {
    const study = synthetic(planOf(), { groups: 1 });
    const path = join(study, "groups/g001/journal.jsonl");
    const lines = readFileSync(path, "utf8").trim().split("\n");
    const trial = lines.map((line) => JSON.parse(line)).find(({ type }) => type === "trial");
    for (const [entry, cause] of [
      [null, "the line is null"],
      [[1], "the line is [1]"],
      [{ type: "trail" }, 'type is "trail"'],
      [{ type: "trial", at: trial.at }, "id is nothing"],
      [{ ...trial, flags: null }, "flags is null"],
      [{ ...trial, completionS: "31,5" }, 'completionS is "31,5"'],
      [{ ...trial, delays: [{ seat: 1, rttMs: 0 }] }, "delays.0.up is nothing"],
    ]) {
      writeFileSync(path, [...lines, JSON.stringify(entry), ""].join("\n"));
      const expected = `${path}:${lines.length + 1} is damaged: ${cause}.`;
      await assert.rejects(reported(study), ({ message }) => message.startsWith(expected));
    }
  });

  it("starts each table with a byte-order mark, and escapes a formula behind white space", async () => {
    const typed = [" =1+1", "\n@SUM(A1)", "\u00a0\t-2+3", "\t=1", " größer = 好"];
    const edit = (entries) => typed.map((value) => ({ ...entries.find(({ type }) => type === "answer"), value }));
    const report = await reported(synthetic(shipped("ring"), { groups: 1, edit }));
    for (const file of report.files.slice(1)) assert.match(readFileSync(file, "utf8"), /^\uFEFF[^\uFEFF]*$/, file);
    assert.deepEqual(
      report.table("answers.csv").map(({ text }) => text),
      [...typed.slice(0, -1).map((text) => `'${text}`), typed.at(-1)],
    );
  });

  it("is written by the command, which names a damaged recording and carries on", async () => {
    const [first, second] = readStudy(dir).trials;
    writeFileSync(join(dir, first.recording), "not a recording");
    const { code, stdout, stderr } = (await lagroom("report", dir)) as any;
    assert.equal(code, 0);
    assert.match(stdout, /2 simulated trials of 1 group[^]*report\.html/);
    assert.match(stderr, new RegExp(`No trajectories for ${first.id}:`));
    assert.ok(readFileSync(join(dir, "trajectories.csv"), "utf8").includes(second.id));
  });

  it("refuses a folder without a study, and names a file that it cannot write", async () => {
    const empty = scratch();
    await assert.rejects(reported(empty), /There is no study in/);
    assert.ok(!existsSync(join(empty, "report.html")));
    const blocked = synthetic(planOf(), { groups: 1 });
    mkdirSync(join(blocked, "trials.csv"));
    await assert.rejects(reported(blocked), /trials\.csv cannot be written/);
  });
});

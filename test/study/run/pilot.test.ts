import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { Random } from "../../../core/random.ts";
import { pilotGroup } from "../../../loadtest/study/pilot.ts";
import { gameChecks } from "../../../study/server/games.ts";
import { readRecording, readStudy, Recording, Staircase } from "../../../study/index.ts";
import { readPlan } from "../../../study/plan/load.ts";
import { resumeOrAdd } from "../../../study/resume.ts";
import { deleteParticipant } from "../../../study/store/erase.ts";
import { Folder } from "../../../study/store/folder.ts";
import { pilot, planFile, planOf, scratch, spawnNode, withFolder } from "./support.ts";

const outcome = (dir) =>
  readStudy(dir)
    .trials.filter(({ counts }) => counts)
    .map(({ group, trial, condition, participants, seed, fields, delays }) => ({
      group,
      trial,
      condition,
      participants,
      seed,
      fields,
      delays,
    }));
const filesOf = (dir) => readdirSync(dir).map((file) => [file, readFileSync(join(dir, file))]);

describe("a pilot with bots", function () {
  this.timeout(300_000);

  it("records a fire trial: what each was shown, what the server knew, and the delay achieved", async () => {
    const questionnaires = [{ name: "q", when: "trial", items: [{ id: "a", type: "mos", text: "Good?" }] }];
    const dir = await pilot(
      planOf({ game: "fire", netcode: "reference", conditions: [{ preset: "fire-2" }], questionnaires }),
    );
    const { trials, answers, simulated } = readStudy(dir);
    const [trial] = trials;
    assert.deepEqual(
      [simulated, answers, trial.status, trial.completed, trial.flags],
      [true, [], "finished", true, []],
    );
    assert.deepEqual(
      trial.delays.map(({ up, down }) => Math.round(up.meanMs + down.meanMs)),
      [0, 1000, 1000],
    );
    assert.equal(typeof trial.fields.ghostDrops, "number");

    const recording = await readRecording<any>(join(dir, trial.recording));
    assert.deepEqual(
      [recording.complete, recording.viewers, recording.about.trial.seed],
      [true, [1, 2, 3], trial.seed],
    );
    assert.ok(recording.views(2).length > trial.completionS * 71);
    // One clock: seat 2's grab is drawn by seat 2 at once, judged 500 ms later, and drawn by seat 3 after 500 more.
    const grab = recording.read("/authority").find(({ value }) => value.holder === 2)!;
    const drawnMs = (seat) =>
      recording.views(seat).find(({ bodies }) => bodies[0].holder === 2).nowMs - grab.value.atMs;
    assert.deepEqual(
      [drawnMs(2), grab.timeMs - grab.value.atMs, drawnMs(3)].map((ms) => Math.abs(Math.round(ms / 250))),
      [0, 2, 4],
    );
    assert.ok(recording.read("/sample/3").some(({ value }) => (value.value as any).head?.position.y > 1));
    assert.equal(recording.read("/event").at(-1)!.value.type, "result");
    assert.equal((recording.read("/state").at(-1)!.value as any).throws, trial.fields.throws);
  });

  for (const name of ["balloon", "cubes", "race", "ring", "threshold"])
    it(`plays a condition of the plan ${name}`, async () => {
      const plan = readPlan(name, gameChecks());
      const short = {
        conditions: [plan.conditions[1] ?? plan.conditions[0]],
        practice: { trials: 0, setting: {} },
        rotate: false,
        runs: 1,
      };
      const { trials, groups } = readStudy(await pilot({ ...plan, ...short }));
      assert.deepEqual([trials.length, trials[0].counts, groups[0].closed], [1, true, true]);
      for (const measure of plan.report.measures!)
        assert.ok(measure === "completionS" || measure in trials[0].fields, measure);
    });

  it("follows a staircase with the link that each level asks for", async () => {
    const steps = { starts: [20, 100], step: 32, trials: 6 };
    const staircase = { field: "up.delayMs", steps };
    const plan = planOf({
      seats: 1,
      conditions: [{ preset: "clean" }],
      order: "staircase",
      staircase,
      bots: { threshold: 60 },
    });
    const { trials } = readStudy(await pilot(plan));
    const expected = new Staircase(steps, new Random(1).fork("stairs 1/1/1"));
    for (const { staircase, delays, verdict } of trials) {
      assert.deepEqual(
        [staircase!.level, Math.round(delays[0].up.meanMs), verdict],
        [expected.level, expected.level, expected.level! > 60],
      );
      expected.answer(verdict!);
    }
    assert.equal(expected.level, undefined);
  });

  it("gives the same data when it is killed at random moments and resumed", async () => {
    const [dir, changes] = [scratch(), { rotate: true, groups: 2, conditions: [{ links: [0, 80] }] }];
    const file = planFile(changes);
    const random = new Random(10);
    let finished = [];
    for (let kill = 0; kill < 2; kill++) {
      // A trial takes about 40 writes, so each run finishes one and dies in the next.
      const env = { DIE_AT_WRITE: Math.round(random.uniform(50, 70)) };
      const run = spawnNode(
        ["--import=./test/study/run/die.ts", "cli/main.ts", "study", file, "--bots", "--data", dir],
        env,
      );
      assert.equal(await run.exited, null, run.output);
      const { trials } = readStudy(dir);
      const before = finished;
      finished = trials.filter(({ counts }) => counts);
      assert.deepEqual([finished.length, finished.slice(0, kill), trials.at(-1)!.status], [kill + 1, before, "broken"]);
    }
    await pilot(planOf(changes), dir);
    assert.deepEqual(outcome(dir), outcome(await pilot(planOf(changes))));
    for (const { recording, status } of readStudy(dir).trials) {
      const { sealed, complete } = await readRecording(join(dir, recording));
      assert.ok(sealed && (complete || status === "broken"));
    }
  });
});

describe("a data folder", function () {
  this.timeout(300_000);
  const one = { conditions: [{ links: [0, 50] }] };

  it("gets more groups only when they are asked for, and keeps the first untouched", async () => {
    const dir = await pilot(planOf(one));
    const before = filesOf(join(dir, "groups/g001"));
    await pilot(planOf(one), dir, { groups: 1 });
    assert.equal(readStudy(dir).groups.length, 1);
    await pilot(planOf(one), dir, { add: true });
    assert.deepEqual(
      readStudy(dir).trials.map(({ id }) => id),
      ["g001-t001-a1", "g002-t001-a1"],
    );
    assert.deepEqual(filesOf(join(dir, "groups/g001")), before);
    await assert.rejects(pilot(planOf({ name: "other" }), dir), /holds the study "small"/);
    await assert.rejects(
      withFolder(dir, (folder) => resumeOrAdd(folder, planOf(), false, {})),
      /bots' data/,
    );
  });

  it("is written by one study at a time", async () => {
    const dir = scratch();
    await withFolder(dir, () => assert.throws(() => new Folder(dir), /is running a study/));
    new Folder(dir).release();
  });

  it("drops a line that a crash cut off, and goes on after it", async () => {
    const dir = scratch();
    await withFolder(dir, (folder) => resumeOrAdd(folder, planOf(one), true, {}));
    appendFileSync(join(dir, "groups/g001/journal.jsonl"), '{"type":"closed","rea');
    await pilot(planOf(one), dir);
    assert.deepEqual(
      readStudy(dir).groups.map(({ trials }) => trials.length),
      [1],
    );
  });

  it("resumes after a power cut has emptied the last recording", async () => {
    const dir = scratch();
    cpSync("test/fixtures/study-v1", dir, { recursive: true });
    writeFileSync(join(dir, "groups/g001/g001-t001-a1.mcap"), "");
    await pilot(planOf({ name: "fixture" }), dir);
    assert.deepEqual(
      readStudy(dir).trials.map(({ attempt, counts }) => [attempt, counts]),
      [
        [1, false],
        [2, true],
      ],
    );
  });

  it("is left alone while another machine holds it", () => {
    const dir = scratch();
    writeFileSync(join(dir, "lock"), "7 elsewhere\n");
    assert.throws(() => new Folder(dir), /7 on elsewhere.*delete/);
  });

  it("loses the notes on a lone participant, and a damaged channel does not stop a deletion", async () => {
    const lone = scratch();
    cpSync("test/fixtures/study-v1", lone, { recursive: true });
    await withFolder(lone, (folder) => deleteParticipant(folder, "g001-p1"));
    assert.deepEqual(readStudy(lone).groups[0].notes, []);

    const dir = await pilot(planOf(one));
    const path = join(dir, readStudy(dir).trials[0].recording);
    const bytes = readFileSync(path);
    const at = bytes.indexOf("/view/2") + 300;
    writeFileSync(path, bytes.fill(7, at, at + 20));
    await withFolder(dir, (folder) => deleteParticipant(folder, "g001-p1"));
    const { topics } = await readRecording(path);
    assert.deepEqual(
      topics.filter((topic) => /view|sample/.test(topic)),
      ["/sample/2"],
    );
  });

  it("ends only the series that a player gave up", async () => {
    const conditions = [
      { factors: { kind: ["hard", "soft"], ms: [0, 50, 100] }, preset: "balloon-$ms", rules: { kind: "$kind" } },
    ];
    const plan = planOf({ seats: 1, conditions, order: "rising", rising: { factor: "ms" } });
    await withFolder(scratch(), async (folder) => {
      const [group] = (await resumeOrAdd(folder, plan, true, {})).added;
      await pilotGroup(group, () => group.record({ type: "verdict", trialId: group.last!.id, yes: false }));
      assert.deepEqual(
        group.trials.map(({ condition }) => condition),
        ["kind=hard ms=0", "kind=soft ms=0"],
      );
    });
  });

  it("loses one participant's views and motion on request, and keeps the other's", async () => {
    const dir = await pilot(planOf(one));
    const path = join(dir, readStudy(dir).trials[0].recording);
    const before = await readRecording<any>(path);
    assert.ok(before.read("/force/1").some(({ value }) => value.z !== 0 || value.x !== 0));
    writeFileSync(join(dir, "trials.csv"), "g001-p1");
    await assert.rejects(
      withFolder(dir, (folder) => deleteParticipant(folder, "../g001-p1")),
      /no participant/,
    );
    await withFolder(dir, (folder) => deleteParticipant(folder, "g001-p1"));

    const after = await readRecording<any>(path);
    assert.deepEqual(
      [readStudy(dir).trials[0].participants, after.about.trial!.participants],
      [
        [null, "g001-p2"],
        [null, "g001-p2"],
      ],
    );
    assert.deepEqual(
      [after.topics.filter((topic) => topic.endsWith("/1")), existsSync(join(dir, "trials.csv"))],
      [[], false],
    );
    const own = (recording) => recording.views(2).map(({ avatars }) => avatars.filter(({ seat }) => seat === 2));
    assert.deepEqual(
      after.views(2).map(({ avatars }) => avatars),
      own(before),
    );
    await withFolder(dir, (folder) => deleteParticipant(folder, "g001-p2"));
    assert.deepEqual([readStudy(dir).trials, existsSync(path)], [[], false]);
  });
});

describe("the stored formats, version 1", () => {
  const dir = "test/fixtures/study-v1";
  const bytes = () => readFileSync(join(dir, "groups/g001/g001-t001-a1.mcap"));

  it("open from their fixture", async () => {
    const { plan, trials, answers } = readStudy(dir);
    assert.equal(readPlan(join(dir, "plan.yaml"), gameChecks()).name, plan.name);
    assert.deepEqual([trials[0].condition, trials[0].status, answers[0].value], ["far", "broken", 4]);
    const recording = await Recording.open<any>(bytes());
    assert.deepEqual([recording.about.game, recording.views(1)[0].avatars[0].seat], ["balloon", 1]);
  });

  it("are read up to wherever a recording was cut", async () => {
    const whole = (await Recording.open(bytes())).views(1);
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1500, max: bytes().length - 100 }),
        fc.constantFrom(0, 300),
        async (length, zeros) => {
          const cut = await Recording.open(Buffer.concat([bytes().subarray(0, length), Buffer.alloc(zeros)]));
          const views = cut.views(1);
          assert.deepEqual([cut.complete, views], [false, whole.slice(0, views.length)]);
        },
      ),
      { numRuns: 200, seed: 1 },
    );
  });

  it("are refused, by name, in a later version", async () => {
    const later = scratch();
    await withFolder(later, (folder) => resumeOrAdd(folder, planOf(), true, {}));
    for (const file of ["journal.jsonl", "group.json"]) {
      const path = join(later, "groups/g001", file);
      writeFileSync(path, readFileSync(path, "utf8").replace(/"version":\d/, '"version":3'));
      assert.throws(() => readStudy(later), new RegExp(`${file} has version 3`));
    }
  });
});

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { dataTables } from "../../../study/server/console/archive.ts";
import { readStudy } from "../../../study/index.ts";
import { closeAll, MOS, open } from "./people.ts";
import { scratch } from "./support.ts";

const THREE = { seats: 1, conditions: [{ factors: { ms: [0, 10, 20] }, links: ["$ms"] }], questionnaires: [MOS] };

/** Some columns of a table in the console's download, with a row's cells joined by spaces. */
async function rows(dir, file, ...columns) {
  const table = parse((await dataTables(dir))[file], { columns: true, bom: true }) as any[];
  return table.map((row) => columns.map((column) => row[column]).join(" "));
}

describe("an experimenter's commands", function () {
  this.timeout(240_000);
  afterEach(closeAll);

  it("stop one attempt however often they are sent, and take back only the trial that they name", async () => {
    const { dir, time, study, host, command, playing, trials } = await open(THREE);
    const twice = async (type, more) => [await command(type, more), await command(type, more)];
    const counting = () => trials().flatMap(({ id, counts }) => (counts ? id : []));
    const first = { trialId: "g001-t001-a1" };
    await playing("t002-a1");
    await assert.rejects(command("repeat", first), /Trial 2 is running/);
    await assert.rejects(command("stop", first), /finished before/);
    await twice("stop", { trialId: "g001-t002-a1" });
    await command("repeat", { trialId: "g001-t002-a1" });
    await playing("t002-a2");
    await command("stop", { trialId: "g001-t002-a1" });
    assert.deepEqual([host.running?.id, counting()], ["g001-t002-a2", ["g001-t001-a1"]]);

    await command("pause");
    await time.until(() => host.run?.stored.trial === 3, 100_000);
    await assert.rejects(command("repeat", first), /no longer the last/);
    const second = { trialId: "g001-t002-a2" };
    await twice("repeat", second);
    assert.deepEqual(counting(), ["g001-t001-a1"]);
    assert.deepEqual(
      study.overview().groups[0].history.map(({ status, offer }) => `${status} ${offer}`),
      ["finished repeat", "broken undefined", "repeated restore"],
    );
    await command("resume");
    await playing("t002-a3");
    await twice("restore", second);
    await playing("t003-a1");
    assert.deepEqual(counting(), ["g001-t001-a1", "g001-t002-a2"]);
    assert.deepEqual(await rows(dir, "answers.csv", "counts"), ["TRUE", "TRUE"]);
    assert.deepEqual(await rows(dir, "events.csv", "event", "trial"), ["pause 2", "repeat 2", "resume 2", "restore 2"]);
  });

  it("never let two attempts at one trial count", async () => {
    const { dir, command, finished, trials } = await open({ seats: 1, conditions: [{ preset: "clean" }] });
    await finished();
    await command("repeat", { trialId: "g001-t001-a1" });
    await finished();
    await assert.rejects(command("restore", { trialId: "g001-t001-a1" }), /cannot count again/);
    await command("repeat", { trialId: "g001-t001-a2" });
    await command("restore", { trialId: "g001-t001-a1" });
    assert.deepEqual([trials().map(({ counts }) => counts), readStudy(dir).groups[0].closed], [[true, false], true]);
  });

  it("skip one trial, show it, and bring it back even after the end", async () => {
    const { dir, study, command, finished } = await open(THREE);
    for (const trial of [1, 1]) await command("skip", { trial });
    assert.equal(study.overview().groups[0].current!.trial, 2);
    await assert.rejects(command("skip", { trial: 4 }), /no trial 4/);
    await command("skip", { trial: 3 });
    await finished();
    const table = () => rows(dir, "trials.csv", "trial", "status", "counts", "ms");
    assert.deepEqual(await table(), ["1 skipped FALSE 0", "2 finished TRUE 10", "3 skipped FALSE 20"]);
    assert.deepEqual(
      study.overview().groups[0].history.map(({ trial, offer }) => `${trial} ${offer}`),
      ["1 unskip", "3 unskip", "2 repeat"],
    );
    for (const trial of [1, 1]) await command("unskip", { trial });
    await finished();
    assert.deepEqual(await table(), ["2 finished TRUE 10", "1 finished TRUE 0", "3 skipped FALSE 20"]);
  });

  it("pause a study of version 1 across a restart, which keeps every line that it had", async () => {
    const dir = scratch();
    cpSync("test/fixtures/study-v1", dir, { recursive: true });
    const [header, journal] = ["group.json", "journal.jsonl"].map((file) => join(dir, "groups/g001", file));
    // Bots made the fixture, and only people's groups have a console.
    writeFileSync(header, readFileSync(header, "utf8").replace('"simulated":true', '"simulated":false'));
    const before = readFileSync(journal, "utf8");
    await (await open({ name: "fixture" }, dir)).command("pause");
    await closeAll();
    assert.ok(readFileSync(journal, "utf8").startsWith(before.replace('"version":1', '"version":2')));

    const { time, study, host, command, finished } = await open({ name: "fixture" }, dir);
    await time.advance(10_000);
    assert.deepEqual([study.overview().groups[0].paused, host.run!.stage], [true, "lobby"]);
    await command("resume");
    await finished();
    assert.deepEqual(await rows(dir, "events.csv", "event"), ["pause", "resume", "finished"]);
    await closeAll();
    assert.equal((await open({ name: "fixture" }, dir)).study.hosts.length, 1);
  });

  it("file a note under the trial that is being asked about, and a late link under its share of the trial", async () => {
    const { dir, time, agent, host, script, command, playing } = await open(THREE);
    script.answer = () => undefined;
    await command("note", { text: "Early" });
    await playing();
    await time.advance(22_000);
    const { roomId, clients } = host.run!.room;
    const link = (link) => time.wait(agent.command({ type: "link", roomId, sessionId: clients[0].sessionId, link }));
    await assert.rejects(link("{ delayMs: 400"), /cannot be read.*such as/);
    await assert.rejects(link("{ delay: 400 }"), /delay/);
    for (const text of ["lte", "40 ms", '{"delayMs":40}', "delayMs: 40", " { delayMs: 400, jitterMs: 0 }"])
      await link(text);
    await time.until(() => host.run?.stored.trial === 2, 100_000);
    await command("note", { text: "Frowned" });
    await command("note", { text: "Asked ahead", trial: 2 });
    assert.deepEqual(await rows(dir, "notes.csv", "trial", "text"), [" Early", "1 Frowned", "2 Asked ahead"]);
    for (const column of ["upMeanMs", "downMeanMs"]) {
      const [meanMs] = await rows(dir, "seats.csv", column);
      assert.ok(Math.abs(Number(meanMs) - (400 * 8) / 30) < 8, meanMs);
    }
  });
});

describe("a participant who withdraws", function () {
  this.timeout(240_000);
  afterEach(closeAll);

  it("ends their group at once, and is deleted when another group's trial is over", async () => {
    const { dir, time, study, host, playing } = await open({ ...THREE, groups: 2, consent: "May we?" });
    const other = study.hosts[1];
    assert.equal(other.dataOf("g002-p1"), "none");
    other.reply("g002-p1", (other.step("g002-p1") as any).prompt.id, true);
    assert.equal(other.dataOf("g002-p1"), "held");
    await playing();
    assert.throws(() => other.withdraw("watcher"), /watcher/);
    for (let i = 0; i < 2; i++) other.withdraw("g002-p1");
    await time.advance(5000);
    assert.deepEqual([other.dataOf("g002-p1"), other.step("g002-p1").kind], ["deleting", "done"]);
    await time.until(() => other.dataOf("g002-p1") === "deleted", 100_000);
    assert.deepEqual(
      [readStudy(dir).groups[1].entries.map(({ type }) => type), host.group.trials[0].counts],
      [["closed", "deleted"], true],
    );
  });

  it("is deleted with a partner who withdraws too, even as the study stops", async () => {
    const { dir, host, playing } = await open({ consent: "May we?" });
    await playing();
    for (const id of ["g001-p1", "g001-p2"]) host.withdraw(id);
    await closeAll();
    const { entries } = readStudy(dir).groups[0];
    assert.deepEqual(
      entries.map(({ type }) => type),
      ["closed", "deleted", "deleted"],
    );
  });
});

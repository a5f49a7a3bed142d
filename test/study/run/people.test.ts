import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { logger } from "@colyseus/core";
import { MemorySocket } from "../../../loadtest/virtual/socket.ts";
import { readRecording, readStudy } from "../../../study/index.ts";
import { STUDY_ROOM } from "../../../schema/study.ts";
import { closeAll, MOS, open, undo } from "./people.ts";

describe("a study with people", function () {
  this.timeout(240_000);
  afterEach(closeAll);

  it("leads them from consent to the last question, rotates their seats, and never names the condition", async () => {
    const { send } = MemorySocket.prototype;
    let wire = "";
    MemorySocket.prototype.send = function (data, ...rest) {
      wire += Buffer.from(data).toString("latin1");
      send.call(this, data, ...rest);
    };
    undo.push(() => (MemorySocket.prototype.send = send));
    const item = (when, type, more = {}) => ({ name: when, when, items: [{ id: "a", type, text: when, ...more }] });
    const { dir, people, finished } = await open({
      ...{ netcode: "reference", consent: "May we?", instructions: ["One.", "Two."], participants: 3, rotate: true },
      conditions: [
        {
          name: "secret-far",
          rules: { kind: "small" },
          preset: "balloon-50-100",
          factors: { hiddenFactor: "secret-level" },
        },
      ],
      questionnaires: [MOS, item("before", "number", { min: 18 }), item("round", "yesno"), item("after", "text")],
    });
    await finished();

    const { trials, answers } = readStudy(dir);
    assert.deepEqual(
      trials.map(({ participants }) => participants.join(" ").replaceAll("g001-", "")),
      ["p1 p2", "p2 p3", "p3 p1"],
    );
    assert.deepEqual(
      trials.flatMap(({ flags }) => flags),
      [],
    );
    const asked = people[0].steps.flatMap(({ prompt }) => prompt?.text ?? []);
    assert.deepEqual(asked, ["May we?", "before", "One.", "Two.", "Fair?", "round", "Fair?", "round", "after"]);
    const own = answers.filter(({ participant }) => participant === "g001-p1");
    assert.deepEqual(
      own.map(({ value, trialId, round }) => [value, trialId ?? round]),
      [
        [18, undefined],
        [1, "g001-t001-a1"],
        [true, 1],
        [1, "g001-t003-a1"],
        [true, 3],
        ["text", undefined],
      ],
    );
    assert.ok(wire.includes("Player 1"));
    assert.doesNotMatch(
      wire + JSON.stringify(people.map(({ steps }) => steps)),
      /small|secret|hiddenFactor|balloon-50|reference|local-lag|Real Name/,
    );
    assert.deepEqual((await readRecording(join(dir, trials[0].recording))).viewers, [1, 2]);
  });

  it("admits nobody without a key, or before consent, and lets no client create its room", async () => {
    const { time, host, people, script, trials } = await open({ consent: "May we?" });
    script.answer = (prompt) => (prompt.choices.length > 1 ? false : undefined);
    await time.advance(3000);
    for (const options of [{}, { key: "guess", seat: 1 }, { spectate: true }, { key: people[0].key }])
      await assert.rejects(time.wait(time.client().joinById(host.run!.room.roomId, options)), /belongs to a study/);
    const { error } = logger;
    logger.error = () => undefined;
    undo.push(() => (logger.error = error));
    await assert.rejects(time.wait(time.client().create(STUDY_ROOM, { ticket: "x" })), /Only a study/);
    assert.deepEqual(trials(), []);
  });

  it("refuses an answer that is off the scale, and stores one that is sent twice once", async () => {
    const { dir, host, script } = await open({ questionnaires: [{ ...MOS, when: "before" }] });
    script.answer = () => undefined;
    const { id } = (host.step("g001-p1") as any).prompt;
    for (const value of [0, 6, 2.5, "=1+1", null]) assert.throws(() => host.reply("g001-p1", id, value), /answer/);
    assert.deepEqual([host.reply("g001-p1", id, 5), host.reply("g001-p1", id, 2)], [true, false]);
    assert.deepEqual(
      readStudy(dir).answers.map(({ value }) => value),
      [5],
    );
  });

  it("obeys the console: start, pause, repeat, skip, a note and a link", async () => {
    const { dir, time, host, agent, command, playing, finished } = await open({ start: "console" });
    await assert.rejects(command("start", { trial: 1 }), /Not everyone/);
    await time.advance(10_000);
    assert.equal(host.run!.stage, "lobby");
    await command("start", { trial: 1 });
    await playing();
    await command("stop", { trialId: "g001-t001-a1" });
    await time.until(() => host.run?.stored.attempt === 2 && host.run.room.motion.players.length === 2);
    await command("start", { trial: 1 });
    await playing();
    const room = (await time.wait(agent.overview())).rooms.find(({ phase }) => phase === "playing")!;
    const { sessionId } = room.clients.find(({ player }) => player!.seat === 1)!;
    await time.wait(agent.command({ type: "link", roomId: room.roomId, sessionId, link: 75 }));
    await command("note", { text: "Sneezed" });
    await time.until(() => host.run?.stored.trial === 2);
    await command("skip", { trial: 2 });
    await finished();

    const [group] = readStudy(dir).groups;
    const told = group.trials.map(({ id, counts, flags }) => [id, counts, flags.map(({ kind }) => kind)]);
    assert.deepEqual(told, [
      ["g001-t001-a1", false, ["stopped"]],
      ["g001-t001-a2", true, ["link-changed"]],
    ]);
    assert.deepEqual([Math.round(group.trials[1].delays[0].up.meanMs), group.notes[0].text], [75, "Sneezed"]);
  });

  it("repeats the last trial after the last answer, but not once a participant is deleted", async () => {
    const { dir, time, agent, host, command, finished } = await open({
      seats: 1,
      conditions: [{ preset: "clean" }],
      questionnaires: [MOS],
    });
    await finished();
    await assert.rejects(command("skip", { trial: 1 }), /is over/);
    await command("repeat", { trialId: "g001-t001-a1" });
    assert.equal(readStudy(dir).groups[0].closed, false);
    await finished();
    const { trials, answers } = readStudy(dir);
    assert.deepEqual(
      trials.map(({ id, counts }) => [counts, answers.filter(({ trialId }) => trialId === id).length]),
      [
        [false, 1],
        [true, 1],
      ],
    );
    await time.wait(agent.command({ type: "delete", participant: "g001-p1" }));
    await assert.rejects(command("repeat", { trialId: "g001-t001-a2" }), /has ended/);
    assert.deepEqual([host.step("g001-p1").kind, host.dataOf("g001-p1")], ["done", "deleted"]);
  });

  it("refuses uploads that no page could have made, and keeps the trial", async () => {
    const { time, host, playing, trials } = await open();
    await playing();
    const batch = { sequence: 1, frames: [], blursMs: [], refused: [], last: false };
    const upload = (body, bytes = 0, trial = "g001-t001-a1") => host.upload("g001-p1", trial, body, bytes);
    for (const body of [null, { ...batch, frames: [{ nowMs: "x" }] }, { ...batch, frames: [{ nowMs: 1e15 }] }])
      assert.throws(() => upload(body), { name: "LagroomError" });
    assert.equal(upload(batch, 0, "g001-t002-a1"), false);
    assert.throws(() => upload(batch, 1e9), /more than a page/);
    assert.ok(
      host.upload("g001-p2", "g001-t001-a1", { ...batch, frames: [{ nowMs: 1, phase: "playing" }], last: true }, 0),
    );
    await time.until(() => host.run?.stored.trial === 2, 100_000);
    assert.deepEqual([trials()[0].counts, (trials()[0].fields.scores as number[]).length], [true, 2]);
    assert.ok(trials()[0].flags.some(({ kind }) => kind === "views-missing"));
  });

  it("holds ready players while it is paused", async () => {
    const { time, host, agent, command, playing } = await open();
    await assert.rejects(time.wait(agent.command({ type: "delete", participant: "g001" })), /no participant/);
    await command("pause");
    await time.advance(10_000);
    assert.deepEqual(
      [host.run!.stage, host.run!.room.motion.players.map(({ state }) => state.ready)],
      ["lobby", [true, true]],
    );
    await command("resume");
    await playing();
  });

  it("flags a reconnect, a blur and missing views, and plays a trial again that someone left", async () => {
    const { time, host, people, script, playing, trials } = await open();
    script.upload = false;
    await playing("a1");
    await time.wait(people[1].client.leave());
    await playing("a2");
    people[0].client.session.room.connection.transport.ws.terminate();
    host.upload("g001-p2", "g001-t001-a2", { sequence: 1, frames: [], blursMs: [5000], refused: [], last: false }, 0);
    await time.until(() => host.run?.stored.trial === 2, 100_000);
    const [left, flagged] = trials();
    assert.deepEqual(
      [left.status, left.flags[0].kind, left.flags[0].seat, flagged.counts],
      ["broken", "left", 2, true],
    );
    const flags = flagged.flags.map(({ kind, seat }) => `${kind} ${seat}`);
    assert.deepEqual(flags.sort(), ["blur 2", "reconnect 1", "silent 1", "views-missing 1", "views-missing 2"]);
  });

  for (const [disk, spoil, message] of [
    ["full", (path) => symlinkSync("/dev/full", path), /disk is full/],
    ["unwritable", (path) => mkdirSync(path), /cannot be written/],
  ] as const)
    it(`pauses while the disk is ${disk}, and then stores the trial that ended meanwhile`, async () => {
      const { error, info } = logger;
      logger.error = logger.info = () => undefined;
      undo.push(() => Object.assign(logger, { error, info }));
      const { dir, time, study, host, playing, trials } = await open();
      await playing();
      const files = ["journal.jsonl", "g001-t001-a1.mcap"].map((file) => join(dir, "groups/g001", file));
      for (const path of files) {
        renameSync(path, `${path}.away`);
        spoil(path);
      }
      await time.advance(45_000);
      assert.match(study.overview().groups[0].problem!, message);
      assert.match((host.step("g001-p1") as any).message, /paused/);
      for (const path of files) {
        rmSync(path, { recursive: true });
        renameSync(`${path}.away`, path);
      }
      await playing("t002-a1");
      const recording = await readRecording(files[1]);
      assert.deepEqual(
        [trials()[0].counts, recording.complete, recording.views(1).length > 30 * 72],
        [true, true, true],
      );
      assert.doesNotMatch(readFileSync(files[0], "utf8"), /\n\n/);
    });
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { unzipSync } from "fflate";
import { StudyClient, ViewUploader } from "../../../client/net/study.ts";
import { Random } from "../../../core/random.ts";
import { provideWebSocket } from "../../../core/websocket.ts";
import { drive } from "../../../gamekit/bots/drive.ts";
import { loadKit } from "../../../loadtest/games/index.ts";
import { readRecording, readStudy, Recording } from "../../../study/index.ts";
import { consoleAt, lagroom, planFile, scratch, serve, until } from "./support.ts";

describe("lagroom study, over real sockets", function () {
  this.timeout(240_000);

  it("names a plan's mistake before it writes or serves anything", async () => {
    const dir = scratch();
    const run = lagroom(planFile({ repeats: 0 }), "--data", dir);
    assert.equal(await run.exited, 1);
    assert.match(run.output, /plan\.yaml:\d+: repeats: It is 0/);
    assert.throws(() => readStudy(dir), /no study/);
  });

  it("keeps every acknowledged answer and the broken trial through SIGKILL, and resumes with the same links", async () => {
    await provideWebSocket();
    const kit = await loadKit("balloon");
    const items = Array.from({ length: 100 }, (_, i) => ({ id: `q${i}`, type: "text", text: "Say something." }));
    const conditions = [{ factors: { ms: [10, 20, 30] }, links: ["$ms"] }];
    const [dir, plan] = [
      scratch(),
      planFile({ seats: 1, conditions, questionnaires: [{ name: "q", when: "before", items }] }),
    ];
    const acknowledged: string[] = [];
    const answer = async ({ root, keys }) => {
      const headers = { authorization: `Bearer ${keys[0]}`, "content-type": "application/json" };
      for (let { step } = await new StudyClient(root, keys[0]).status(); step.kind === "ask";) {
        const value = `=cmd|"<b>../${step.prompt.title}\n`;
        const response = await fetch(`${root}study/reply`, {
          method: "POST",
          headers,
          body: JSON.stringify({ prompt: step.prompt.id, value }),
        });
        if (response.ok) acknowledged.push(value);
        ({ step } = await response.json());
      }
    };

    const first = await serve(plan, dir);
    const order = readStudy(dir).groups[0].schedule;
    const answering = answer(first).catch(() => undefined);
    await until(() => acknowledged.length > 5);
    await first.kill();
    await answering;
    const stored = () => readStudy(dir).answers.map(({ value }) => value);
    assert.deepEqual(stored().slice(0, acknowledged.length), acknowledged);

    const second = await serve(plan, dir);
    assert.deepEqual([second.keys, second.token], [first.keys, first.token]);
    await answer(second);
    assert.equal(new Set(stored()).size, 100);
    const study = new StudyClient(second.root, second.keys[0]);
    const step = await until(() =>
      study.status().then(
        ({ step }) => step.kind === "play" && step,
        () => false,
      ),
    );
    const room = await new Client(second.root).joinById(step.roomId, { key: study.key });
    room.reconnection.enabled = false;
    const client = await kit.open(room);
    room.reconnection.maxRetries = 0;
    const uploader = new ViewUploader(study, step.upload);
    // Once the server is gone, the uploader would keep trying for as long as this process lives.
    study.deliver = (path, body, headers) =>
      fetch(`${second.root}study/${path}`, {
        method: "POST",
        body,
        headers: { ...headers, authorization: `Bearer ${study.key}`, "content-type": "application/json" },
      });
    const stop = drive(client, kit.bot(new Random(1)), { onFrame: (view) => uploader.add(view) });
    const sofar = async () => (await Recording.open<any>(await second.ask("recordings/g001-t001-a1"))).views(1);
    const seen = await until(() =>
      sofar().then(
        (views) => views.length > 10 && views,
        () => false,
      ),
    );
    await sleep(new Random(1).uniform(0, 300));
    await second.kill();
    stop();

    const [broken] = readStudy(dir).trials;
    assert.deepEqual([broken.status, broken.flags], ["broken", [{ kind: "unfinished" }]]);
    const third = await serve(plan, dir);
    const recording = await readRecording(join(dir, broken.recording));
    assert.deepEqual(
      [recording.complete, recording.sealed, recording.views(1).slice(0, seen.length)],
      [false, true, seen],
    );
    const { current } = await third.group();
    assert.deepEqual(
      [current.trial, current.condition, readStudy(dir).groups.map(({ schedule }) => schedule)],
      [1, broken.condition, [order]],
    );

    const files = unzipSync(await third.ask("data.zip"));
    assert.deepEqual(Object.keys(files).sort(), [
      ...["answers.csv", "devices.csv", "dictionary.csv", "events.csv"],
      "groups/g001/g001-t001-a1.mcap",
      "groups/g001/group.json",
      "groups/g001/journal.jsonl",
      ...["notes.csv", "seats.csv", "trials.csv"],
    ]);
    await assert.rejects(third.ask("recordings/..%2F..%2Fconsole-token"), /no recording/);
    for (const token of ["", "wrong", third.keys[0]]) {
      const stranger = consoleAt(`${third.root}console/`, token);
      for (const path of ["overview", "trials", "data.zip", "recordings/g001-t001-a1"])
        await assert.rejects(stranger(path), /token/);
      await assert.rejects(stranger("command", { type: "end", group: "g001" }), /token/);
    }
    await assert.rejects(new StudyClient(third.root, third.token).status(), /not one of the study's/);

    await third.ask("command", { type: "delete", participant: "g001-p1" });
    assert.deepEqual([stored(), readStudy(dir).trials, (await third.group()).closed], [[], [], true]);
    assert.equal(await third.kill("SIGTERM"), 0);
  });
});

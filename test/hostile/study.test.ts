import assert from "node:assert/strict";
import { join } from "node:path";
import { CloseCode } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { Random } from "../../core/random.ts";
import { drive, loadKit } from "../../loadtest/index.ts";
import { readRecording, readStudy } from "../../study/index.ts";
import { recordingPath } from "../../study/store/layout.ts";
import { planFile, scratch, serve, until } from "../study/run/support.ts";
import { SEED, spoil } from "./offences.ts";

describe(`a study's server (SEED=${SEED})`, function () {
  this.timeout(180_000);

  it("refuses strangers and spoiled requests, and on SIGTERM keeps the running trial and tells its player", async () => {
    const [dir, random] = [scratch(), new Random(SEED)];
    // Its trial lasts minutes, so it is still running however long the requests take.
    const plan = planFile({ game: "threshold", seats: 1, conditions: [{ name: "slow", links: [400] }] });
    const [server, kit] = await Promise.all([serve(plan, dir), loadKit("threshold")]);
    const [key] = server.keys;
    const ask = async (secret, path, body) => {
      const response = await fetch(server.root + path, {
        headers: { authorization: `Bearer ${secret}`, "content-type": "application/json" },
        ...(body !== undefined && { method: "POST", body }),
      });
      return { status: response.status, ...(await response.json()) };
    };

    const step = await until(async () => {
      const { step } = await ask(key, "study/status");
      if (step.kind === "ask") await ask(key, "study/reply", JSON.stringify({ prompt: step.prompt.id, value: true }));
      return step.kind === "play" && step;
    });
    const room = await new Client(server.root).joinById(step.roomId, { key });
    const closed = new Promise((resolve) => room.onLeave(resolve));
    const client = await kit.open(room);
    drive(client, kit.bot(random.fork("bot")));
    await until(async () => (await ask(key, "study/status")) && client.state.trial > 0);

    const requests = [
      [key, "study/reply", { prompt: "consent", value: true }],
      [key, `study/${step.upload}`, { sequence: 1, frames: [{ nowMs: 1 }], blursMs: [1], refused: [1], last: false }],
      [server.token, "console/api/command", { type: "note", group: "g001", text: "Fine" }],
    ];
    const json = (value) => JSON.stringify([value], (_, it) => (typeof it === "bigint" ? Number(it) : it)).slice(1, -1);
    for (const [secret, path, sound] of requests) {
      for (const stranger of ["", "__proto__", secret === key ? "x".repeat(5000) : key])
        assert.equal((await ask(stranger, path, json(sound))).status, 401, path);
      assert.equal((await ask(secret, path, json({ padding: "x".repeat(3e6) }))).status, 413, path);
      assert.equal((await ask(secret, path, json(sound).slice(0, -3))).status, 400, path);
      for (let i = 0; i < 30; i++) {
        const body = json(spoil(random, sound));
        const { status, error } = await ask(secret, path, body);
        assert.ok([200, 409, 410].includes(status) || (status === 400 && error), `${path} gave ${status} to ${body}`);
      }
    }

    assert.equal(await server.kill("SIGTERM"), 0);
    assert.equal(await closed, CloseCode.SERVER_SHUTDOWN);
    const [trial] = readStudy(dir).trials;
    const recording = await readRecording(join(dir, recordingPath(trial.id)));
    assert.ok(recording.sealed && recording.read("/sample/1").length > 0);
  });
});

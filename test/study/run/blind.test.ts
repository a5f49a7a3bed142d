import assert from "node:assert/strict";
import { Connection } from "../../../client/app/play/connection.ts";
import { awaited } from "../../../client/app/play/waiting.ts";
import { Outages } from "../../../client/app/study/outages.ts";
import { closeAll, open, undo } from "./people.ts";

describe("what a study tells its participants", () => {
  afterEach(closeAll);

  it("has no threshold in it, though the trial has one", async () => {
    const rules = { short: true, staircase: { trials: 8, starts: [70] } };
    const { time, people, playing, finished, trials } = await open({
      game: "threshold",
      conditions: [{ name: "only", rules }],
    });
    await playing();
    const { state } = people[0].client;
    await time.until(() => state.phase === "results", 200_000);
    assert.deepEqual([state.answered, state.run], [8, undefined]);
    await finished();
    assert.ok(trials()[0].fields.thresholdMs > 0);
  });

  /** Starts a trial in which seat 2's link fails after a while, and collects all that each page says of it. */
  async function failing(step) {
    const study = await open({ conditions: [{ name: "only" }] });
    await study.playing();
    const pages = study.people.map((person) => {
      const said = new Set();
      const host = { panels: { show: ({ title }) => void said.add(title) }, hud: { say: (line) => said.add(line) } };
      const { client, steps } = person;
      const [connection, outages] = [new Connection(host as any, client.session, true), new Outages(steps.at(-1))];
      let answers = steps.length;
      const frames = setInterval(() => {
        if (answers < (answers = steps.length)) outages.hear(steps.at(-1));
        outages.see(client.session);
        const { seat, players, nowMs } = client.session;
        const others = awaited(client, { seat, players, nowMs } as any, outages.planned);
        for (const line of connection.warnings(others, outages.planned(seat))) said.add(line);
      }, 100);
      undo.push(() => clearInterval(frames));
      return said;
    });
    const { room } = study.host.run;
    // A page that came back at once would never be missed.
    Object.assign(study.people[1].client.session.room.reconnection, { minDelay: 7000, maxDelay: 7000 });
    room.configure({ links: [0, { steps: [step, { link: "clean", forMs: 1000 }] }] });
    return { ...study, room, said: () => pages.map((said) => [...said].join()) };
  }

  for (const step of [
    { outage: true, forMs: 13_000 },
    { disconnect: true, forMs: 6000 },
  ]) {
    it(`has no word of a planned ${Object.keys(step)[0]}`, async () => {
      const { time, room, people, said } = await failing(step);
      const { session } = people[1].client;
      await time.until(() => session.silent);
      await time.until(() => !session.silent && room.motion.player(2).connected);
      assert.deepEqual(said(), ["", ""]);
    });
  }

  it("has a real disconnection in it, for the one who is cut off and for the other", async () => {
    const { time, people, said } = await failing({ disconnect: true, forMs: 20_000 });
    people[1].offline = true;
    await time.advance(3500);
    assert.match(said()[1], /^The server is not answering/);
    await time.advance(2500);
    assert.match(said()[0], /^Waiting for .*Player 2 to reconnect/);
  });
});

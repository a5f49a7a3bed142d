import assert from "node:assert/strict";
import { FireRoom } from "../../index.ts";
import { loadKit, openMatch, playTrial, VirtualTime } from "../../loadtest/index.ts";
import { LOSSY_LINK } from "../support/table.ts";

const kit = await loadKit("fire");

/** The same bots, with the work of their right hand done by the left. */
const leftHanded = {
  ...kit,
  bot(random) {
    const bot = kit.bot(random);
    const act = bot.act.bind(bot);
    bot.act = (view) => {
      const { head, left, right } = act(view);
      return { head, left: right, right: left, dominant: "left" };
    };
    return bot;
  },
};

describe("fire under 5% loss in 200 ms bursts", () => {
  let time;
  beforeEach(async () => (time = await VirtualTime.start({ fire: FireRoom })));
  afterEach(() => time.stop());

  for (const [hand, players] of Object.entries({ right: kit, left: leftHanded })) {
    it(`is finished with the ${hand} hand, and the extinguisher never falls from a closed one`, async () => {
      const match = await openMatch(time, "fire", players, { seed: 1 });
      const [hands, causes, refusals] = [new Set(), new Set(), []];
      match.room.authority.on("grab", ({ body }) => hands.add(body.hand));
      match.room.authority.on("drop", ({ cause }) => causes.add(cause));
      for (const { session } of match.clients) {
        match.room.impairment.set(session.room.sessionId, LOSSY_LINK);
        session.events.on("refused", ({ reason }) => refusals.push(reason));
      }
      const trial = await playTrial(time, match, players);
      const { throws, ghostDrops } = kit.measure(trial);
      assert.deepEqual([trial.result.completed, throws, ghostDrops, [...hands], refusals], [true, 8, 0, [hand], []]);
      assert.ok(!causes.has("silent"));
      const { sessionId } = match.clients[0].session.room;
      assert.ok(match.room.impairment.stats(sessionId).up.lost > 0);
    });
  }
});

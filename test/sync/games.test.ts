// What balloon and cubes both promise.
import assert from "node:assert/strict";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { BalloonRoom, CubesRoom } from "../../index.ts";
import { duel } from "../../bench/fairness/play.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { drive, simulate, VirtualTime } from "../../loadtest/index.ts";
import { openMatch, playTrial } from "../../loadtest/simulate/match.ts";
import { SCORED } from "../../gamekit/room/scored.ts";
import { ANSWER } from "../../schema/contest.ts";

const GAMES = {
  "own balloons": { game: "balloon", rules: {} },
  "shared balloons": { game: "balloon", rules: { shared: true } },
  cubes: { game: "cubes", rules: {} },
};
const LOSSY = { delayMs: 120, jitterMs: 30, loss: { rate: 0.05, burstMs: 60 } };
const sum = (outcomes, key) => outcomes.reduce((total, outcome) => total + outcome[key], 0);

for (const [name, { game, rules }] of Object.entries(GAMES)) {
  const kit = await loadKit(game);

  describe(`bots playing ${name}`, () => {
    const slow = {
      game,
      rules,
      link: { up: { delayMs: 200 }, down: { delayMs: game === "cubes" ? 200 : 0 } },
      seeds: 2,
    };

    it("are level and unslowed under adaptive, with no lag on the stylus", async () => {
      const [clean, late] = [await duel({ ...slow, link: {} }), await duel({ ...slow, everySeat: true })];
      const total = (outcomes) => sum(outcomes, "better") + sum(outcomes, "worse");
      assert.ok(Math.abs(sum(late, "worse") / total(late) - 0.5) <= 0.05);
      assert.ok(total(late) >= 0.85 * total(clean));
      assert.equal(sum(late, "lagMs"), 0);
    });

    it("lose on the worse link under reference, and win on it under adaptive if they are quicker", async () => {
      const [behind, quick] = [await duel({ ...slow, netcode: "reference" }), await duel({ ...slow, skill: "quick" })];
      assert.ok(sum(behind, "worse") < 0.85 * sum(behind, "better"));
      assert.ok(quick.every(({ better, worse }) => worse > better));
    });

    if (name !== "own balloons") {
      it("see each claim as pending, and then as won, or lost by the difference in reactions", async () => {
        const time = await VirtualTime.start({ balloon: BalloonRoom, cubes: CubesRoom });
        try {
          const { room, clients } = await openMatch(time, game, kit, { seed: 1, rules, links: [250, 250] });
          const stories = clients.map((client, i) => {
            const told = new Map();
            const onFrame = ({ claims }) =>
              claims.forEach((claim) =>
                told.set(claim.round, { pending: claim.unsettled, ...told.get(claim.round), ...claim }),
              );
            drive(client, kit.bot(new Random(i)), { onFrame });
            return told;
          });
          await time.until(() => clients.every(({ state }) => state.phase === "results"));
          await time.advance(100);
          stories.forEach((told, i) => {
            const claimed = [...told.values()].filter(({ pending }) => pending);
            const lost = claimed.filter(({ winner }) => winner !== i + 1);
            assert.equal(claimed.length - lost.length, room.state.scores[i]);
            assert.ok(lost.length > 0);
            const left = [...told.values()].filter(({ rightOfWay }) => rightOfWay);
            assert.ok(left.length > 0 && left.every(({ rightOfWay }) => rightOfWay === 2 - i));
            for (const { winner, behindMs } of lost)
              assert.ok(winner === 2 - i && behindMs >= 0 && behindMs < 700, `${behindMs} ms`);
          });
        } finally {
          await time.stop();
        }
      });

      it("finish a trial under every scheme", async () => {
        for (const scheme of SCORED.otherSchemes) {
          const [{ completed, scores }] = (await simulate({ game, rules, scheme, links: ["cable", "lte"] })).trials;
          assert.ok(completed && scores[0] + scores[1] >= 8, `${scheme}: ${scores}`);
        }
      });
    }

    describe("in a room", () => {
      let time;
      beforeEach(async () => (time = await VirtualTime.start({ balloon: BalloonRoom, cubes: CubesRoom })));
      afterEach(() => time.stop());
      const open = (links) => openMatch(time, game, kit, { seed: 3, rules, links });

      it("end with the server's scores and count nothing twice, through loss, reconnects and a rematch", async () => {
        const match = await open([LOSSY, { delayMs: 250, burst: { holdMs: 60, chance: 0.1 } }]);
        const { room, clients } = match;
        const won = [];
        room.sync.on("win", ({ id, round }) => won.push(`${room.state.trial}/${id}/${round}`));
        let cuts = 0;
        const stop = scheduler.every(7300, () =>
          room.clients.get(clients[cuts++ % 2].session.room.sessionId)?.ref.terminate(),
        );
        let total = 0;
        for (const trial of [1, 2]) {
          const { result } = await playTrial(time, match, kit);
          stop();
          const { scores } = result.fields;
          assert.ok(result.completed && result.trial === trial && Math.min(...scores) > 1, `${scores}`);
          for (const client of clients) assert.deepEqual(client.frame(time.nowMs).scores, scores);
          total += scores[0] + scores[1];
        }
        assert.ok(cuts >= 4);
        assert.deepEqual([won.length, new Set(won).size], [total, total]);
      });

      it("are never refused on lossy links", async () => {
        const match = await open([LOSSY, { down: LOSSY }]);
        const refusals = [];
        for (const { session } of match.clients) session.events.on("refused", ({ message }) => refusals.push(message));
        await playTrial(time, match, kit);
        assert.deepEqual(refusals, []);
      });

      it("refuse a claim that the player's own poses do not bear out, and go on without that player", async () => {
        const match = await open([{}, {}]);
        const [{ room }, { session }] = [match, match.clients[1]];
        const reasons = new Set();
        session.events.on("refused", ({ reason }) => reasons.add(reason));
        scheduler.every(700, () => {
          const [id, { serial, settled } = {}] = [...room.state.shared.contests].at(-1) ?? [];
          if (room.state.phase === "playing" && id)
            session.room.send(ANSWER, { id, serial, round: settled, reactionMs: 700 });
        });
        // Seat 2 keeps its first pose.
        let seat = 0;
        const frozen = (bot, first = undefined) => ({ act: (view) => (first ??= bot.act(view)) });
        const bot = (random) => (++seat === 2 ? frozen(kit.bot(random)) : kit.bot(random));
        const { scores } = (await playTrial(time, match, { ...kit, bot })).result.fields;
        assert.ok(scores[0] >= 9 && scores[1] === 0, `${scores}`);
        assert.ok(reasons.has("implausible"));
      });
    });
  });
}

import assert from "node:assert/strict";
import fc from "fast-check";
import { ContestJudge } from "../../netcode/claims.ts";

const claims = (rules = {}) =>
  new ContestJudge({ rounds: 100, capMs: 1000, quickestMs: 0, announcedMs: 0, opensAtMs: 0, seed: 1, ...rules });
const link = (seat, rttMs) => ({ seat, rttMs, slackMs: 50 });
const [near, far] = [link(1, 0), link(2, 400)];

describe("fair claims", () => {
  it("give a round to the shortest reaction on any links, once, and no later than the slowest link needs", () => {
    const player = fc.tuple(fc.integer({ min: 0, max: 900 }), fc.integer({ min: 100, max: 1500 }));
    fc.assert(
      fc.property(fc.uniqueArray(player, { minLength: 1, maxLength: 6, selector: ([, ms]) => ms }), (players) => {
        const judge = claims();
        const links = players.map(([rttMs], i) => link(i + 1, rttMs));
        const wins = [];
        for (let nowMs = 0; nowMs < 4000; nowMs++) {
          players.forEach(([rttMs], i) => nowMs === rttMs && judge.hear(i + 1, nowMs));
          players.forEach(([rttMs, ms], i) => nowMs === rttMs + ms && judge.claim(links[i], 0, ms, nowMs));
          wins.push(...judge.settle(links, nowMs).map((win) => ({ ...win, nowMs })));
        }
        const bestMs = Math.min(...players.map(([, ms]) => ms));
        assert.deepEqual(
          wins.map(({ seat, reactionMs }) => [seat, reactionMs]),
          [[players.findIndex(([, ms]) => ms === bestMs) + 1, bestMs]],
        );
        assert.ok(wins[0].nowMs <= bestMs + Math.max(...players.map(([rttMs]) => rttMs)) + 51);
      }),
      { seed: 1 },
    );
  });

  it("never award a round twice or out of order, whatever clients send", () => {
    const message = fc.tuple(fc.constantFrom(near, far), fc.nat(6), fc.option(fc.nat(900)), fc.nat(400), fc.boolean());
    fc.assert(
      fc.property(fc.array(message, { maxLength: 60 }), (messages) => {
        const judge = claims({ rounds: 5 });
        const [accepted, won] = [new Set(), []];
        let nowMs = 0;
        for (const [from, round, ms, gapMs, foreseen] of messages) {
          nowMs += gapMs;
          if (ms === null) judge.pass(from.seat, round, nowMs);
          else if (foreseen) judge.foresee(from, round, ms, nowMs);
          else if (judge.claim(from, round, ms, nowMs) === "accepted") accepted.add(`${round}/${from.seat}`);
          won.push(...judge.settle([near, far], nowMs));
        }
        assert.ok(won.length <= 5 && won.every(({ round, seat }, i) => round === i && accepted.has(`${i}/${seat}`)));
      }),
      { seed: 1 },
    );
  });

  it("stop waiting as soon as the other player has passed", () => {
    const judge = claims();
    judge.claim(near, 0, 300, 300);
    assert.deepEqual(judge.settle([near, far], 700), []);
    judge.pass(2, 0, 701);
    assert.deepEqual(judge.settle([near, far], 701), [{ round: 0, seat: 1, reactionMs: 300 }]);
  });

  it("wait no longer than the cap", () => {
    const [judge, links] = [claims(), [near, link(2, 30_000)]];
    judge.claim(near, 0, 300, 300);
    assert.deepEqual([judge.settle(links, 1299).length, judge.settle(links, 1300).length], [0, 1]);
  });

  it("refuse a time that the link rules out, and time that player's next claim themselves", () => {
    const judge = claims();
    assert.equal(judge.claim(far, 0, 200, 1000), "too-quick");
    assert.equal(judge.claim(far, 0, 200, 1010), "accepted");
    assert.equal(judge.marks[0].reactionMs, 610);
  });

  it("refuse a reaction under the quickest, a round that nobody has reached, and a second claim", () => {
    const judge = claims({ quickestMs: 100 });
    assert.equal(judge.claim(near, 0, 99, 99), "too-quick");
    assert.equal(judge.claim(near, 1, 200, 200), "not-shown");
    judge.pass(1, 0, 200);
    assert.equal(judge.claim(near, 1, 200, 200), "not-shown");
    assert.deepEqual([judge.claim(near, 0, 200, 200), judge.claim(near, 0, 150, 201)], ["accepted", "repeated"]);
  });

  it("do not give ties to whoever arrives first", () => {
    const winners = Array.from({ length: 200 }, (_, seed) => {
      const judge = claims({ seed });
      judge.claim(near, 0, 300, 300);
      judge.claim(far, 0, 300, 700);
      return judge.settle([near, far], 700)[0].seat;
    });
    assert.ok(Math.abs(winners.filter((seat) => seat === 2).length - 100) < 25);
  });
});

import assert from "node:assert/strict";
import { mock } from "node:test";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Contests, DelayedInput, Session } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { SharedState, SyncPlugin } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { ANSWER } from "../../schema/contest.ts";
import { ORIGIN } from "../../schema/pose.ts";

const QuizState = schema({ shared: t.ref(SharedState) }, "QuizState");
const quiz = (options = {}) =>
  class extends Room {
    state = new QuizState();
    plugins = definePlugins([new ImpairmentPlugin({ seed: 1 }), new SyncPlugin(options)]);
    onJoin(client, { link }) {
      this.plugins.impairment.set(client.sessionId, link);
    }
  };
const INPUT = { head: ORIGIN, left: { pose: ORIGIN }, right: { pose: ORIGIN } };

describe("SyncPlugin in a developer's own room", () => {
  let time, sync, wins, ended;
  beforeEach(async () => {
    time = await VirtualTime.start({ quiz: quiz(), lagged: quiz({ scheme: "delta-causality" }) });
    [sync, wins, ended] = [undefined, [], []];
  });
  afterEach(() => time.stop());

  /** A player who buzzes `reactionMs` after being shown each round. A list gives one reaction for each round. */
  async function join(link, reactionMs, { name = "quiz", streams = true } = {}) {
    const room = await time.wait(time.client().joinOrCreate(name, { link }));
    if (!sync) {
      sync = time.room(room.roomId).plugins.sync;
      sync.on("win", (win) => wins.push({ ...win, atMs: sync.motion.nowMs }));
      sync.on("end", ({ id }) => ended.push(id));
    }
    const session = await time.wait(Session.open(room));
    const [contests, held] = [new Contests(session), new DelayedInput(session, (a, b, k) => a + (b - a) * k)];
    const player = { room, session, refusals: [], shownMs: [], hidden: false, heldMs: 0, claimedMs: [], early: [] };
    session.events.on("refused", (refusal) => player.refusals.push(refusal));
    const frame = (localMs) => {
      if (player.hidden) return;
      session.begin(localMs, streams ? INPUT : undefined);
      player.heldMs = session.nowMs - held.next(session.nowMs);
      const round = contests.round("buzz");
      if (round !== undefined && localMs - (player.shownMs[round] ??= localMs) >= (reactionMs[round] ?? reactionMs)) {
        contests.claim("buzz");
        player.claimedMs[round] ??= localMs;
      }
      for (const { round, seat } of contests.earlyVerdicts("buzz"))
        player.early[round] ??= { seat, afterMs: localMs - player.claimedMs[round] };
      session.end();
    };
    room.onLeave(scheduler.every(10, frame));
    return player;
  }

  async function play(options = {}) {
    await time.advance(4000);
    const openedMs = sync.motion.nowMs;
    sync.open("buzz", options);
    await time.until(() => ended.length > 0);
    return wins.at(-1)?.atMs - openedMs;
  }
  const winners = () => wins.map(({ seat }) => seat);

  const links = {
    up: { up: { delayMs: 400 } },
    down: { down: { delayMs: 400 } },
    "both ways, with jitter and bursts": { delayMs: 200, jitterMs: 25, burst: { holdMs: 30, chance: 0.2 } },
    "with loss": { delayMs: 60, loss: { rate: 0.05, burstMs: 40 } },
  };
  for (const [name, link] of Object.entries(links)) {
    it(`gives every round to a player who is 30 ms quicker on a link that is slow ${name}`, async () => {
      const players = [await join({}, 530), await join(link, 500)];
      await play({ rounds: 20 });
      assert.deepEqual(winners(), Array(20).fill(2));
      assert.deepEqual(
        players.flatMap(({ refusals }) => refusals),
        [],
      );
    });
  }

  it("gives a newcomer the most contests that a room holds, with no warning from Colyseus", async () => {
    const warn = mock.method(console, "warn", () => {});
    try {
      await join("clean", Infinity);
      for (let i = 0; i < 1000; i++) sync.open(String(i).padStart(64, "x"), { seats: [1, 2] });
      const { session } = await join("clean", Infinity);
      assert.deepEqual([session.shared.contests.size, warn.mock.callCount()], [1000, 0]);
    } finally {
      warn.mock.restore();
    }
  });

  it("gives the first claim the round where the contest is not fair", async () => {
    await join({}, 530);
    await join({ delayMs: 200 }, 500);
    await play({ rounds: 5, fair: false });
    assert.deepEqual(winners(), [1, 1, 1, 1, 1]);
  });

  it("tells a winner on a slow link at once, when the rival is known to have taken longer", async () => {
    await join({}, 2000);
    const far = await join({ delayMs: 200 }, 500);
    await play();
    await time.advance(500);
    // The server's word takes 400 ms.
    assert.ok(far.early[0].seat === 2 && far.early[0].afterMs < 100, JSON.stringify(far.early));
  });

  it("tells a loser as soon as a better time is known, while a third player is awaited", async () => {
    const [, loser] = [await join({}, 500), await join({ delayMs: 50 }, 520), await join({ delayMs: 400 }, 2000)];
    await play();
    assert.ok(loser.early[0].seat === 1 && loser.early[0].afterMs < 150, JSON.stringify(loser.early));
  });

  it("gives no early verdict that the server overturns, in close races and ties among three on bad links", async () => {
    const [random, rounds, players] = [new Random(1), 60, []];
    for (const link of [{}, links["both ways, with jitter and bursts"], links["with loss"]])
      players.push(
        await join(
          link,
          Array.from({ length: rounds }, () => random.uniform(300, 400)),
        ),
      );
    await play({ rounds });
    const told = players.flatMap(({ early }, i) =>
      early.flatMap(({ seat }, round) => ({ won: seat === i + 1, truly: wins[round].seat === i + 1 })),
    );
    assert.deepEqual(
      told.filter(({ won, truly }) => won !== truly),
      [],
    );
    assert.ok(told.filter(({ won }) => won).length >= 10 && told.filter(({ won }) => !won).length >= 10);
  });

  it("plays on while verdicts are awaited", async () => {
    await join({}, 300);
    await join({ delayMs: 300 }, Infinity);
    assert.ok((await play({ rounds: 10 })) < 10 * 320 + 800);
    assert.deepEqual(winners(), Array(10).fill(1));
  });

  it("works for clients that stream no poses", async () => {
    await join({}, 330, { streams: false });
    await join({ delayMs: 200 }, 300, { streams: false });
    await play();
    assert.deepEqual(winners(), [2]);
  });

  it("does not wait for a silent player", async () => {
    await join({}, 300);
    const silent = await join({ delayMs: 300 }, 100);
    await time.advance(1000);
    silent.hidden = true;
    assert.ok((await play()) < 400);
    assert.deepEqual(winners(), [1]);
  });

  it("does not refuse a player who joins, or looks up, long after the round began", async () => {
    const first = await join({ delayMs: 50 }, 300);
    await time.advance(3000);
    first.hidden = true;
    sync.open("buzz", { rounds: 2 });
    await time.advance(3000);
    const late = await join({ delayMs: 50 }, 200);
    await time.until(() => wins.length === 1);
    late.hidden = true;
    await time.advance(3000);
    first.hidden = false;
    await time.until(() => ended.length > 0);
    assert.deepEqual([winners(), first.refusals, late.refusals], [[2, 1], [], []]);
  });

  it("refuses impossible reactions, rounds, seats and payloads, and goes on", async () => {
    await join({ delayMs: 100 }, 900);
    const [liar, outsider] = [await join({}, Infinity), await join({}, Infinity)];
    await time.advance(4000);
    sync.open("buzz", { seats: [1, 2] });
    await time.advance(800);
    const claim = { id: "buzz", serial: 1, round: 0, reactionMs: 200 };
    for (const change of [{}, { round: 7 }, { reactionMs: NaN }]) liar.room.send(ANSWER, { ...claim, ...change });
    outsider.room.send(ANSWER, { ...claim, reactionMs: 800 });
    await time.until(() => ended.length > 0);
    assert.deepEqual(
      [...liar.refusals, ...outsider.refusals].map(({ reason }) => reason),
      ["implausible", "implausible", "malformed", "not-allowed"],
    );
    assert.deepEqual(winners(), [1]);
  });

  it("counts a claim made just before the close on a slow link, and none after", async () => {
    await join({ delayMs: 400 }, 980);
    await time.advance(5000);
    const opensAtMs = sync.motion.nowMs + 1000;
    sync.open("buzz", { rounds: Infinity, opensAtMs, closesAtMs: opensAtMs + 3050 });
    await time.until(() => ended.length > 0);
    assert.deepEqual(winners(), [1, 1, 1]);
  });

  it("holds input by the measured links, under a scheme that can change", async () => {
    const near = await join({}, 0, { name: "lagged" });
    await join({ delayMs: 120 }, 0, { name: "lagged" });
    await time.advance(4000);
    assert.ok(Math.abs(near.heldMs - 120) < 8, `${near.heldMs}`);
    sync.scheme = "playout";
    await time.advance(200);
    assert.equal(near.heldMs, 0);
  });

  it("keeps one player's inputs in order when the scheme stops making them wait", async () => {
    await join({}, 0, { name: "lagged" });
    await join({ delayMs: 120 }, 0, { name: "lagged" });
    await time.advance(4000);
    const [player, ran] = [sync.motion.player(1), []];
    sync.inOrder(player, () => ran.push("press"));
    sync.scheme = "playout";
    sync.inOrder(player, () => ran.push("release"));
    await time.advance(200);
    assert.deepEqual(ran, ["press", "release"]);
  });

  it("names a bad option and its mend", async () => {
    assert.throws(() => new SyncPlugin({ scheme: "lag" }), /scheme is "lag".*local-lag/);
    assert.throws(() => new SyncPlugin({ cap: 5 }), /unknown key "cap"/);
    await join({}, 0);
    assert.throws(() => sync.open("buzz", { rounds: 0 }), /rounds is 0/);
    assert.throws(() => sync.open("buzz", { opensAtMs: 900, closesAtMs: 30 }), /closesAtMs is 30/);
  });
});
